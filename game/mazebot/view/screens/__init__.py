"""The game's screens, one in each file."""
