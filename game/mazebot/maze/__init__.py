"""Mazes: their data types, generators and file formats, and their walls on a robot's floor."""
