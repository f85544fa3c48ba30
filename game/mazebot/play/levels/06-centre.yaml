version: 1
title: The heart of the maze
story: >-
  This time the goal is in the centre. Pledge's rule only ever leads outwards, and circles the
  outer wall. You need to know where you have been: here is some chalk.
rule: >-
  Take an unmarked passage, or else one marked once. If a new passage brings you to old marks,
  turn back.
lesson: >-
  Trémaux's chalk finds any goal that can be reached. The passages marked once lead back to the
  start.
trick: tremaux
defeats: pledge
fog: closes
par: 71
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
