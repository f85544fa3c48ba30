version: 1
title: The other hand
story: >-
  The fog now closes behind you. And the right hand tours nearly this whole maze before it finds
  the door.
rule: >-
  Keep your left hand on the wall: go left if you can, else ahead, else right, else back.
lesson: >-
  The two hands share the maze between them. Both get out, but nothing tells you which is the
  quick one.
trick: wall-left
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
