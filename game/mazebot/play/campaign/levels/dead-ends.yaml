title: The map
story: >-
  You have a map, so think before you walk.
rule: >-
  Fill each dead end back to its junction, until none is left. Then walk what remains.
lesson: >-
  A maze without loops is one route and a great many dead ends.
algorithm: dead-end-fill
defeats: ball-of-string
fresh: {kind: across, size: [11, 8], moves: [16, 40], generator: kruskal}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |   |           |           |                       |       |   |         G |
  o   o---o---o   o---o   o   o   o---o   o   o---o   o   o---o   o---o   o---o
  |               |   |   |           |   |       |   |       |   |           |
  o   o   o   o   o   o   o   o---o---o---o---o---o   o   o---o   o---o   o---o
  |   |   |   |   |       |   |       |   |   |           |                   |
  o---o---o   o   o---o   o---o---o   o   o   o   o---o   o---o---o   o---o   o
  |   |       |   |   |       |   |       |       |               |       |   |
  o   o   o---o   o   o   o---o   o---o   o---o   o---o   o---o---o   o---o---o
  |       |       |           |       |           |   |   |   |   |       |   |
  o---o---o   o---o   o---o---o   o---o---o---o   o   o---o   o   o   o   o   o
  |       |           |       |                   |       |       |   |       |
  o   o---o   o---o   o   o   o   o---o   o---o   o   o---o---o   o---o---o   o
  |       |       |   |   |       |           |   |   |       |   |           |
  o   o---o   o---o   o---o   o---o   o---o---o   o   o   o---o   o   o---o   o
  |       |   |           |   |       |           |                   |   |   |
  o---o   o   o---o---o   o   o---o   o   o---o---o   o---o---o---o   o   o   o
  |       |           |   |   |   |   |                   |   |   |   |       |
  o---o   o---o   o   o   o---o   o---o   o---o   o---o---o   o   o---o---o---o
  |   |   |       |   |   |   |       |   |                   |           |   |
  o   o   o---o   o   o---o   o   o---o---o   o---o---o---o---o   o   o   o   o
  |   |   |       |       |       |   |   |                       |   |       |
  o   o   o---o   o   o   o   o---o   o   o   o---o---o---o---o   o---o   o   o
  |   |   |       |   |                   |   |           |           |   |   |
  o   o   o---o   o   o---o---o   o   o---o---o---o   o   o---o   o---o---o   o
  |       |       |   |           |       |           |           |           |
  o   o   o   o   o---o   o---o   o---o---o---o   o   o   o---o---o---o   o---o
  | S |       |       |       |   |               |   |           |           |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
