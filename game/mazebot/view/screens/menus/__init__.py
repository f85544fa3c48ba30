"""The main menu, and the forms that start each mode."""
