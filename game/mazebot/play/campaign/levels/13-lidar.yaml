title: By lidar alone
story: >-
  The goal is in the centre, where Pledge never looks. And the map is gone. All that you have is
  what the robot has: a ring of distances, five times a second.
rule: >-
  Follow Trémaux to the yellow ring: chalk as you go, take unmarked ways, and turn back at old
  marks. Touch nothing.
lesson: >-
  From those dots the robot makes its map, finds its junctions and chalks them. Now you know all
  that it knows.
algorithm: tremaux
defeats: pledge
sight: lidar only
shape: curved
fresh: {kind: centre, size: [5, 5], moves: [6, 14], loops: 100, traps: true}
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
