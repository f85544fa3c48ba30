"""The algorithms as the game offers them, and the tools that each needs."""

import re
from enum import Enum
from pathlib import Path

from mazebot.algorithms.compass import Compass
from mazebot.algorithms.registry import ALGORITHMS, Algorithm, AlongWalls, algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.maze.cells.grid import Turn

GAME_ALGORITHMS: dict[str, Algorithm] = {**ALGORITHMS, "compass": AlongWalls(Compass, Turn.RIGHT)}


class Tool(Enum):
    """An aid that the player carries on foot, because an algorithm needs it."""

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


def algorithm_key(name: str | MmsProgram) -> str:
    """Return the algorithm's key in `GAME_ALGORITHMS`, however its name was spelt.

    A user's own is first added to `GAME_ALGORITHMS`, with its path or its command as the key.
    """
    if isinstance(name, MmsProgram):
        GAME_ALGORITHMS[key := f"$ {name.command} "] = name  # which no path or name can be
        return key
    if is_user_algorithm(name):
        GAME_ALGORITHMS[name] = algorithm_named(name)
        return name
    if name.lower() in GAME_ALGORITHMS:
        return name.lower()
    chosen = algorithm_named(name)
    return next(key for key, algorithm in GAME_ALGORITHMS.items() if algorithm is chosen)


def is_users(key: str) -> bool:
    return is_user_algorithm(key) or isinstance(GAME_ALGORITHMS[key], MmsProgram)


def algorithms_except(*kinds: type) -> list[str]:
    return [name for name, algorithm in GAME_ALGORITHMS.items() if not isinstance(algorithm, kinds)]


def tools_of(algorithm: str) -> set[Tool]:
    return set(_TOOLS.get(algorithm, ()))


def title_of(algorithm: str) -> str:
    """Return the algorithm's name as the screen shows it."""
    if isinstance(program := GAME_ALGORITHMS.get(algorithm), MmsProgram):
        return program.command
    if is_user_algorithm(algorithm):
        return Path(algorithm).name
    name = algorithm.lower().replace("tremaux", "trémaux").replace("a-star", "a*")
    return (
        re.sub("-(?=left|right)", ", ", name)
        .replace("-", " ")
        .capitalize()
        .replace("d end", "d-end")
    )
