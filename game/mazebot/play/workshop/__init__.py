"""The workshop: programs that are built from rule cards, and the puzzles that they solve."""
