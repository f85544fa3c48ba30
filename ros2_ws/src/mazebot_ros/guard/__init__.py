"""The parts of the node `maze_guard`. Its rules are in `mazebot.pilot.control.guard`."""
