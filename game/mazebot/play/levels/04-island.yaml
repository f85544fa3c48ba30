version: 1
title: The island
story: >-
  The wall beside you is joined to no other. Either hand goes round it for ever. Take this
  compass, and learn when to let go.
rule: >-
  Walk the way that the compass points. At a wall, keep your right hand on it until you face
  that way again.
lesson: >-
  A direction to keep to takes you from island to island, until you reach the outer wall.
trick: compass
defeats: wall-left
fog: closes
par: 34
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o
  |   |                   |                   |
  o   o   o---o---o---o   o   o---o---o---o   o
  |       |           |       |           |   |
  o   o---o   o   o---o---o---o   o---o   o   o
  |   |       |   |               |       |   |
  o   o   o   o   o   o---o---o---o   o---o   o
  |   |   |   |   |               |   |       |
  o   o   o   o   o---o---o---o   o   o   o   o
  |   |   |       |               |       |   |
  o   o   o---o---o   o   o---o   o   o---o   o
  |   |               |       | S |           |
  o   o---o   o---o---o---o   o---o---o   o---o
          |                   |       |       |
  o---o   o---o---o   o---o   o   o   o---o   o
  |                               |           |
  o---o---o---o---o---o---o---o---o---o---o---o
