title: The marsh
story: >-
  A step into the marsh costs as much as its orange number, so the shortest way may not be the
  cheapest.
rule: >-
  Each pink cell shows its cost to the goal. Click the cheapest to settle it: that fixes its cost
  for good. Go on until your own is settled.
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
