"""Load, run and trace a user's own algorithm."""
