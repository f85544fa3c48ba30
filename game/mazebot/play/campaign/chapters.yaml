# `seeds` are written by `python -m tests.play.campaign.choose_mazes`.
first_cards: ahead right left
side_trips: [halls, dead-ends, marsh, robot]
chapters:
  hedges:
    title: The hedges
    look: hedges
    walk: mouse
    build:
      title: The winding path
      brief: >-
        Teach the mouse to walk to the yellow ring by itself. Click cards to add them to your
        program. Then run it in thirty mazes at once.
      lesson: >-
        At each step, the mouse uses the top card that fits. It can now follow any path.
      hints:
        - These paths go straight on, bend right and bend left. Each of those needs a card.
      model: ahead right left
      shortest: ahead right left
      shortest_hint: It needs every card.
      family: {kind: passage, size: [5, 5]}
      seeds: [1, 3, 4, 5, 11, 13, 15, 21, 53, 58, 59, 64, 65, 69, 82, 85, 87, 94, 95, 96, 105, 106,
        109, 110, 128, 130, 135, 140, 142, 146]
    break:
      title: Your first trap
      brief: >-
        Now beat your own program. Click a wall to erase it, or a gap to draw one. Make the mouse
        fail, but leave a way out.
      hint: Which way do your cards try first? Open a gap on that side, into a dead end.
      lesson: At a dead end, none of your cards fits. The mouse must be able to turn round.
      prize: back turn-left
      room: {kind: passage, size: [5, 5], seed: 15}
    drive:
      title: Meet the robot
      brief: >-
        Your cards now steer a simulated TurtleBot robot. It sees by a lidar: a spinning laser
        that measures how far the walls are. The orange dots are what the lidar sees.
      lesson: The robot was given no map. It had only its lidar, its wheels and your cards.
      maze: {kind: passage, size: [4, 4], seed: 87}
  cellars:
    title: The cellars
    look: bricks
    walk: right-hand
    build:
      title: The right hand
      brief: >-
        These mazes have junctions and dead ends. Fix your program with a new card. The mouse
        uses the top card that fits, so drag the cards into the best order.
      lesson: A hand on the wall gets out of every maze that has no loops.
      hints:
        - Keep one hand on the wall, as you did on foot. Which side does that hand try first?
        - Try right first, then ahead, then left. Turn back only if all three are shut.
      model: right ahead left back
      shortest: right turn-left
      shortest_hint: >-
        When the mouse turns left, what was ahead is on its right. So one card can try every
        side.
      family: {kind: exit, size: [5, 5], generator: kruskal}
      seeds: [0, 1, 8, 13, 14, 15, 21, 27, 29, 31, 35, 36, 38, 41, 44, 46, 51, 52, 53, 55, 57, 58,
        59, 61, 68, 75, 77, 80, 87, 100]
    break:
      title: Round and round
      brief: >-
        Dead ends no longer stop your program. Change the walls so that it goes round for ever, but
        leave a way out.
      hint: The mouse follows one wall from its start. Cut that wall off from the outer wall.
      lesson: >-
        Walls that do not join the outer wall are an island, and a hand never leaves one. With a
        compass, the mouse can let go.
      prize: north-ahead north-turn
      room: {kind: exit, size: [5, 5], generator: kruskal, seed: 100}
    drive:
      title: Dead ends
      brief: >-
        This maze has dead ends. Watch your cards when the robot comes to one. It skips a short one
        if it can see the end.
      lesson: Your cards work between crooked walls too.
      maze: {kind: exit, size: [5, 5], generator: kruskal, seed: 135}
  islands:
    title: The islands
    look: islands
    walk: island
    build:
      title: The compass
      brief: >-
        These mazes have islands. Use the compass cards, so that the mouse lets go of the wall
        whenever it faces north.
      lesson: The mouse always heads north again, and so it gets from island to island.
      hints:
        - The compass cards must come before the cards that follow the wall.
        - >-
          Facing north, step if you can. If a wall is there, turn left. That puts the wall on your
          right, so follow it with the right hand.
      model: north-ahead north-turn right ahead left back
      shortest: north-turn right ahead turn-left
      shortest_hint: >-
        Face north and turn left: now north is on your right. And one card can do for both left and
        back.
      family: {kind: exit, size: [6, 6], loops: 100}
      seeds: [1, 3, 8, 11, 12, 16, 32, 45, 46, 49, 59, 64, 72, 77, 80, 85, 86, 94, 95, 100, 103,
        104, 107, 110, 121, 128, 135, 140, 141, 142]
    break:
      title: Fool the compass
      brief: >-
        Your mouse lets go whenever it faces north. Make it let go at a spot that sends it round
        again. Leave a way out.
      hint: It goes wrong when it has turned a full circle. Try a dead end whose way out is north.
      lesson: >-
        The mouse turned a full circle, as it would inside a G. It faced north again, and let go
        too soon. A counter would have noticed: it adds up every turn.
      prize: zero-ahead zero-turn
      room: {kind: exit, size: [6, 6], loops: 100, seed: 11}
    drive:
      title: Island hopping
      brief: For the robot, north is the way that it faces at the start.
      lesson: It left the island where your compass cards told it to.
      maze: {kind: exit, size: [5, 5], loops: 100, seed: 2614}
  spirals:
    title: The spirals
    look: maps
    walk: g-trap
    build:
      title: Pledge
      brief: >-
        Some of these walls curl like a G, where a compass lets go too soon. Let go only when the
        counter is at 0.
      lesson: >-
        This is Pledge's algorithm. It gets out of every maze that has a door in its outer wall.
      hints:
        - The counter cards do the compass cards' job, but better. Take the compass cards out.
      model: zero-ahead zero-turn right ahead left back
      shortest: zero-turn right turn-left
      shortest_hint: >-
        When the mouse turns left, what was ahead is on its right. That holds at 0 too.
      family: {kind: exit, size: [6, 6], loops: 100}
      seeds: [1, 3, 4, 5, 8, 9, 11, 12, 16, 21, 31, 32, 39, 40, 45, 46, 49, 51, 52, 58, 59, 64, 65,
        66, 72, 73, 75, 77, 79, 80]
    break:
      title: Hide the ring
      brief: >-
        This maze has no door. The goal is the ring in its centre. Change the walls so that your
        program never finds it, but leave a way there.
      hint: In the end it follows the outer wall. Cut the ring's walls off from that wall.
      lesson: >-
        Pledge only ever leads outwards. To search a whole maze, the mouse must know where it has
        been. Chalk tells it.
      prize: unmarked once old-chalk
      room: {kind: centre, size: [5, 5], seed: 5}
    drive:
      title: Counting turns
      brief: Watch the counter. The robot lets go of the wall only when it is back at 0.
      lesson: One number was all that the robot had to remember.
      maze: {kind: exit, size: [6, 6], loops: 100, seed: 530}
  crypt:
    title: The crypt
    look: crypt
    walk: centre
    build:
      title: Trémaux
      brief: >-
        Find the ring in the centre. The mouse now chalks each way that it walks: one mark the
        first time, and two the second.
      lesson: This is Trémaux's algorithm. It finds every goal that can be reached.
      hints:
        - Put the chalk cards on top. Try a new way first, and go back along single marks.
        - A new way may lead to a place that has marks already. Then the mouse must go back.
      model: old-chalk unmarked once
      shortest: old-chalk unmarked once
      shortest_hint: With chalk, the mouse needs no hand on the wall.
      family: {kind: centre, size: [6, 6], loops: 100}
      seeds: [1, 3, 6, 7, 8, 9, 10, 12, 14, 15, 16, 17, 19, 20, 21, 22, 23, 25, 26, 27, 28, 29, 32,
        33, 44, 75, 80, 92, 152, 250]
    break:
      title: Slow it down
      brief: >-
        Walls cannot stop Trémaux, but a contest has a clock. Change the walls so that your program
        uses up its 60 moves.
      hint: Shut the way that it finds now. Or open a long detour on its right.
      lesson: >-
        Chalk finds the ring in the end, but it searches blindly. In a contest, the mouse is told
        where the ring lies.
      prize: towards
      clock: 60
      room: {kind: centre, size: [7, 7], loops: 100, seed: 10}
    drive:
      title: Chalk on a map
      brief: A robot cannot hold chalk. It draws its marks on the map that it makes as it drives.
      lesson: The single marks lead from the ring back to the start.
      maze: {kind: centre, size: [5, 5], loops: 100, seed: 1200}
  contest:
    title: The contest
    look: lab
    walk: wave
    build:
      title: Against the clock
      brief: >-
        Reach each ring in 24 moves or fewer. Try the ways that lead towards it first, but do not
        get lost when they are wrong.
      lesson: A good guess makes the search quick, and the chalk keeps it safe.
      hints:
        - The new card must come before the one that takes any way with no mark.
        - When no new way leads towards the ring, the mouse needs all of Trémaux.
      model: old-chalk towards unmarked once
      shortest: old-chalk towards unmarked once
      shortest_hint: Only the chalk cards and the new card are needed.
      family: {kind: centre, size: [7, 7], loops: 100}
      clock: 24
      seeds: [1, 2, 3, 4, 5, 7, 8, 10, 12, 14, 16, 18, 19, 20, 21, 23, 25, 26, 27, 28, 29, 30, 31,
        32, 36, 37, 39, 40, 41, 56]
    break:
      title: A false trail
      brief: >-
        Your program trusts the ways that point at the ring. Use that against it, so that it uses
        up its 40 moves.
      hint: Make a long dead end that points at the ring.
      lesson: >-
        No card fixes this: any guess can be wrong. So a contest gives the robot a second run, on
        the map that it made in the first.
      prize: ""
      clock: 40
      room: {kind: centre, size: [7, 7], loops: 100, seed: 3}
    drive:
      title: Search and speed run
      brief: >-
        First your cards must find the ring within 1:15. Then the robot is put back at the start.
        It sends a wave over its own map, and races the shortest way.
      lesson: >-
        That is how micromouse robots compete. Save your cards as Python, and they can drive a
        TurtleBot outside this game.
      clock: 75
      maze: {kind: centre, size: [7, 7], loops: 100, seed: 1737}
