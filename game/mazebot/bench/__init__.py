"""The bench: do many runs on all cores, and report their results."""
