"""The campaign: its chapters, levels, lessons and traps."""
