version: 1
title: The other hand
story: >-
  The fog now closes behind you. And the right hand tours nearly this whole maze before it finds
  the door.
rule: >-
  Keep your left hand on the wall. Turn left whenever you can.
lesson: >-
  The two hands share the maze between them. Both get out, but nothing tells you which is the
  quick one.
trick: wall-left
defeats: wall-right
fog: closes
par: 31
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
