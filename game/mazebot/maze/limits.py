"""The largest mazes that mazebot accepts."""

from mazebot.core.errors import BadInputError

MAX_SIDE = 1000  # cells a side, in a maze with thin walls
MAX_BLOCKS = 4096  # cells a side, in a maze whose walls are whole cells or pixels


def require_within_limit(side: int, limit: int = MAX_BLOCKS) -> None:
    if side > limit:
        raise BadInputError(f"the maze is larger than {limit} cells a side")
