version: 1
title: The G
story: >-
  You stand inside a wall shaped like a G. Let go whenever you face north, and you walk straight
  back into it. Count your turns as well.
rule: >-
  Walk the way that the compass points. At a wall, keep your right hand on it until the turn
  counter is zero.
lesson: >-
  A full turn is not the same as none. With that one number, Pledge's algorithm gets out of any
  maze with a door in its outer wall.
trick: pledge
defeats: compass
fog: closes
par: 42
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |                           |       |       |       |
  o   o---o---o---o---o---o   o   o   o---o   o   o   o
  |           |           |       |           |   |   |
  o---o---o   o   o---o   o---o---o---o---o   o   o   o
  |           |   |                       |   |   |   |
  o   o---o---o   o   o---o---o---o   o   o   o   o   o
  |   |           |   |               |   |   |   |   |
  o   o   o---o---o   o   o   o---o   o   o---o   o   o
  |           |       |           |   |           |   |
  o   o---o---o   o   o   o   o   o   o---o   o---o   o
  |   |   |       |   |     S     |       |       |   |
  o   o   o   o---o   o---o---o---o   o   o---o   o   o
  |       |                                   |   |   |
  o---o   o---o---o   o   o---o   o   o---o   o   o   o
  |       |       |   |   |   |       |       |       |
  o   o---o   o   o---o   o   o---o   o   o---o---o   o
  |           |           |           |               |
  o---o   o---o---o---o---o---o---o---o---o---o---o---o
