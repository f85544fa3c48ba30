"""The rules of the game, with no drawing."""
