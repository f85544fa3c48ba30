version: 1
title: The halls
story: >-
  In an open hall every step is a junction, and chalk makes you try each one from both sides.
  Remember the floor that you have stood on instead.
rule: >-
  Step on to new floor: to the right, else ahead, else left. If there is none, follow the string
  back.
lesson: >-
  Marking cells, not passages, spares every step into a place that you already know.
trick: ball-of-string
defeats: tremaux
fog: closes
fresh: {kind: halls, size: [7, 6], moves: [20, 36]}
maze: |
  o---o---o---o---o---o---o   o---o---o---o---o---o
  |       |           |       |                   |
  o---o   o   o---o   o   o---o   o   o   o   o   o
  |                   |                       |   |
  o   o   o   o   o   o---o   o   o   o   o   o   o
  |   |               | S |   |               |   |
  o   o   o   o   o   o   o   o   o---o---o   o   o
  |   |                   |   |   |           |   |
  o   o---o   o   o---o---o---o   o   o---o   o   o
  |       |                                   |   |
  o---o   o---o---o---o---o---o   o   o   o   o   o
  |       |                                       |
  o   o---o   o   o   o   o---o   o   o   o   o---o
  |   |                   |                       |
  o   o   o   o   o   o   o---o---o---o   o   o   o
  |                                           |   |
  o---o---o---o---o---o---o---o---o---o---o---o---o
