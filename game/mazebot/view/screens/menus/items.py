"""The items of the main menu."""

from enum import Enum


class MenuItem(Enum):
    """An item of the main menu, with its title and a line that describes it."""

    CAMPAIGN = ("Campaign", "Build a program, break it, fix it")
    CHALLENGE = ("Challenge a friend", "Your maze against their program")
    MAZE_OF_THE_DAY = ("Maze of the day", "The same one for everybody")
    FREE_PLAY = ("Free play", "Any maze, at your own pace")
    RACE = ("Race", "Against a solver, in the same fog")
    WATCH = ("Watch", "Algorithms at work, side by side")
    DRIVE = ("Drive", "Steer the TurtleBot yourself")
    EDITOR = ("Editor", "Draw a maze of your own")
    PLAYERS = ("Players", "Everyone has their own stars")

    def __init__(self, title: str, description: str) -> None:
        self.title = title
        self.description = description
