"""The game's mazes: one by its name, a new one, or the maze of the day."""

import datetime
import hashlib
import random
from collections.abc import Iterable

from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.maze.cells.tower import Grid
from mazebot.maze.files import load
from mazebot.maze.generate.recipe import Recipe
from mazebot.play.cell_layers import CellLayers, as_grid

_MOST_TRIES = 4  # mazes, of which the longest is played
_MOST_CELLS_TRIED = 10_000  # in all of those together
_GENERATOR_OF_WEEKDAY = (
    "prim",
    "kruskal",
    "wilson",
    "division",
    "wilson",
    "backtracker",
    "backtracker",
)


def maze_named(name: str) -> Grid:
    return as_grid(load(name))


def with_new_seed(recipe: Recipe) -> Recipe:
    """Return the recipe for a new maze of the same kind."""
    count = max(1, min(_MOST_TRIES, _MOST_CELLS_TRIED // (recipe.width * recipe.height)))
    return _longest(recipe._replace(seed=random.randrange(10_000)) for _ in range(count))


def recipe_of_day(day: datetime.date) -> Recipe:
    """The maze of the day, which is the same for everyone. It grows from Monday to Sunday."""
    weekday = day.weekday()
    first_seed = 10 * int(day.strftime("%Y%m%d"))
    recipe = Recipe(_GENERATOR_OF_WEEKDAY[weekday], 13 + weekday, 10 + weekday // 2, 20, 0)
    return _longest(recipe._replace(seed=first_seed + number) for number in range(10))


def _longest(recipes: Iterable[Recipe]) -> Recipe:
    """The one with the longest way out. With only one try, the exit might be next to the start."""
    return max(recipes, key=lambda recipe: solve(recipe.maze(), WAVE).length or 0)


def fingerprint(maze: Grid) -> str:
    """Return a hash of the maze, under which its best score is saved.

    It stays the same when the maze's file is renamed, and changes when the maze changes.
    """
    layers = CellLayers(maze)
    parts = [layers.horizontal, layers.vertical, layers.ends, layers.stairs]
    digest = hashlib.sha256(f"{layers.inside.shape} {layers.at(maze.start)}".encode())
    if layers.costs is not None:
        parts.append(layers.costs.astype("<f8"))
    for part in parts:
        digest.update(part.tobytes())
    return f"maze-{digest.hexdigest()[:16]}"
