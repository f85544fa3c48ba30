# A fast robot that is slow to speed up and to stop.
version: 1
radius: 0.12
wheel_separation: 0.18
wheel_speed: 0.5
wheel_acceleration: 0.2
