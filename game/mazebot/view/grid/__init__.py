"""Drawing a maze of cells, and an algorithm at work in it."""
