version: 1
title: A hand on the wall
story: >-
  This one has three times the cells, and the mouse runs the same passages again and again. You
  can do better with no memory at all.
rule: >-
  Keep your right hand on the wall. Turn right whenever you can.
lesson: >-
  In a maze without loops, a hand on the wall walks no passage more than twice.
trick: wall-right
defeats: random-mouse
fog: lifts
par: 38
maze: |
  o---o---o---o---o---o---o---o---o---o
  |       |       |       |           |
  o   o   o   o   o   o---o---o   o   o
  |   |       |   |       |   |   |   |
  o   o---o---o   o   o   o   o   o   o
  |       |           |       |   |   |
  o---o---o   o   o   o---o   o   o   o
  |         S |   |   |   |   |   |   |
  o---o   o---o---o---o   o   o   o---o
  |       |           |   |       |   |
  o---o---o---o   o---o   o---o   o   o
                  |       |           |
  o   o   o---o   o---o   o   o   o---o
  |   |       |               |       |
  o---o---o---o---o---o---o---o---o---o
