"""Mazes that a program has plotted: a matrix as blocks, or thin walls between axes."""
