"""Read a maze from a drawing or a photograph. `reading.py` has the steps."""
