title: A hand on the wall
story: >-
  In a larger maze, guessing leads you down the same passages again and again. Here is a rule that
  needs no memory.
rule: >-
  Keep your right hand on the wall: try right first, then ahead, then left, then back. Right
  means the mouse's right, where you see its pink hand.
lesson: >-
  In a maze without loops, a hand on the wall walks each passage twice at most.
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
