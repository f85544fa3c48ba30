title: The island
story: >-
  You start beside an island, and a hand on it would go round for ever. Take this compass, and
  learn when to let go. The fog now closes behind you.
rule: >-
  Walk north. At a wall, turn left and keep your right hand on it. Let go whenever you face north
  again.
lesson: >-
  You always head north again. So you get from island to island, and then to the outer wall.
algorithm: compass
defeats: wall-right
fog: closes
fresh: {kind: exit, size: [8, 6], moves: [18, 32], loops: 100, traps: true}
maze: |
  o---o---o---o---o---o---o---o---o---o---o---o
  |   |                   |                   |
  o   o   o---o---o---o   o   o---o---o---o   o
  |       |           |       |           |   |
  o   o---o   o   o---o---o---o   o---o   o   o
  |   |       |   |               |       |   |
  o   o   o   o   o   o---o---o---o   o---o   o
  |   |   |   |   |               |   |       |
  o   o   o   o   o---o---o---o   o   o   o   o
  |   |   |       |               |       |   |
  o   o   o---o---o   o   o---o   o   o---o   o
  |   |               |       | S |           |
  o   o---o   o---o---o---o   o---o---o   o---o
          |                   |       |       |
  o---o   o---o---o   o---o   o   o   o---o   o
  |                               |           |
  o---o---o---o---o---o---o---o---o---o---o---o
