"""Files, the data folder, processes and progress messages."""
