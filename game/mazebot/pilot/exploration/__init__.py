"""Exploration: run the maze algorithm on the map, to choose the next waypoint or end the run."""
