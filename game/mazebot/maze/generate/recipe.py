"""Short codes for generated mazes, such as `kruskal-15x11-30-7`, which players can share."""

import os
import re
from typing import NamedTuple

from mazebot.core.errors import require_between
from mazebot.maze.cells.grid import Maze
from mazebot.maze.generate.generators import as_in_a_contest, boxed, generate

# In place of a generator:
BLANK = "blank"  # an outer wall, and nothing else
CONTEST = "contest"  # a micromouse's maze, with the goal in the centre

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

    @classmethod
    def named(cls, name: str) -> "Recipe | None":
        """Return the recipe of a code, or None if `name` is not a code or is a file."""
        code = _CODE.fullmatch(name.strip().lower())
        if code is None or os.path.exists(name):
            return None
        return cls(code[1], *map(int, code.groups()[1:]))

    def maze(self) -> Maze:
        generator, width, height, loops, seed = self
        require_between("loops", loops, 0, 100, "per cent")
        if generator == BLANK:
            return boxed(width, height)
        if generator == CONTEST:
            return as_in_a_contest(generate(width, height, seed=seed, braid=loops / 100))
        return generate(width, height, generator=generator, seed=seed, braid=loops / 100)
