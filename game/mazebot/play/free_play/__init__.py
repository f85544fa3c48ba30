"""A game on foot in any maze, with hints."""
