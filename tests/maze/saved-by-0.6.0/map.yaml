image: map.pgm
mode: trinary
resolution: 0.025
origin: [-0.975, -3.675, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
mazebot_version: 1
mazebot_start: [0.0, 0.0, 0.0]
mazebot_bounds: [-0.95, -0.95, 0.95, 0.95]
mazebot_solved: true
