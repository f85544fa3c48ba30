"""Readers and writers for the maze file formats. `maze/files.py` chooses among them."""
