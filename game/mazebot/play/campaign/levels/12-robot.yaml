title: The robot
story: >-
  No planner can help now, for there is no map. You drive a TurtleBot among cardboard walls, and
  see only what it has mapped.
rule: >-
  Follow Pledge: drive north, and keep a wall on your right until the counter is 0. Touch nothing.
lesson: >-
  The robot runs the same Pledge that you did, along the walls of its own map.
algorithm: pledge
sight: own map
shape: crooked
fresh: {kind: exit, size: [5, 4], moves: [7, 13], loops: 100}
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
