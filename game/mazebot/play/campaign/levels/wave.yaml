title: The wave
story: >-
  With a map, you need not search on foot. This maze has many ways. Which is the shortest? Ask a
  wave.
rule: >-
  Click the cells next to the goal, to write 1. Then write 2 next to every 1, and so on. When the
  numbers reach you, walk down them.
lesson: >-
  The wave reaches each cell by the fewest moves. Micromouse robots use it, and so do programs
  that lay out circuit boards.
algorithm: wave
defeats: tremaux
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
