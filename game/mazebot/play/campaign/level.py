"""The campaign's levels, read from one YAML file each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.config.yaml_file import read_yaml
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.tower import Grid
from mazebot.maze.files import parse
from mazebot.play.algorithms import game_algorithm_named
from mazebot.play.campaign.fresh_mazes import MazeFamily
from mazebot.play.cell_layers import as_grid
from mazebot.play.drive_options import Sight
from mazebot.play.runner import Fog


@dataclass(frozen=True)
class Level:
    """One level of the campaign: the algorithm that the player is to follow, and its texts."""

    name: str  # the file's name without its number; stars are saved under it
    title: str
    story: str  # shown before the level
    rule: str  # shown during the level
    lesson: str  # shown after the level
    algorithm: Algorithm
    maze: Grid  # for the demonstration
    fresh: MazeFamily | None = None  # without one, the level is played in `maze` too
    fog: Fog = Fog.NONE
    seed: int = 0  # for the demonstration
    defeats: Algorithm | None = None  # one that fails here, or takes over twice as long
    sight: Sight | None = None  # if given, the level is driven and not walked
    shape: str = "square"  # of the walls, if it is driven

    def fresh_maze(self, seed: int) -> Grid:
        if self.fresh is None:
            return self.maze
        return self.fresh.draw(self.algorithm, self.defeats, seed)


# Each key of a level's file, with the function that turns its value into the field of `Level`.
_KEYS: dict[str, Callable[[Any], Any]] = {
    "title": str,
    "story": str,
    "rule": str,
    "lesson": str,
    "algorithm": game_algorithm_named,
    "maze": lambda text: as_grid(parse(text)),
    "fresh": lambda values: MazeFamily(**values),
    "fog": Fog,
    "seed": int,
    "defeats": game_algorithm_named,
    "sight": Sight,
    "shape": str,
}
_REQUIRED_KEYS = ("title", "story", "rule", "lesson", "algorithm", "maze")


@cache
def levels() -> list[Level]:
    return [read_level(path) for path in sorted((Path(__file__).parent / "levels").glob("*.yaml"))]


def read_level(path: Path) -> Level:
    """Read a level's file, or raise `BadInputError` if a key is unknown or missing."""
    values = read_yaml(path)
    for key in values:
        if key not in _KEYS:
            known = ", ".join(_KEYS)
            raise BadInputError(f"{path.name}: unknown key {key!r}; choose from {known}")
    for key in _REQUIRED_KEYS:
        if key not in values:
            raise BadInputError(f"{path.name}: the key {key} is missing")
    _number, _, name = path.stem.partition("-")
    fields = {key: _KEYS[key](value) for key, value in values.items()}
    return Level(name, **fields)
