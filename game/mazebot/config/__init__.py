"""How an option is declared, and how settings are read from a file."""
