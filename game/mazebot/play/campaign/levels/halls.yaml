title: The halls
story: >-
  In an open hall every step is a junction, and chalk makes you try each one from both sides.
  Remember the floor that you have stood on instead.
rule: >-
  Step on to new floor: to the right, else ahead, else left. If there is none, follow the string
  back.
lesson: >-
  If you mark cells and not passages, you need not try a way that leads to a place you know.
algorithm: ball-of-string
defeats: tremaux
fog: closes
fresh: {kind: halls, size: [7, 6], moves: [20, 36]}
maze: |
  o---o---o---o---o---o---o   o---o---o---o---o---o
  |       |           |       |                   |
  o---o   o   o---o   o   o---o   o   o   o   o   o
  |                   |                       |   |
  o   o   o   o   o   o---o   o   o   o   o   o   o
  |   |               | S |   |               |   |
  o   o   o   o   o   o   o   o   o---o---o   o   o
  |   |                   |   |   |           |   |
  o   o---o   o   o---o---o---o   o   o---o   o   o
  |       |                                   |   |
  o---o   o---o---o---o---o---o   o   o   o   o   o
  |       |                                       |
  o   o---o   o   o   o   o---o   o   o   o   o---o
  |   |                   |                       |
  o   o   o   o   o   o   o---o---o---o   o   o   o
  |                                           |   |
  o---o---o---o---o---o---o---o---o---o---o---o---o
