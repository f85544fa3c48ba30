title: A hand on the wall
story: >-
  In a larger maze, the mouse runs the same passages again and again. You can do better with no
  memory at all.
rule: >-
  Keep your right hand on the wall: go right if you can, else ahead, else left, else back. Right
  means the right of the mouse that you steer, not the right of the screen.
lesson: >-
  In a maze without loops, a hand on the wall walks no passage more than twice.
algorithm: wall-right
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
