title: The lost ring
story: >-
  A ring is hidden in this crypt, and it is always in the last passage that you try. So try them
  all. Your chalk marks each one as you walk it.
rule: >-
  Take a way with no mark, or else one with one mark. If a new way leads to old chalk, turn back.
lesson: >-
  Trémaux's chalk searches every passage, and walks none more than twice.
algorithm: tremaux
fog: lifts
fresh: {kind: closed, size: [5, 4], moves: [42, 46], loops: 100}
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
