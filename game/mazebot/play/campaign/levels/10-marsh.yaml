title: The marsh
story: >-
  A step into the marsh costs as much as its orange number. The wave counts only moves, and wades
  straight through.
rule: >-
  The pink cells are the queue. Each shows its cost to the goal. Always settle the cheapest, until
  you have settled your own.
lesson: >-
  Dijkstra's algorithm is a wave that slows down in the mud. The cheapest way is seldom the
  straightest.
algorithm: dijkstra
defeats: wave
fresh: {kind: marsh, size: [9, 7], moves: [12, 30], loops: 100}
maze: |
  ###################
  #....2222...#.....#
  #.##.2332.#...###.#
  #.#.235532#2222.#.#
  #...359953#2553...#
  #S.23999953599532G#
  #.2235999555995322#
  #..#2355#2235532#.#
  #.##.233#..2332.#.#
  #.......2.#.......#
  ###################
