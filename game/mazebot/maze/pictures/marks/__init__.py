"""The marks in a picture, and the start and the goal that they show."""
