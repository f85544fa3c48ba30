title: The other hand
story: >-
  The fog now closes behind you. And the right hand tours nearly this whole maze before it finds
  the door.
rule: >-
  Keep your left hand on the wall: go left if you can, else ahead, else right, else back.
lesson: >-
  Each hand walks a different part of the maze. Both get out, but nothing tells you which is
  quicker.
algorithm: wall-left
defeats: wall-right
fog: closes
fresh: {kind: exit, size: [7, 6], moves: [16, 28], generator: kruskal}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o
  |   |   |   |   |   |                       |
  o   o   o   o   o   o   o---o---o   o   o---o
  |           |           |       |   |       |
  o   o---o   o   o---o---o   o   o   o   o---o
  |       |       |       | S |   |   |       |
  o   o---o   o---o---o   o   o   o   o   o   o
      |       |       |       |       |   |   |
  o---o---o   o---o   o---o---o   o   o   o   o
  |       |       |           |   |   |   |   |
  o   o   o---o---o   o---o   o   o---o---o---o
  |   |       |   |   |       |       |       |
  o   o---o   o   o---o   o---o   o---o   o---o
  |       |       |               |           |
  o   o   o   o   o   o   o---o   o   o---o---o
  |   |   |   |       |   |                   |
  o---o---o---o---o---o---o---o---o---o---o---o
