"""A bench's results as text, CSV, JSON and HTML."""
