"""Short codes for generated mazes, such as `kruskal-15x11-30-7`, which players can share."""

import hashlib
import os
import random
import re
from typing import NamedTuple

from mazebot.errors import require_between
from mazebot.maze.files import load
from mazebot.maze.generators import as_in_a_contest, generate
from mazebot.maze.tower import Grid
from mazebot.play.draft import boxed
from mazebot.play.sheet import Sheet, as_grid
from mazebot.solvers.on_grid import solve

MAZE_HELP = "a maze file, an example, or a code such as kruskal-15x11-30-7"
BLANK = "blank"  # in place of a generator: an outer wall, and nothing else
CONTEST = "contest"  # the same: a micromouse's maze, with the goal in the centre

_MOST_DRAWS, _DRAWN_CELLS = 4, 10_000  # the most mazes to try, and their cells in total
_CODE = re.compile(r"([a-z-]+)-(\d{1,9})x(\d{1,9})-(\d{1,3})-(\d{1,20})")


class Recipe(NamedTuple):
    """The parameters that generate one maze. As a string, it is the maze's code."""

    generator: str
    width: int
    height: int
    loops: int  # per cent of the dead ends that are opened
    seed: int

    def __str__(self) -> str:
        return f"{self.generator}-{self.width}x{self.height}-{self.loops}-{self.seed}"

    def with_new_seed(self) -> "Recipe":
        """Try a few random seeds, and return the recipe with the longest way out.

        With only one try, the exit might be next to the start.
        """
        count = max(1, min(_MOST_DRAWS, _DRAWN_CELLS // (self.width * self.height)))
        drawn = [self._replace(seed=random.randrange(10_000)) for _ in range(count)]
        return max(drawn, key=lambda recipe: solve(maze_named(str(recipe)), "wave").length or 0)

    @classmethod
    def named(cls, name: str) -> "Recipe | None":
        """Return the recipe of a code, or None if `name` is not a code or is a file."""
        code = _CODE.fullmatch(name.strip().lower())
        if code is None or os.path.exists(name):
            return None
        return cls(code[1], *map(int, code.groups()[1:]))


def maze_named(name: str) -> Grid:
    """Return the maze that a file's path, an example's name or a recipe's code stands for."""
    if (recipe := Recipe.named(name)) is None:
        return as_grid(load(name))
    generator, width, height, loops, seed = recipe
    require_between("loops", loops, 0, 100, "per cent")
    if generator == BLANK:
        return boxed(width, height)
    if generator == CONTEST:
        return as_in_a_contest(generate(width, height, seed=seed, braid=loops / 100))
    return generate(width, height, generator=generator, seed=seed, braid=loops / 100)


def fingerprint(maze: Grid) -> str:
    """Return a hash of the maze, under which its best score is saved.

    It stays the same when the maze's file is renamed, and changes when the maze changes.
    """
    sheet = Sheet(maze)
    parts = [sheet.horizontal, sheet.vertical, sheet.ends, sheet.stairs]
    digest = hashlib.sha256(f"{sheet.inside.shape} {sheet.at(maze.start)}".encode())
    for part in parts if sheet.costs is None else [*parts, sheet.costs.astype("<f8")]:
        digest.update(part.tobytes())
    return f"maze-{digest.hexdigest()[:16]}"
