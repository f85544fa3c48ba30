version: 1
title: The robot
story: >-
  No planner can help now: there is no map, and there are no cells. You drive a TurtleBot among
  cardboard walls, and see only the map that it builds.
rule: >-
  Find the gap in the outer wall, and drive until no wall is within 1.2 m. Touch nothing.
lesson: >-
  The robot runs the same Pledge that you did, along the walls of its own map.
trick: pledge
sight: own map
shape: crooked
par: 45
maze: |
  o---o---o---o---o
  |       |       |
  o   o   o   o   o
      |       |   |
  o   o   o---o   o
  |       | S     |
  o   o---o---o   o
  |               |
  o---o---o---o---o
