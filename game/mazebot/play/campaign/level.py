"""The campaign's levels, read from one YAML file each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.config.yaml_file import read_yaml
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.files import parse
from mazebot.play.algorithms import game_algorithm_named
from mazebot.play.campaign.level_mazes import LevelMazes
from mazebot.play.runner import Fog


@dataclass(frozen=True)
class Level:
    """One level of the campaign: the algorithm that the player is to follow, and its texts."""

    name: str  # the file's name; stars are saved under it
    title: str
    story: str  # shown before the level
    rule: str  # shown during the level
    lesson: str  # shown after the level
    algorithm: Algorithm
    maze: Maze  # for the demonstration
    fresh: LevelMazes
    fog: Fog = Fog.NONE
    defeats: Algorithm | None = None  # one that fails here, or takes over twice as long
    is_driven: bool = False  # in the robot, and not on foot

    def fresh_maze(self, seed: int) -> Maze:
        return self.fresh.draw(self.algorithm, self.defeats, seed)


# Each key of a level's file, with the function that turns its value into the field of `Level`.
_KEYS: dict[str, Callable[[Any], Any]] = {
    "title": str,
    "story": str,
    "rule": str,
    "lesson": str,
    "algorithm": game_algorithm_named,
    "maze": parse,
    "fresh": lambda values: LevelMazes(**values),
    "fog": Fog,
    "defeats": game_algorithm_named,
    "is_driven": bool,
}
_REQUIRED_KEYS = ("title", "story", "rule", "lesson", "algorithm", "maze", "fresh")


@cache
def level_named(name: str) -> Level:
    return read_level(Path(__file__).parent / "levels" / f"{name}.yaml")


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
    fields = {key: _KEYS[key](value) for key, value in values.items()}
    return Level(path.stem, **fields)
