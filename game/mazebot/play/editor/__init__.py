"""Drawing a maze."""
