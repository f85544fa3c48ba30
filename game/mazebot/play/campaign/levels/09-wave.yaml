title: The wave
story: >-
  This maze is all loops, so filling its dead ends leaves many ways. Which is the shortest? Ask a
  wave.
rule: >-
  Write 1 next to the goal, then 2 next to every 1, and so on. When the numbers reach you, walk
  down them.
lesson: >-
  The wave reaches each cell by the fewest moves. Micromouse robots use it, and so do programs
  that lay out circuit boards.
algorithm: wave
defeats: dead-end-fill
fresh: {kind: across, size: [10, 7], moves: [15, 30], loops: 100}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |           |                       |                   |             G |
  o   o   o   o   o---o   o---o   o   o   o---o   o   o   o   o   o---o   o
  |   |   |           |           |   |       |   |   |   |   |   |       |
  o   o   o---o---o   o   o   o---o   o---o   o   o   o   o   o   o   o   o
  |   |   |               |   |       |       |   |           |   |   |   |
  o   o   o   o---o---o---o   o   o   o   o---o   o---o   o---o   o   o   o
  |       |                       |   |       |       |               |   |
  o---o   o   o---o---o---o---o---o   o---o   o   o   o---o   o---o   o   o
  |       |                   |           |   |   |       |           |   |
  o   o---o   o---o   o   o   o   o---o   o   o   o   o   o   o---o---o   o
  |       |           |   |               |           |       |       |   |
  o---o   o---o   o---o   o---o   o---o   o   o---o---o---o---o   o   o   o
  |       |           |       |   |       |   |                   |       |
  o   o   o   o---o   o---o   o   o   o---o   o   o---o---o---o---o---o---o
  |   |   |       |   |       |       |       |                   |       |
  o   o   o---o   o   o   o---o---o   o   o---o---o---o---o   o   o   o   o
  |   |       |       |           |   |   |       |           |       |   |
  o   o---o   o---o   o---o---o   o   o   o   o   o   o   o---o---o---o   o
  |   |                   |           |       |       |       |           |
  o   o   o---o---o---o   o   o---o---o---o   o   o---o---o   o   o---o   o
  |                       |   |               |   |           |       |   |
  o   o---o---o   o---o   o   o   o   o---o---o   o   o---o---o   o   o   o
  |           |       |   |   |   |               |           |   |   |   |
  o   o---o   o---o   o   o   o   o---o---o   o   o---o   o   o   o   o   o
  | S                     |                   |           |       |       |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
