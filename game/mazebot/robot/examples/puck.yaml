# A small, quick robot whose lidar hangs upside down and faces backwards.
version: 1
radius: 0.08
wheel_separation: 0.12
wheel_speed: 0.4
wheel_acceleration: 3
lidar_yaw: 3.1416
lidar_upside_down: true
