"""The campaign's levels, read from one YAML file each. docs/development.md gives the format."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from mazebot.maze.cells.tower import Grid
from mazebot.maze.files import parse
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
    algorithm: str
    maze: Grid  # for the demonstration
    family: MazeFamily | None = None  # without one, the level is played in `maze` too
    fog: Fog = Fog.NONE
    seed: int = 0
    defeats: str | None = None
    sight: Sight | None = None  # if given, the level is driven and not walked
    shape: str = "square"

    def fresh_maze(self, seed: int) -> Grid:
        return self.family.fresh(self.algorithm, self.defeats, seed) if self.family else self.maze


@cache
def levels() -> list[Level]:
    return [read_level(path) for path in sorted((Path(__file__).parent / "levels").glob("*.yaml"))]


def read_level(path: Path) -> Level:
    fields = yaml.safe_load(path.read_text(encoding="utf-8"))
    del fields["version"]
    fields.pop("par", None)  # a file may have one, but stars come from the rule
    fields["algorithm"] = fields.pop("trick")  # its key in the file
    fields |= {"maze": as_grid(parse(fields["maze"])), "fog": Fog(fields.get("fog", "none"))}
    if "sight" in fields:
        fields["sight"] = Sight(fields["sight"])
    if "fresh" in fields:
        fields["family"] = MazeFamily(**fields.pop("fresh"))
    return Level(path.stem.partition("-")[2], **fields)
