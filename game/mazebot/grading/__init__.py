"""The bench: do many runs on all cores, and grade a class's programs."""
