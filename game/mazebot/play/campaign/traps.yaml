traps:
  long-way:
    title: The long way round
    brief: >-
      Now you build the maze. Draw walls that make the left hand take 18 moves or more to get to
      the door.
    lesson: >-
      A hand on the wall walks both sides of everything that is joined to it.
    algorithm: wall-left
    moves: 18
    walls: 10
    best: 6
    room: |
      o---o---o   o---o---o---o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      | S                     |
      o---o---o---o---o---o---o
  island:
    title: Round and round
    brief: >-
      The right hand gets out of this room. Draw walls so that it never does, but leave a way.
    lesson: >-
      A wall that is joined to no other is an island, and a hand never leaves it.
    algorithm: wall-right
    walls: 5
    best: 1
    room: |
      o---o---o---o---o---o
      |                   |
      o   o   o   o   o   o
      |                   |
      o   o   o   o   o   o
      |         S         |
      o   o   o   o   o   o
      |                   |
      o   o   o   o   o   o
                          |
      o---o---o---o---o---o
  g:
    title: Fool the compass
    brief: >-
      The compass lets go whenever it faces north. Make it let go at a spot that sends it round
      again.
    lesson: >-
      After a full turn it faces north again. A compass cannot tell that it has turned at all.
    algorithm: compass
    walls: 7
    best: 2
    room: |
      o---o---o---o---o---o---o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |         S             |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o---o---o---o---o---o
  pledge:
    title: Tire out Pledge
    brief: >-
      No walls can keep Pledge in. But you can make it take 40 moves or more.
    lesson: >-
      Pledge is sure to get out, but it is not sure to be quick.
    algorithm: pledge
    moves: 40
    walls: 9
    best: 4
    room: |
      o---o   o---o---o---o---o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |             S         |
      o   o   o   o   o   o   o
      |                       |
      o---o---o---o---o---o---o
  string:
    title: Unwind the string
    brief: >-
      The string tries right, then ahead, then left. Make it take 50 moves or more.
    lesson: >-
      At worst it walks every cell, and then back again.
    algorithm: ball-of-string
    moves: 50
    walls: 7
    best: 3
    room: |
      o---o---o---o---o---o---o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |         S              
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o---o---o---o---o---o---o
  micromouse:
    title: Mislead the micromouse
    brief: >-
      It heads for the ring as if each wall that it has not seen were open. Make it take 20 moves or
      more.
    lesson: >-
      It heads straight for the goal, so a dead end that points at the goal leads it astray.
    algorithm: flood-fill
    moves: 20
    walls: 10
    best: 5
    room: |
      o---o---o---o---o---o---o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |             G         |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      |                       |
      o   o   o   o   o   o   o
      | S                     |
      o---o---o---o---o---o---o
