"""Generate a maze from a seed."""
