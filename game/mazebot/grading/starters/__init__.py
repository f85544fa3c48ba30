"""The files that `mazebot new` copies. Each one runs, but leaves the real work to the student."""
