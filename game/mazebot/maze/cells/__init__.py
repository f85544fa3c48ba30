"""Mazes of cells and places: grids, towers and networks."""
