title: The mouse
story: >-
  You wake in a small maze, with a lantern. Somewhere in the outer wall there is a gap. A mouse
  would not think about it: it would just run.
rule: >-
  Follow the passage. At a junction, pick any way. Turn back only at a dead end.
lesson: >-
  Luck gets out of every maze in the end. But the time that it takes grows with the square of the
  maze's size.
algorithm: random-mouse
fog: lifts
fresh: {kind: exit, size: [5, 4], moves: [7, 12], generator: kruskal}
maze: |
  o---o---o---o---o---o
  |   |           |   |
  o   o---o   o---o   o
  |                   |
  o   o---o   o   o   o
  |     S |   |   |   |
  o---o   o---o---o   o
  |           |       |
  o---o---o---o   o---o
