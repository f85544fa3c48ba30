"""The pilot of a robot that has four range sensors and a bumper, and no lidar."""
