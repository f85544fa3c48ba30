title: The robot
story: >-
  Now you drive the TurtleBot. You see only what its lidar, a spinning laser, has measured.
rule: >-
  Follow Pledge: drive north, and keep a wall on your right until the counter is 0. Touching a
  wall is a mistake.
lesson: >-
  The robot runs the same Pledge that you did, along the walls of its own map.
algorithm: pledge
is_driven: true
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
