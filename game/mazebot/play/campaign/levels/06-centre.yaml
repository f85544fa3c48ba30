title: The heart of the maze
story: >-
  This time the goal is in the centre. Pledge's rule only ever leads outwards, and circles the
  outer wall. You need to know where you have been: here is some chalk.
rule: >-
  Chalk each passage that you walk. Take an unmarked one, or else one marked once. If a new
  passage leads to old marks, turn back.
lesson: >-
  Trémaux's chalk finds any goal that can be reached. The passages marked once lead back to the
  start.
algorithm: tremaux
defeats: pledge
fog: closes
fresh: {kind: centre, size: [7, 5], moves: [11, 45], loops: 100, traps: true}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o
  |       |               |               |   |
  o   o   o   o---o---o   o   o   o---o   o   o
  |   |   |       |           |       |       |
  o   o   o---o   o   o---o---o---o   o---o   o
  |   |           |   |   |           |       |
  o   o---o---o---o   o   o   o---o---o   o---o
  |           |           |       |       |   |
  o---o---o   o---o---o   o---o   o   o---o   o
  |           |       | G |       |           |
  o   o---o   o   o   o   o   o---o---o---o   o
  |       |   |   |   |       |       |       |
  o---o   o---o   o   o---o   o   o   o   o---o
  |       |       |       |       |   |       |
  o   o---o   o---o---o   o   o---o   o---o   o
  |           |           |           |       |
  o   o---o   o   o---o---o---o---o---o   o---o
  | S         |                               |
  o---o---o---o---o---o---o---o---o---o---o---o
