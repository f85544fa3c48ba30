"""Mazes: as cells, as files, and as walls standing on a floor."""
