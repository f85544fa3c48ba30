# A long robot with its axle near the back, and its lidar on the nose.
version: 1
front: 0.18
back: 0.07
width: 0.2
wheel_separation: 0.18
wheel_speed: 0.3
wheel_acceleration: 0.6
turn_rate: 2
lidar_x: 0.1
