"""Walk an algorithm through a grid maze, showing it only what it could see from inside."""

from collections.abc import Callable
from functools import lru_cache
from operator import add, mul
from typing import Any, NamedTuple

import numpy as np

from mazebot.algorithms.engine.algorithm import (
    Algorithm,
    AlongWalls,
    ByCells,
    ByJunctions,
    ByMap,
    Moves,
)
from mazebot.algorithms.engine.chooser import BEHIND, MAX_MOVES, Chooser, Way
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.engine.walker import ENCLOSED, GOAL_OFF_THE_WALL
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import AnyMaze, Move, levels_of, open_moves, sides_of
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower

# Each move's name, and its bearing in degrees to the left of east. Up and down are 180 degrees
# apart, like any other move and its reverse.
_BEARINGS: dict[Move, tuple[str, int]] = {
    (0, -1, 0): ("north", 90),
    (1, 0, 0): ("east", 0),
    (0, 1, 0): ("south", 270),
    (-1, 0, 0): ("west", 180),
    (0, 0, 1): ("up", 45),
    (0, 0, -1): ("down", 225),
}


class Walk(NamedTuple):
    """A walk that has not begun yet."""

    moves: Moves
    max_moves: int = MAX_MOVES
    chooser: Chooser | None = None


def walk_of(
    algorithm: Algorithm,
    maze: AnyMaze,
    heading: Heading,
    rng: SeededRandom,
    state: State,
) -> Walk:
    if isinstance(maze, Network):
        raise BadInputError("a network needs a planner: dijkstra, a-star, wave or dead-end-fill")
    if isinstance(algorithm, ByJunctions):
        chooser = algorithm.chooser(rng, state)
    elif isinstance(maze, Maze):
        if isinstance(algorithm, ByCells | ByMap):
            return Walk(algorithm.walk(maze, state))
        assert isinstance(algorithm, AlongWalls)
        return Walk(_along_walls(maze, algorithm, heading, state))
    elif isinstance(algorithm, AlongWalls) and algorithm.on_stairs:
        chooser = algorithm.on_stairs(rng, state, algorithm.hand)
    else:
        raise BadInputError("this algorithm works on one level only; try tremaux or wave")
    chooser.arrive(maze.start)
    cells = maze.width * maze.height * len(levels_of(maze))
    return Walk(_by_junctions(maze, chooser, heading), chooser.max_moves(cells), chooser)


def _along_walls(maze: Maze, algorithm: AlongWalls, heading: Heading, state: State) -> Moves:
    walker = algorithm.walker(maze.start, heading, algorithm.hand)
    sides = sides_of(maze)
    names = {side: side.name.lower() for side in Heading}
    while walker.verdict is None:
        walker.step(sides(walker.cell).__contains__)
        state.apply(walker.applied)
        state.cell = walker.cell
        state.counter = walker.counter
        state.heading = names[walker.heading]
        yield
    goal_is_inside = bool(maze.goals - {cell for cell, _ in maze.rim()})
    return GOAL_OFF_THE_WALL if walker.verdict is ENCLOSED and goal_is_inside else walker.verdict


def _by_junctions(maze: Maze | Tower, chooser: Chooser, heading: Heading) -> Moves:
    """Walk a chooser through the maze. Every cell is a place, even one in a corridor."""
    state = chooser.state
    moves_from = open_moves_from(maze)

    @lru_cache(maxsize=2**14)
    def ways_from(cell: Any, facing: Move) -> tuple[list[Way], dict[Any, Move]]:
        moves = {moved(cell, move): move for move in moves_from(cell)}
        return ways_of(cell, moves, facing), moves

    cell: Any = maze.start
    facing = (*heading.value, 0)
    while True:
        ways, moves = ways_from(cell, facing)
        way = chooser.leave_by(ways)
        if isinstance(way, Verdict):
            return way
        cell = way.to
        state.cell = cell
        facing = moves[cell]
        state.heading = name_of(facing)
        chooser.arrive(cell)
        yield


def moved(cell: Any, move: Move) -> Any:
    return tuple(map(add, cell, move))


def name_of(move: Move) -> str:
    return _BEARINGS[move][0]


def ways_of(cell: Any, moves: dict[Any, Move], facing: Move) -> list[Way]:
    """Return the ways out of a cell, for a chooser.

    `moves` maps each neighbouring cell to the move that leads there. `facing` is the last move
    made.
    """
    ahead = _BEARINGS[facing][1]
    return [
        Way(frozenset((cell, to)), to, BEHIND - (BEHIND + ahead - _BEARINGS[move][1]) % 360)
        for to, move in moves.items()
    ]


def open_moves_from(maze: Maze | Tower) -> Callable[[tuple[int, ...]], list[Move]]:
    """Return a fast function that lists the moves that can be made from a cell."""
    masks = open_moves(maze)
    codes = np.packbits(list(masks.values()), axis=0, bitorder="little").tobytes()
    by_code = [[move for n, move in enumerate(masks) if code >> n & 1] for code in range(64)]
    strides = 1, maze.width, maze.width * maze.height
    return lambda cell: by_code[codes[sum(map(mul, cell, strides))]]
