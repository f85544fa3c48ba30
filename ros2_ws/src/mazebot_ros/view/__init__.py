"""The parts of the node `maze_view`."""
