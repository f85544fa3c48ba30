title: A hand on the wall
story: >-
  In a larger maze, guessing leads you down the same passages again and again. Here is a rule that
  needs no memory.
rule: >-
  Keep your right hand on the wall: go right if you can, else ahead, else left, else back. Right
  means the mouse's right, where its hand is drawn.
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
