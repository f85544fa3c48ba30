"""Drawing a robot from above, with its map and its scan."""
