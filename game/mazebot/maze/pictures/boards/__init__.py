"""Boards of square tiles and fields of obstacles, as path-finding programs draw them."""
