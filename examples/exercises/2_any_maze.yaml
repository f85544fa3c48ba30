# Start from your wall follower. Use `way.times` as chalk, by Trémaux's rules, so that you reach any
# goal, walk no passage more than twice, and return None when there is no way out.
version: 1
title: Out of any maze
answer: choose
grid: true

tasks:
  - maze: cases
    points: 7
  - name: random mazes
    maze: suite
    seeds: 5000-5019
    points: 3
