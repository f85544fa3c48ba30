"""The bench: do many runs on all cores, and mark a class's programs."""
