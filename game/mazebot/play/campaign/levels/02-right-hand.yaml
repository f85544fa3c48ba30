version: 1
title: A hand on the wall
story: >-
  In a larger maze, the mouse runs the same passages again and again. You can do better with no
  memory at all.
rule: >-
  Keep your right hand on the wall: go right if you can, else ahead, else left, else back. It is
  the mouse's right, not yours.
lesson: >-
  In a maze without loops, a hand on the wall walks no passage more than twice.
trick: wall-right
defeats: random-mouse
fog: lifts
fresh: {kind: exit, size: [6, 5], moves: [18, 30], generator: kruskal}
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
