"""The algorithms as the game offers them, and the tools that each needs."""

import re
from enum import Enum

from mazebot.maze.grid import Turn
from mazebot.solvers.catalogue import ALGORITHMS, Algorithm, AlongWalls, Planner, algorithm_named
from mazebot.solvers.compass import Compass

TRICKS: dict[str, Algorithm] = {**ALGORITHMS, "compass": AlongWalls(Compass, Turn.RIGHT)}
WALKERS = [name for name, trick in TRICKS.items() if not isinstance(trick, Planner)]


class Tool(Enum):
    COMPASS = "compass"
    COUNTER = "counter"
    CHALK = "chalk"
    STRING = "string"


_TOOLS = {
    "compass": {Tool.COMPASS},
    "pledge": {Tool.COMPASS, Tool.COUNTER},
    "pledge-left": {Tool.COMPASS, Tool.COUNTER},
    "tremaux": {Tool.CHALK},
    "ball-of-string": {Tool.STRING},
}


def trick_named(name: str) -> str:
    """Its key in `TRICKS`, however it was spelt."""
    if name.lower() in TRICKS:
        return name.lower()
    chosen = algorithm_named(name)
    return next(key for key, trick in TRICKS.items() if trick is chosen)


def tools_of(trick: str) -> set[Tool]:
    return set(_TOOLS.get(trick, ()))


def title_of(trick: str) -> str:
    name = trick.lower().replace("tremaux", "trémaux").replace("a-star", "a*")
    return (
        re.sub("-(?=left|right)", ", ", name)
        .replace("-", " ")
        .capitalize()
        .replace("d end", "d-end")
    )
