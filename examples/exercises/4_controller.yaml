# Start from `mazebot new drive`. Follow the wall by the lidar, and get out within three minutes
# without touching it. Work with `--backend sim`, which is quicker, and then try it in Gazebo.
version: 1
title: A controller in Gazebo
answer: drive
backend: gazebo
max_time: 180
points: 5
for_progress: 50%
per_contact: 25%

tasks:
  - maze: case-dead-end
  - maze: case-backtrack
