"""The campaign's screens: the journey, the lessons, the workshop and the traps."""
