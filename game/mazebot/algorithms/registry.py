"""The built-in algorithms, and how to find an algorithm by its name."""

from mazebot.algorithms.a_star import A_STAR
from mazebot.algorithms.ball_of_string import BALL_OF_STRING
from mazebot.algorithms.dead_end_fill import DEAD_END_FILL
from mazebot.algorithms.dijkstra import DIJKSTRA
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.explorer import EXPLORER
from mazebot.algorithms.flood_fill import FLOOD_FILL
from mazebot.algorithms.pledge import PLEDGE, PLEDGE_LEFT
from mazebot.algorithms.random_mouse import RANDOM_MOUSE
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.algorithms.user.records import algorithm_in_file
from mazebot.algorithms.wall_follower import WALL_LEFT, WALL_RIGHT
from mazebot.algorithms.wave import WAVE
from mazebot.core.errors import look_up

_BUILT_IN = (
    PLEDGE,
    PLEDGE_LEFT,
    TREMAUX,
    WALL_LEFT,
    WALL_RIGHT,
    RANDOM_MOUSE,
    BALL_OF_STRING,
    EXPLORER,
    FLOOD_FILL,
    DEAD_END_FILL,
    WAVE,
    A_STAR,
    DIJKSTRA,
)
ALGORITHMS: dict[str, Algorithm] = {algorithm.name: algorithm for algorithm in _BUILT_IN}
FOR_ROBOTS = [algorithm.name for algorithm in _BUILT_IN if algorithm.runs_on_robot]
DEFAULT_ALGORITHM = TREMAUX.name  # it finds a goal inside too, and needs no map


def algorithm_named(name: str) -> Algorithm:
    """Return the algorithm with this name, or a user's algorithm if the name is a `.py` path."""
    if is_user_algorithm(name):
        return algorithm_in_file(name)
    return look_up("algorithm", _key_of(name), ALGORITHMS)


def is_built_in(name: str) -> bool:
    return _key_of(name) in ALGORITHMS


def _key_of(name: str) -> str:
    key = name.strip().lower().replace("_", "-")
    return key.replace("é", "e").replace("a*", "a-star").replace("astar", "a-star")


def robot_algorithm_named(name: str) -> Algorithm:
    """Return the algorithm with this name, or raise `BadInputError` if it cannot drive a robot."""
    algorithm = algorithm_named(name)
    algorithm.require_robot()
    return algorithm
