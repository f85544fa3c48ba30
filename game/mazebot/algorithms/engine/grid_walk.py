"""Walk an algorithm through a grid maze, showing it only what it could see from inside."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import cache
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

_NAMES: dict[Move, str] = {
    (0, -1, 0): "north",
    (1, 0, 0): "east",
    (0, 1, 0): "south",
    (-1, 0, 0): "west",
    (0, 0, 1): "up",
    (0, 0, -1): "down",
}
# In degrees to the left of east. Up and down are 180 degrees apart, like any move and its reverse.
_BEARINGS = {"east": 0, "up": 45, "north": 90, "west": 180, "down": 225, "south": 270}


def _turn_between(before: Move, after: Move) -> int:
    """Return the turn from one move to the next, in degrees to the left: over -180, up to 180."""
    turn = (_BEARINGS[_NAMES[after]] - _BEARINGS[_NAMES[before]]) % 360
    return turn - 360 if turn > BEHIND else turn


_TURNS = {before: {after: _turn_between(before, after) for after in _NAMES} for before in _NAMES}


class Walk(NamedTuple):
    """A walk that has not begun yet."""

    moves: Moves
    max_moves: int = MAX_MOVES
    chooser: Chooser | None = None


def walk_of(
    algorithm: Algorithm, maze: AnyMaze, heading: Heading, rng: SeededRandom, state: State
) -> Walk:
    """Set an algorithm down at the maze's start, or raise `BadInputError` if it cannot walk it."""
    match algorithm, maze:
        case _, Network():
            raise BadInputError(
                "a network needs a planner: dijkstra, a-star, wave or dead-end-fill"
            )
        case AlongWalls() as along_walls, Maze() as floor:
            return Walk(_along_walls(floor, along_walls, heading, state))
        case ((ByCells(walk=walk) | ByMap(walk=walk)), Maze() as floor):
            return Walk(walk(floor, state))
        case ByJunctions(chooser=chooser), (Maze() | Tower()) as grid:
            return _walk_by(chooser(rng, state), grid, heading)
        case AlongWalls(on_stairs=on_stairs), Tower() as tower if on_stairs:
            return _walk_by(on_stairs(rng, state, algorithm.hand), tower, heading)
    raise BadInputError("this algorithm works on one level only; try tremaux or wave")


def _walk_by(chooser: Chooser, maze: Maze | Tower, heading: Heading) -> Walk:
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
    cell: Any = maze.start
    facing = (*heading.value, 0)
    while True:
        moves = moves_from(cell)
        ways = ways_of(cell, moves, facing)
        if chooser.is_told_goal:
            ways = towards(maze.goals, cell, ways)
        way = chooser.leave_by(ways)
        if isinstance(way, Verdict):
            return way
        cell = way.to
        facing = moves[ways.index(way)]
        state.cell = cell
        state.heading = name_of(facing)
        chooser.arrive(cell)
        yield


def moved(cell: Any, move: Move) -> Any:
    """Return the cell that a move leads to. Only a tower's cells have a third part, the level."""
    if len(cell) == 2:
        return cell[0] + move[0], cell[1] + move[1]
    return cell[0] + move[0], cell[1] + move[1], cell[2] + move[2]


def name_of(move: Move) -> str:
    return _NAMES[move]


def ways_of(cell: Any, moves: Iterable[Move], facing: Move) -> list[Way]:
    """Return a way for each of these moves from a cell. `facing` is the last move."""
    turns = _TURNS[facing]
    ways = []
    for move in moves:
        to = moved(cell, move)
        ways.append(Way(frozenset((cell, to)), to, turns[move]))
    return ways


def towards(goals: Collection[Any], cell: Any, ways: list[Way]) -> list[Way]:
    """Return the ways, each with its angle to the straight line to the nearest goal."""
    if not goals or cell in goals:
        return ways
    goal = min(goals, key=lambda goal: (math.dist(cell, goal), goal))
    distance = math.dist(cell, goal)
    told = []
    for passage, to, turn, _ in ways:
        assert isinstance(to, tuple)
        parts = zip(cell, to, goal, strict=True)
        nearer = sum((there - here) * (end - here) for here, there, end in parts)
        told.append(Way(passage, to, turn, math.degrees(math.acos(nearer / distance))))
    return told


def open_moves_from(maze: Maze | Tower) -> Callable[[tuple[int, ...]], list[Move]]:
    """Return a fast function that lists the moves that can be made from a cell."""
    masks = open_moves(maze)
    # Each cell's code has one bit for each kind of move, which is set if that move is open.
    codes = np.packbits(list(masks.values()), axis=0, bitorder="little").tobytes()
    by_code = _moves_by_code(tuple(masks))
    width = maze.width
    height = maze.height

    def moves_from(cell: tuple[int, ...]) -> list[Move]:
        level = cell[2] if len(cell) == 3 else 0
        return by_code[codes[cell[0] + width * (cell[1] + height * level)]]

    return moves_from


@cache
def _moves_by_code(moves: tuple[Move, ...]) -> list[list[Move]]:
    return [[move for n, move in enumerate(moves) if code >> n & 1] for code in range(64)]
