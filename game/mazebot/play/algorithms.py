"""The algorithms that the game offers."""

from pathlib import Path

from mazebot.algorithms.compass import COMPASS
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.core.errors import BadInputError

# The compass is only a step on the way to Pledge's algorithm, so only the game has it.
IN_THE_GAME: tuple[Algorithm, ...] = (*ALGORITHMS.values(), COMPASS)


def game_algorithm_named(name: str) -> Algorithm:
    """Return one of the game's algorithms, or a user's algorithm if the name is a `.py` path."""
    return COMPASS if name.lower() == COMPASS.name else algorithm_named(name)


def title_of(name: str) -> str:
    """Return the title for a name that comes from a bag, a table or another node.

    The name may be anything, and a user's file need not exist, so nothing is read.
    """
    if is_user_algorithm(name):
        return Path(name).name
    try:
        return game_algorithm_named(name).title
    except BadInputError:
        return name.capitalize()
