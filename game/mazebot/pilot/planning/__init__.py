"""Planning: find paths on the map that keep clear of the walls."""
