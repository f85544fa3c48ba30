"""The parts that the nodes `maze_sim` and `maze_gazebo` share."""
