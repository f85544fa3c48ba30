"""Photographs, and drawings that lie on no exact grid."""
