"""A generated maze in a few words that can be shared, such as `kruskal-15x11-30-7`."""

import hashlib
import os
import re
from dataclasses import dataclass

from mazebot.maze.files import load
from mazebot.maze.generators import generate
from mazebot.play.sheet import Grid, Sheet, as_grid

_CODE = re.compile(r"([a-z-]+)-(\d{1,9})x(\d{1,9})-(\d{1,3})-(\d{1,20})")


@dataclass(frozen=True)
class Recipe:
    generator: str
    width: int
    height: int
    loops: int  # per cent of the dead ends that are opened
    seed: int

    def __str__(self) -> str:
        return f"{self.generator}-{self.width}x{self.height}-{self.loops}-{self.seed}"


def maze_named(name: str) -> Grid:
    """A file, an example, or a recipe's code."""
    code = _CODE.fullmatch(name.strip().lower())
    if code is None or os.path.exists(name):
        return as_grid(load(name))
    width, height, loops, seed = map(int, code.groups()[1:])
    return generate(width, height, generator=code[1], seed=seed, braid=loops / 100)


def fingerprint(maze: Grid) -> str:
    """What a best score goes by: it survives a file's renaming, and not a change to the maze."""
    sheet = Sheet(maze)
    parts = [sheet.horizontal, sheet.vertical, sheet.ends, sheet.stairs]
    digest = hashlib.sha256(f"{sheet.inside.shape} {sheet.at(maze.start)}".encode())
    for part in parts if sheet.costs is None else [*parts, sheet.costs.astype("<f8")]:
        digest.update(part.tobytes())
    return f"maze-{digest.hexdigest()[:16]}"
