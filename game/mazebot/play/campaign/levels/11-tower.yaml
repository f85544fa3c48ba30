title: The tower
story: >-
  Search this floor as cleverly as you like: no way on it leads to the goal. But there are
  stairs, and two more floors.
rule: >-
  Send a wave from the goal. Stairs join a cell to the same cell on the next floor, so the wave
  takes them too.
lesson: >-
  To an algorithm, up and down are just two more neighbours. Anything that has places and links
  is a maze.
algorithm: wave
defeats: dijkstra
fresh: {kind: tower, size: [4, 6], moves: [12, 26]}
maze: |
  Level 0
  o---o---o---o---o---o---o
  |                     G |
  o   o---o---o   o---o---o
  |   |   |   |     U     |
  o---o   o   o---o---o   o
  |       |       |   |   |
  o   o---o   o---o   o   o
  |   |   |       |       |
  o---o---o---o   o---o---o
  |   |         U     |   |
  o   o   o---o---o   o   o
  | U |       |       |   |
  o   o---o   o   o---o   o
  |       |   | U |       |
  o---o   o---o   o   o---o
  | S         |       |   |
  o---o---o---o---o---o---o

  Level 1
  o---o---o---o---o---o---o
  |   |       |           |
  o---o---o   o   o---o   o
  |     U |   | U | D |   |
  o   o   o---o   o   o   o
  |   |   |           |   |
  o   o   o---o---o---o   o
  |   |       | U         |
  o   o---o---o---o---o   o
  |       |   | D |       |
  o---o   o---o   o   o---o
  | D |   | U     |   |   |
  o   o   o   o---o   o   o
  |   |       | D |       |
  o   o---o---o   o---o   o
  |               |       |
  o---o---o---o---o---o---o

  Level 2
  o---o---o---o---o---o---o
  |           |           |
  o   o---o   o   o---o   o
  |   | D     | D |   |   |
  o   o---o---o   o   o---o
  |               |       |
  o---o---o   o---o---o   o
  |   |   |     D     |   |
  o   o---o---o---o---o   o
  |   |               |   |
  o---o   o---o---o   o   o
  |       | D |   |   |   |
  o---o---o---o   o---o   o
  |   |           |       |
  o   o   o---o---o   o   o
  |                   |   |
  o---o---o---o---o---o---o
