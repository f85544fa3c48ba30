version: 1
title: The map
story: >-
  At last, a map. Feeling along with string takes five times par here. Think before you walk:
  there is not one move to spare.
rule: >-
  Press Space to fill every dead end back to its junction. Walk what is left.
lesson: >-
  A maze without loops is one route and a great many dead ends.
trick: dead-end-fill
defeats: ball-of-string
par: 63
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |   |           |           |                       |       |   |         G |
  o   o---o---o   o---o   o   o   o---o   o   o---o   o   o---o   o---o   o---o
  |               |   |   |           |   |       |   |       |   |           |
  o   o   o   o   o   o   o   o---o---o---o---o---o   o   o---o   o---o   o---o
  |   |   |   |   |       |   |       |   |   |           |                   |
  o---o---o   o   o---o   o---o---o   o   o   o   o---o   o---o---o   o---o   o
  |   |       |   |   |       |   |       |       |               |       |   |
  o   o   o---o   o   o   o---o   o---o   o---o   o---o   o---o---o   o---o---o
  |       |       |           |       |           |   |   |   |   |       |   |
  o---o---o   o---o   o---o---o   o---o---o---o   o   o---o   o   o   o   o   o
  |       |           |       |                   |       |       |   |       |
  o   o---o   o---o   o   o   o   o---o   o---o   o   o---o---o   o---o---o   o
  |       |       |   |   |       |           |   |   |       |   |           |
  o   o---o   o---o   o---o   o---o   o---o---o   o   o   o---o   o   o---o   o
  |       |   |           |   |       |           |                   |   |   |
  o---o   o   o---o---o   o   o---o   o   o---o---o   o---o---o---o   o   o   o
  |       |           |   |   |   |   |                   |   |   |   |       |
  o---o   o---o   o   o   o---o   o---o   o---o   o---o---o   o   o---o---o---o
  |   |   |       |   |   |   |       |   |                   |           |   |
  o   o   o---o   o   o---o   o   o---o---o   o---o---o---o---o   o   o   o   o
  |   |   |       |       |       |   |   |                       |   |       |
  o   o   o---o   o   o   o   o---o   o   o   o---o---o---o---o   o---o   o   o
  |   |   |       |   |                   |   |           |           |   |   |
  o   o   o---o   o   o---o---o   o   o---o---o---o   o   o---o   o---o---o   o
  |       |       |   |           |       |           |           |           |
  o   o   o   o   o---o   o---o   o---o---o---o   o   o   o---o---o---o   o---o
  | S |       |       |       |   |               |   |           |           |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
