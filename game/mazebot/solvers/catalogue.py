"""The algorithms by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mazebot.chance import Chance
from mazebot.errors import look_up
from mazebot.maze.grid import Turn
from mazebot.solvers.pledge import Pledge
from mazebot.solvers.tremaux import Tremaux
from mazebot.solvers.walker import Walker
from mazebot.solvers.wall_follower import WallFollower


@dataclass(frozen=True)
class AlongWalls:
    """An algorithm that feels its way from cell to cell."""

    walker: type[Walker]
    hand: Turn


@dataclass(frozen=True)
class ByJunctions:
    """An algorithm that chooses among the passages of a place."""

    chooser: Callable[[Chance], Tremaux[Any]]


Algorithm = AlongWalls | ByJunctions

ALGORITHMS: dict[str, Algorithm] = {
    "pledge": AlongWalls(Pledge, Turn.RIGHT),
    "pledge-left": AlongWalls(Pledge, Turn.LEFT),
    "tremaux": ByJunctions(Tremaux),
    "wall-left": AlongWalls(WallFollower, Turn.LEFT),
    "wall-right": AlongWalls(WallFollower, Turn.RIGHT),
}
DEFAULT_ALGORITHM = "tremaux"  # the one that also finds a goal inside


def algorithm_named(name: str) -> Algorithm:
    return look_up("algorithm", name.lower().replace("é", "e"), ALGORITHMS)
