"""Stepping through an algorithm, forwards and back."""
