"""One file format a module. `maze/files.py` chooses among them."""
