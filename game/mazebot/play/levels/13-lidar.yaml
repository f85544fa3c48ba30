version: 1
title: By lidar alone
story: >-
  The goal is in the centre, where Pledge never looks. And the map is gone. All that you have is
  what the robot has: a ring of distances, five times a second.
rule: >-
  Drive to the yellow ring. Remember where you have been, and touch nothing.
lesson: >-
  From those dots the robot makes its map, finds its junctions and chalks them. Now you know all
  that it knows.
trick: tremaux
defeats: pledge
sight: lidar only
shape: curved
par: 105
maze: |
  o---o---o---o---o---o
  |                   |
  o   o---o   o   o   o
  |   |       |   |   |
  o   o   o---o   o   o
  |       | G |   |   |
  o   o   o   o   o   o
  |   |   |       |   |
  o   o   o---o---o   o
  | S                 |
  o---o---o---o---o---o
