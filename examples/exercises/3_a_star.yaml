# Start from `mazebot new plan`. Return the cheapest route, and ask about as few cells as you can.
# Compare `Cells asked` in the report with that of cheapest_first.py, which has no estimate.
version: 1
title: A*
answer: plan
grid: true

tasks:
  - maze: cases
    points: 5
  - name: random mazes
    maze: suite
    seeds: 5000-5019
    points: 5
