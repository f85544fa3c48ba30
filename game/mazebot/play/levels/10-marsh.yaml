version: 1
title: The marsh
story: >-
  A step into the marsh costs as much as the number on it. The wave counts only moves, and wades
  straight through.
rule: >-
  Press Space to work out what the rest of the way costs from each cell. Step to the lowest
  number.
lesson: >-
  Dijkstra's algorithm is a wave that slows down in the mud. The cheapest way is seldom the
  straightest.
trick: dijkstra
defeats: wave
par: 29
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
