"""Hints: what an algorithm would do in the player's place, and why.

Each hint comes from running the solver's own code.
"""

from functools import partial
from typing import Any, NamedTuple

from mazebot.algorithms.compass import Compass
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.engine.walking import name_of, ways_of
from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.pledge import Pledge
from mazebot.algorithms.registry import AlongWalls, ByJunctions
from mazebot.algorithms.tremaux import Tremaux
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Maze, Turn
from mazebot.play.algorithms import GAME_ALGORITHMS
from mazebot.play.runner import Runner

_MOST_TURNS = 8  # after this many turns on the spot, every side must be closed


class Hint(NamedTuple):
    """The move that an algorithm would make next, if there is one, and its reason."""

    move: Move | None
    why: str

    def __str__(self) -> str:
        return (
            f"Go {name_of(self.move)}. {_sentence(self.why)}" if self.move else _sentence(self.why)
        )


_STUCK = Hint(None, "the algorithm has no move from here; start again, and follow its rules")


def hint_for(runner: Runner, name: str, seed: int) -> Hint:
    algorithm = GAME_ALGORITHMS[name]
    if isinstance(algorithm, AlongWalls):
        return _along_walls(runner, algorithm)
    if isinstance(algorithm, ByJunctions):
        return _by_junctions(runner, algorithm, seed)
    return _by_plan(runner, name)


def _along_walls(runner: Runner, algorithm: AlongWalls) -> Hint:
    maze = runner.maze
    kind = algorithm.walker
    assert isinstance(maze, Maze)
    walker = kind(runner.cell, runner.heading, runner.hand if kind is Pledge else algorithm.hand)
    walker.counter = runner.counter
    if kind in (Pledge, Compass):
        assert isinstance(walker, Pledge)
        walker.following = not walker.may_let_go()
    else:
        walker.following = all(
            test(runner, maze, walker.hand) for test in (_has_met_a_wall, _has_just_passed_a_wall)
        )
    rules = []
    if walker.hand is not algorithm.hand:
        hand = walker.hand.name.lower()
        rules.append(f"you have turned past zero, so until you are back there use your {hand} hand")
    for _ in range(_MOST_TURNS):
        walker.step(partial(maze.is_open, walker.cell))
        rules.append(walker.applied.words)
        if walker.cell != runner.cell:
            return Hint(runner.ways()[walker.cell], "; then ".join(dict.fromkeys(rules)))
    return _STUCK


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


def _by_junctions(runner: Runner, algorithm: ByJunctions, seed: int) -> Hint:
    """Return the hint of an algorithm that chooses at junctions.

    A new chooser is told only about the cells next to this one, because it looks at no others.
    """
    moves = runner.ways()
    ways = ways_of(runner.cell, moves, runner.last_move)
    chooser = algorithm.chooser(SeededRandom(seed + runner.moves), State())
    along_string = reversed(runner.string)
    here = next(along_string)
    towards_start = next(along_string, None)
    visited: list[Any] = [to for to in moves if to in runner.visited and to != towards_start]
    for place in (*visited, *filter(None, [towards_start]), here):
        chooser.arrive(place)
    if runner.came_from is not None:
        chooser.resume_from(frozenset((runner.came_from, here)))
    if isinstance(chooser, Tremaux):
        chooser.marks |= {w.passage: n for w in ways if (n := runner.marks.get(w.passage))}  # type: ignore[call-overload]
    way = chooser.leave_by(ways)
    if isinstance(way, Verdict) or (chooser.state.turbo and towards_start is None):
        return _STUCK
    return Hint(moves[way.to], chooser.state.rule)


def _by_plan(runner: Runner, algorithm: str) -> Hint:
    plan = solve(runner.maze, algorithm, start=runner.cell)
    if not plan.length:
        return Hint(None, plan.reason)
    why = {
        "dead-end-fill": "every other way ends in a dead end, and gets filled",
        "wave": f"the wave's numbers fall that way, from {plan.length} to {plan.length - 1}",
    }.get(algorithm, f"it has the lowest number; the rest costs {plan.cost:g}")
    return Hint(runner.ways()[plan.route[1]], why)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
