"""A user's options for a run, and the maps that it is given and saves."""
