"""The screen for watching and debugging an algorithm."""
