version: 1
title: The G
story: >-
  Somewhere here a wall is shaped like a G. Let go whenever you face north, and you walk straight
  back into it. Count your turns as well.
rule: >-
  Walk north. At a wall, turn left and keep your right hand on it. Count each turn, and let go
  only when the counter is 0.
lesson: >-
  A full turn is not the same as none. With that one number, Pledge's algorithm gets out of any
  maze with a door in its outer wall.
trick: pledge
defeats: compass
fog: closes
fresh: {kind: exit, size: [7, 7], moves: [18, 40], loops: 60, traps: true}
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
