version: 1
title: The wave
story: >-
  This maze is all loops, with not one dead end to fill. Many ways lead to the goal, and only the
  shortest makes par.
rule: >-
  Press Space to send a wave out from the goal. Walk down its numbers.
lesson: >-
  The wave reaches each cell by the fewest moves. Micromice and circuit boards are routed by it.
trick: wave
defeats: dead-end-fill
par: 55
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |           |                       |                   |             G |
  o   o   o   o   o---o   o---o   o   o   o---o   o   o   o   o   o---o   o
  |   |   |           |           |   |       |   |   |   |   |   |       |
  o   o   o---o---o   o   o   o---o   o---o   o   o   o   o   o   o   o   o
  |   |   |               |   |       |       |   |           |   |   |   |
  o   o   o   o---o---o---o   o   o   o   o---o   o---o   o---o   o   o   o
  |       |                       |   |       |       |               |   |
  o---o   o   o---o---o---o---o---o   o---o   o   o   o---o   o---o   o   o
  |       |                   |           |   |   |       |           |   |
  o   o---o   o---o   o   o   o   o---o   o   o   o   o   o   o---o---o   o
  |       |           |   |               |           |       |       |   |
  o---o   o---o   o---o   o---o   o---o   o   o---o---o---o---o   o   o   o
  |       |           |       |   |       |   |                   |       |
  o   o   o   o---o   o---o   o   o   o---o   o   o---o---o---o---o---o---o
  |   |   |       |   |       |       |       |                   |       |
  o   o   o---o   o   o   o---o---o   o   o---o---o---o---o   o   o   o   o
  |   |       |       |           |   |   |       |           |       |   |
  o   o---o   o---o   o---o---o   o   o   o   o   o   o   o---o---o---o   o
  |   |                   |           |       |       |       |           |
  o   o   o---o---o---o   o   o---o---o---o   o   o---o---o   o   o---o   o
  |                       |   |               |   |           |       |   |
  o   o---o---o   o---o   o   o   o   o---o---o   o   o---o---o   o   o   o
  |           |       |   |   |   |               |           |   |   |   |
  o   o---o   o---o   o   o   o   o---o---o   o   o---o   o   o   o   o   o
  | S                     |                   |           |       |       |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o---o
