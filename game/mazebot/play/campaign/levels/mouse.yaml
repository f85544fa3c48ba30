title: The mouse
story: >-
  You are a mouse in a dark maze. Somewhere in its outer wall there is a door.
rule: >-
  Walk with the arrow keys, and find the yellow ring at the door. Go any way that you like.
lesson: >-
  You found it by looking and guessing. To do it alone, the mouse needs rules.
algorithm: random-mouse
fog: lifts
fresh: {kind: exit, size: [5, 4], moves: [7, 12], generator: kruskal}
maze: |
  o---o---o---o---o---o
  |   |           |   |
  o   o---o   o---o   o
  |                   |
  o   o---o   o   o   o
  |     S |   |   |   |
  o---o   o---o---o   o
  |           |       |
  o---o---o---o   o---o
