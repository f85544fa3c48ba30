"""The campaign's levels, read from one YAML file each. docs/development.md gives the format."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import yaml

from mazebot.maze.files import parse
from mazebot.maze.grid import Maze
from mazebot.maze.tower import Grid
from mazebot.play.drive_options import DriveOptions, Sight
from mazebot.play.game import Rules
from mazebot.play.runner import Fog
from mazebot.play.sheet import as_grid
from mazebot.sim.settings import Settings

MOST_STARS = 3


@dataclass(frozen=True)
class Level:
    """One level of the campaign: a maze, the algorithm that it teaches, and its texts."""

    name: str  # the file's name without its number; stars are saved under it
    title: str
    story: str  # shown before the level
    rule: str  # shown during the level
    lesson: str  # shown after the level
    algorithm: str
    par: float  # the score to reach: moves, their cost over terrain, or seconds in a robot
    maze: Grid
    fog: Fog = Fog.NONE
    seed: int = 0
    defeats: str | None = None
    sight: Sight | None = None  # if given, the level is driven and not walked
    shape: str = "square"

    @property
    def rules(self) -> Rules:
        return Rules(self.maze, self.algorithm, self.fog, self.seed)

    @property
    def drive_options(self) -> DriveOptions:
        settings = Settings(self.maze, self.algorithm, seed=self.seed, shape=self.shape)
        return DriveOptions(settings, self.sight or Sight.TRUTH)

    @property
    def maze_for_previous_algorithm(self) -> Maze:
        """Return the maze, or only the starting floor of a tower.

        The levels before the tower teach nothing about other floors.
        """
        maze = self.maze
        if isinstance(maze, Maze):
            return maze
        floor = maze.start[2]
        goals = frozenset(goal[:2] for goal in maze.goals if goal[2] == floor)
        return replace(maze.levels[floor], start=maze.start[:2], goals=goals)

    def stars(self, score: float, *, unaided: bool) -> int:
        """Return the stars won: 1 for finishing, 2 within par, and 3 within par and unaided."""
        return 1 if score > self.par else 2 + unaided


@cache
def levels() -> list[Level]:
    return [_read(path) for path in sorted((Path(__file__).parent / "levels").glob("*.yaml"))]


def _read(path: Path) -> Level:
    fields = yaml.safe_load(path.read_text(encoding="utf-8"))
    del fields["version"]
    fields["algorithm"] = fields.pop("trick")  # its key in the file
    fields |= {"maze": as_grid(parse(fields["maze"])), "fog": Fog(fields.get("fog", "none"))}
    if "sight" in fields:
        fields["sight"] = Sight(fields["sight"])
    return Level(path.stem.partition("-")[2], **fields)
