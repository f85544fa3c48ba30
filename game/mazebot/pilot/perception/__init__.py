"""Perception: turn a raw scan into clean rays, and tell people from walls."""
