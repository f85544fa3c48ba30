"""Save a program as Python, and tell the player how to run it."""

import os
import sys
from collections.abc import Callable
from functools import partial

from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.wall_code import code_of
from mazebot.play.workshop.cards import CardProgram
from mazebot.play.workshop.export import python_of
from mazebot.system.shell import command_of
from mazebot.view.screen import Action, Card, Screen

_NAME = "my_cards"


def save_key(screen: Screen, program: Callable[[], CardProgram], maze: Maze) -> Action:
    return Action("S", "save as Python", lambda: _save(screen, program(), maze), "Start")


def _save(screen: Screen, program: CardProgram, maze: Maze) -> None:
    code = code_of(maze)
    path = screen.app.saves.save_program(_NAME, partial(python_of, program, maze=code))
    # The command must work from any folder, and where `mazebot` is not on the PATH.
    words = [sys.executable, "-m", "mazebot", "watch", code, "--algorithm", os.path.abspath(path)]
    command = command_of(words)
    print(f"mazebot: to watch your saved program, run\n{command}", flush=True)
    text = [f"Your cards are at the top of {path.name}. In a terminal, this runs it:", command]
    actions = [
        Action("Enter", "good", screen.close_card, "A"),
        screen.copy_key("C", "the command", command, "X"),
    ]
    screen.show_card(Card("Saved as Python", text, actions))
