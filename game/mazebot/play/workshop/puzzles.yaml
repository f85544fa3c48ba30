# `seeds` and `best` are written by `python -m tests.play.workshop.search_puzzles`.
version: 1
puzzles:
  first-step:
    title: The first step
    brief: >-
      Teach the mouse a rule. Choose a card for its program, and run it in all thirty mazes at once.
    lesson: >-
      A program is a rule that is played again and again.
    hand: turn-left ahead back
    solution: ahead
    tempting:
      - turn-left
      - back
    has_goal: true
    seeds: [74, 143, 183, 215, 235, 239, 279, 399, 509, 569, 627, 685, 784, 879, 980, 1017, 1150,
      1251, 1287, 1290, 1340, 1419, 1453, 1540, 1715, 1810, 1827, 1890, 2011, 2042]
    best: [1, 94]
  bend:
    title: Round the bend
    brief: >-
      At each step, the first card that fits is played. So their order matters.
    lesson: >-
      Put the special case first, and the card that always fits last.
    hand: turn-right turn-left ahead
    solution: ahead turn-right
    tempting:
      - turn-right ahead
      - ahead turn-left
      - ahead
    has_goal: true
    seeds: [157, 160, 189, 197, 277, 311, 585, 627, 631, 689, 767, 791, 874, 907, 934, 1009, 1120,
      1127, 1244, 1290, 1306, 1513, 1779, 1825, 1827, 1929, 2011, 2081, 2099, 2161]
    best: [2, 391]
  winding:
    title: The winding path
    brief: >-
      These passages bend both ways. A mouse that only turns one way walks back to its start.
    lesson: >-
      It follows any passage now. But it has not met a dead end yet.
    hand: turn-left turn-right left right ahead
    solution: ahead left right
    tempting:
      - ahead turn-left
      - ahead turn-right
      - ahead left
      - ahead right
    has_goal: true
    seeds: [2, 9, 22, 24, 26, 30, 39, 40, 43, 45, 49, 51, 55, 57, 66, 69, 71, 74, 75, 76, 77, 79,
      83, 84, 85, 102, 106, 115, 124, 131]
    best: [2, 676]
  right-hand:
    title: The right hand
    brief: >-
      Now there are junctions and dead ends. Build the right-hand rule from cards.
    lesson: >-
      Four cards get out of every maze that has no loops.
    hand: ahead back left right
    solution: right ahead left back
    tempting:
      - ahead right left back
      - right ahead left
      - right left ahead back
    seeds: [2, 8, 22, 26, 39, 41, 43, 45, 49, 55, 66, 69, 71, 74, 76, 77, 79, 84, 85, 99, 102, 106,
      115, 118, 124, 131, 143, 149, 150, 152]
    best: [4, 803]
  three-cards:
    title: Three cards
    brief: >-
      This time there is room for only three cards. A turn on the spot does not count as a move.
    lesson: >-
      A turn on the spot lets the other cards try again.
    hand: ahead back left turn-left turn-right
    solution: left ahead turn-right
    tempting:
      - left ahead back
      - ahead left turn-right
      - left ahead turn-left
    slots: 3
    seeds: [2, 8, 22, 26, 39, 41, 43, 45, 49, 55, 66, 69, 71, 74, 76, 77, 79, 84, 85, 102, 106, 115,
      118, 124, 131, 143, 149, 150, 152, 161]
    best: [2, 838]
  two-cards:
    title: Two cards
    brief: >-
      Can a whole wall follower fit in two cards? Think what is on its right after a turn.
    lesson: >-
      After a left turn, what was ahead is on the right. So one card tries every side.
    hand: ahead right back turn-right turn-left
    solution: right turn-left
    tempting:
      - right turn-right
      - right ahead
      - ahead turn-left
    slots: 2
    seeds: [2, 8, 22, 26, 39, 41, 43, 45, 49, 55, 66, 69, 71, 74, 76, 77, 79, 84, 85, 99, 102, 106,
      115, 118, 124, 131, 143, 149, 150, 152]
    best: [2, 875]
  compass:
    title: The compass
    brief: >-
      A hand on the wall goes round an island for ever. These cards know where north is.
    lesson: >-
      If the mouse leaves the wall when it faces north, it gets from island to island.
    hand: ahead right left turn-left turn-right north-ahead north-turn
    solution: north-ahead north-turn right ahead turn-left
    tempting:
      - right ahead turn-left
      - left ahead turn-right
      - north-ahead right ahead turn-left
    loops: 100
    seeds: [2, 10, 26, 28, 30, 39, 40, 44, 51, 57, 63, 64, 71, 74, 75, 76, 84, 93, 99, 102, 113,
      115, 117, 124, 134, 137, 141, 145, 150, 183]
    best: [4, 456]
  pledge:
    title: Pledge
    brief: >-
      Some of these walls are shaped like a G, where the compass lets go too soon. The counter adds
      up your turns.
    lesson: >-
      Pledge lets go only at 0, and so gets out of any maze with a door in its outer wall.
    hand: ahead right turn-left north-ahead north-turn zero-ahead zero-turn
    solution: zero-ahead zero-turn right ahead turn-left
    tempting:
      - north-ahead north-turn right ahead turn-left
      - north-turn right ahead turn-left
      - right ahead turn-left
    loops: 100
    seeds: [2, 8, 10, 12, 17, 22, 24, 26, 28, 30, 31, 36, 38, 39, 40, 41, 43, 44, 45, 51, 53, 54,
      55, 57, 58, 63, 64, 66, 68, 71]
    best: [3, 713]
  chalk:
    title: Chalk
    brief: >-
      The mouse now marks each passage as it walks it. Find the goal without a hand on the wall.
    lesson: >-
      New passages first, and then back along the single marks. Without loops, that is enough.
    hand: back once unmarked ahead
    solution: unmarked once
    tempting:
      - once unmarked
      - unmarked back
      - unmarked
    has_goal: true
    seeds: [2, 8, 9, 22, 24, 26, 30, 39, 40, 41, 43, 45, 49, 51, 55, 57, 66, 69, 71, 74, 75, 76, 77,
      79, 83, 84, 85, 99, 102, 106]
    best: [2, 1494]
  tremaux:
    title: Trémaux
    brief: >-
      These mazes have loops, so a new passage may lead to a place that is marked already. Which
      way should the mouse take then?
    lesson: >-
      Trémaux turns back when a new passage leads to a marked place. So it finds any goal that can
      be reached.
    hand: once unmarked old-chalk back
    solution: old-chalk unmarked once
    tempting:
      - unmarked once
      - once unmarked old-chalk
      - old-chalk unmarked back
    has_goal: true
    loops: 100
    seeds: [2, 8, 9, 10, 12, 17, 22, 24, 26, 28, 30, 31, 36, 38, 39, 40, 41, 43, 44, 45, 48, 49, 51,
      53, 54, 55, 57, 85, 113, 117]
    best: [3, 1627]
  robot:
    title: Your robot
    brief: >-
      Build a program that gets out of anything. Then let it drive a TurtleBot, and save it as
      Python.
    lesson: >-
      The robot knows no cells and no right angles, but your cards work for it too.
    hand: ahead right left turn-left zero-ahead zero-turn unmarked once old-chalk
    solution: zero-ahead zero-turn right ahead turn-left
    tempting:
      - right ahead turn-left
      - unmarked once
      - zero-ahead right ahead turn-left
    loops: 100
    is_finale: true
    seeds: [2, 8, 10, 12, 17, 22, 24, 26, 28, 30, 31, 36, 38, 39, 40, 41, 43, 44, 45, 51, 53, 54,
      55, 57, 58, 73, 196, 763, 1200, 1490]
    best: [3, 735]
