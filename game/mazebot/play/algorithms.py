"""The algorithms that the game offers."""

from pathlib import Path
from typing import Any

from mazebot.algorithms.compass import COMPASS
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.algorithm import Tool as Tool
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.users_own import mms_algorithm

# The compass is only a step on the way to Pledge's algorithm, so only the game has it.
IN_THE_GAME: tuple[Algorithm, ...] = (*ALGORITHMS.values(), COMPASS)


def game_algorithm_named(name: str) -> Algorithm:
    """Return one of the game's algorithms, or a user's algorithm if the name is a `.py` path."""
    return COMPASS if name.lower() == COMPASS.name else algorithm_named(name)


GAME_ALGORITHMS: dict[str, Any] = {algorithm.name: algorithm for algorithm in IN_THE_GAME}


def as_algorithm(given: Algorithm | MmsProgram | str) -> Algorithm:
    if isinstance(given, str):
        given = GAME_ALGORITHMS.get(given) or game_algorithm_named(given)
    return mms_algorithm(given) if isinstance(given, MmsProgram) else given


def algorithm_key(name: Algorithm | MmsProgram | str) -> str:
    given: Any = game_algorithm_named(name) if isinstance(name, str) else name
    given = getattr(given, "program", given)
    key = f"$ {given.command} " if isinstance(given, MmsProgram) else given.name
    GAME_ALGORITHMS[key] = given
    return key


def is_users(key: Algorithm | str) -> bool:
    return as_algorithm(key).is_users


def algorithms_except(*kinds: type) -> list[str]:
    return [name for name, algorithm in GAME_ALGORITHMS.items() if not isinstance(algorithm, kinds)]


def tools_of(algorithm: Algorithm | str) -> set[Tool]:
    return set(as_algorithm(algorithm).tools)


def title_of(algorithm: Algorithm | str) -> str:
    if isinstance(algorithm, str) and algorithm not in GAME_ALGORITHMS:
        if is_user_algorithm(algorithm):
            return Path(algorithm).name
        if algorithm.lower() not in ("trémaux", "a*", "astar", *GAME_ALGORITHMS):
            return algorithm.capitalize()
    return as_algorithm(algorithm).title
