"""Mazes in metres: walls and floor plans."""
