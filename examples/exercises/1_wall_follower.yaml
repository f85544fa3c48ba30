# Start from `mazebot new choose`. Keep one hand on the wall, until you are out of a maze that has
# no loops. Then watch it in `case-island`, and explain what you see.
version: 1
title: A wall follower
answer: choose
grid: true
points: 2
for_progress: 25%

tasks:
  - maze: case-dead-end
  - maze: case-backtrack
  - maze: plain
  - name: medium
    maze: kruskal-15x15-0-71
  - name: large
    maze: wilson-20x20-0-72
