# An assignment for mazebot. Give this file to the class, with any mazes that it names.
version: 1
title: Out of the maze
answer: drive        # choose, plan, drive, node or mouse

# These hold for every task, unless it has its own. Any option of `mazebot run` can stand here.
robot: burger
max_time: 120        # s
for_progress: 50%    # a robot that does not get out earns this, times the share of the way
per_contact: 25%     # lost for each contact with a wall

tasks:
  - name: dead end
    maze: case-dead-end
    points: 4

  - name: against the clock
    maze: case-backtrack   # or a file beside this one: a maze, a map or an SDF world
    cell_size: 0.6         # m
    points: 6
    for_time: 30%          # a robot that is slower than par_time loses part of this
    par_time: 60           # s
