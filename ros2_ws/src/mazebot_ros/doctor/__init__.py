"""The node behind `mazebot doctor`, and its checks."""
