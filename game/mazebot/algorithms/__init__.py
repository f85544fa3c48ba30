"""The maze-solving algorithms, one in each file. The same code runs on the grid and the robot."""
