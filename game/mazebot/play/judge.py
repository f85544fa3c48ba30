"""The judge: what an algorithm would do in the player's place.

It sets the algorithm's own code down where the player stands, and watches its next move. The hints
of free play and the lessons of the campaign both ask it.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from mazebot.algorithms.engine.algorithm import Algorithm, AlongWalls, ByJunctions, Planner
from mazebot.algorithms.engine.chooser import Trail, Way
from mazebot.algorithms.engine.grid_walk import ways_of
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.on_grid import solve
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import Move, cost_of
from mazebot.maze.cells.grid import Maze, Turn
from mazebot.play.runner import Runner

T = TypeVar("T")

_MOST_TURNS = 8  # after this many turns on the spot, every side must be closed


class RightMove(NamedTuple):
    """A move that an algorithm could make next."""

    move: Move
    why: str  # in words, for the player
    rule: Rule | None = None  # the first one that it applied; a planner applies none as it walks
    turn: float = 0  # degrees to the left; along a wall, every turn on the spot is added up


def right_moves(algorithm: Algorithm, runner: Runner, seed: int = 0) -> Iterator[RightMove]:
    """Yield the move that the algorithm would make, and then any that are just as right.

    There is none if the algorithm has no move from here.
    """
    match algorithm:
        case AlongWalls():
            return _along_walls(algorithm, runner)
        case ByJunctions():
            return _by_junctions(algorithm, runner, seed)
        case Planner():
            return _by_route(algorithm, runner)
    raise ValueError(f"{algorithm.name} gives no hints")


def _along_walls(algorithm: AlongWalls, runner: Runner) -> Iterator[RightMove]:
    maze = runner.maze
    assert isinstance(maze, Maze)
    hand = runner.hand if algorithm.has_counter else algorithm.hand
    walker = algorithm.walker(runner.cell, runner.heading, hand)
    walker.resume(runner.counter, _is_along_a_wall(runner, maze, hand))
    rules: list[Rule] = []
    reasons = []
    if hand is not algorithm.hand:
        side = hand.name.lower()
        reasons.append(
            f"you have turned past zero, so until you are back there use your {side} hand"
        )
    for _ in range(_MOST_TURNS):
        walker.step(partial(maze.is_open, walker.cell))
        if walker.applied not in rules:
            rules.append(walker.applied)
            reasons.append(walker.applied.words)
        if walker.cell != runner.cell:
            move = runner.ways()[walker.cell]
            turn = 90 * (runner.counter - walker.counter)
            yield RightMove(move, "; then ".join(reasons), rules[0], turn)
            return


def where_the_hand_is(runner: Runner, hand: Turn) -> complex | None:
    """Return the offset, in cells, of the wall or the corner that this hand touches, if any."""
    maze = runner.maze
    assert isinstance(maze, Maze)
    side = runner.heading.turned(hand)
    if not maze.is_open(runner.cell, side):
        return side.direction / 2
    if runner.moves and _has_just_passed_a_wall(runner, maze, hand):
        return (side.direction - runner.heading.direction) / 2
    return None


def _is_along_a_wall(runner: Runner, maze: Maze, hand: Turn) -> bool:
    return _has_met_a_wall(runner, maze, hand) and _has_just_passed_a_wall(runner, maze, hand)


def _has_met_a_wall(runner: Runner, maze: Maze, hand: Turn) -> bool:
    """Return False while the runner still goes straight from the start, with no wall to follow."""
    cell = maze.start
    for _ in range(runner.moves):
        if cell not in maze or not maze.is_open(cell, runner.bearing.turned(hand)):
            return True
        cell = runner.bearing.step_from(cell)
    return cell != runner.cell


def _has_just_passed_a_wall(runner: Runner, maze: Maze, hand: Turn) -> bool:
    side = runner.heading.turned(hand)
    beside = side.step_from(runner.came_from)
    return not (maze.is_open(runner.came_from, side) and maze.is_open(beside, runner.heading))


class _WatchedRandom(SeededRandom):
    """A random number generator that remembers what it was asked to pick from."""

    options: Sequence[Any] = ()

    def pick(self, options: Sequence[T]) -> T:
        self.options = options
        return super().pick(options)


def _by_junctions(algorithm: ByJunctions, runner: Runner, seed: int) -> Iterator[RightMove]:
    """Where the algorithm picks a way at random, each way that it could have picked is right."""
    moves = runner.ways()
    rng = _WatchedRandom(seed + runner.moves)
    state = State()
    chooser = algorithm.chooser(rng, state)
    came_by = None if runner.came_from is None else frozenset((runner.came_from, runner.cell))
    chooser.resume(Trail(came_by, runner.marks, runner.visited, runner.string))
    chosen = chooser.leave_by(ways_of(runner.cell, moves.values(), runner.last_move))
    if isinstance(chosen, Verdict):
        return
    others: list[Way] = [way for way in rng.options if way != chosen]
    for way in (chosen, *others):
        yield RightMove(moves[way.to], state.rule, state.applied, way.turn)


def _by_route(planner: Planner, runner: Runner) -> Iterator[RightMove]:
    """The first move of the planner's route is right, and so is that of any route as good."""
    maze = runner.maze
    here = runner.cell
    best = solve(maze, planner, start=here)
    if not best.length:
        return
    why = planner.reason.format(moves=best.length, moves_left=best.length - 1, cost=best.cost)
    moves = runner.ways()
    yield RightMove(moves.pop(best.route[1]), why)

    def score(route: list[Any]) -> float:
        return cost_of(maze, route, diagonal=False) if planner.counts_costs else len(route)

    for cell, move in moves.items():
        rest = solve(maze, planner, start=cell).route
        if rest and math.isclose(score([here, *rest]), score(best.route)):
            yield RightMove(move, why)
