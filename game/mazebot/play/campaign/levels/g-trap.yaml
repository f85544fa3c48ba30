title: The G
story: >-
  Some walls here curl like a G, and fool a compass. A counter adds up your turns: +1 for right,
  -1 for left, and -2 for turning back.
rule: >-
  Walk north. At a wall, turn left and keep your right hand on it. Let go only when the counter is
  0.
lesson: >-
  After a full turn you face north again, but the counter is not 0. With that one number,
  Pledge's algorithm gets out of any maze with a door in its outer wall.
algorithm: pledge
defeats: compass
fog: closes
fresh: {kind: exit, size: [7, 7], moves: [18, 40], loops: 60, traps: true}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o---o---o
  |                           |       |       |       |
  o   o---o---o---o---o---o   o   o   o---o   o   o   o
  |           |           |       |           |   |   |
  o---o---o   o   o---o   o---o---o---o---o   o   o   o
  |           |   |                       |   |   |   |
  o   o---o---o   o   o---o---o---o   o   o   o   o   o
  |   |           |   |               |   |   |   |   |
  o   o   o---o---o   o   o   o---o   o   o---o   o   o
  |           |       |           |   |           |   |
  o   o---o---o   o   o   o   o   o   o---o   o---o   o
  |   |   |       |   |     S     |       |       |   |
  o   o   o   o---o   o---o---o---o   o   o---o   o   o
  |       |                                   |   |   |
  o---o   o---o---o   o   o---o   o   o---o   o   o   o
  |       |       |   |   |   |       |       |       |
  o   o---o   o   o---o   o   o---o   o   o---o---o   o
  |           |           |           |               |
  o---o   o---o---o---o---o---o---o---o---o---o---o---o
