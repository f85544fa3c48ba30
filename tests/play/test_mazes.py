import datetime

import numpy as np

from mazebot import generate
from mazebot.maze.generate.recipe import Recipe
from mazebot.play.mazes import fingerprint, maze_named, recipe_of_day
from tests.helpers import SMALL


def test_a_code_is_the_maze_that_generate_makes():
    maze = generate(15, 11, generator="kruskal", seed=7, braid=0.3)
    assert str(Recipe("kruskal", 15, 11, 30, 7)) == "kruskal-15x11-30-7"
    assert np.array_equal(maze_named(" Kruskal-15X11-30-7 ").vertical, maze.vertical)
    assert fingerprint(maze_named("kruskal-15x11-30-7")) == fingerprint(maze)
    assert fingerprint(maze.between((0, 0))) != fingerprint(maze)


def test_a_score_keeps_its_name_between_releases():
    assert fingerprint(SMALL) == "maze-0445477c500a973a"


def test_the_maze_of_a_day_is_the_same_in_every_release():
    days = [datetime.date(2027, 1, 4), datetime.date(2027, 1, 10)]  # a Monday and a Sunday
    assert [str(recipe_of_day(day)) for day in days] == [
        "prim-13x10-20-202701042",
        "backtracker-19x13-20-202701107",
    ]
