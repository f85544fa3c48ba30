"""The parts of the node `maze_solver`."""
