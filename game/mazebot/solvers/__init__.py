"""The algorithms, one a file. The same code walks the grid and leads the robot."""
