"""Small mazes that each catch one common mistake. `mazebot bench cases` runs them."""

from enum import Flag, auto
from typing import NamedTuple

from mazebot.maze.grid import Maze
from mazebot.outcome import Outcome
from mazebot.solvers.state import Solution

CASES_NAME = "cases"


class Entrant(Flag):
    """A kind of algorithm, which has its own cases."""

    WALKER = auto()
    PLANNER = auto()
    CONTROLLER = auto()


class Case(NamedTuple):
    """The kinds of algorithm that a maze tests, and the mistake that a failure there points to."""

    entrants: Entrant
    mistake: str
    has_exit: bool = True
    errors: tuple[str, ...] = ()  # the exceptions that this mistake raises


_DRIVERS = Entrant.WALKER | Entrant.CONTROLLER
_NONE_LEFT = ("IndexError", "ValueError", "StopIteration")  # as from the first of no ways
_LETS_GO_EARLY = "it lets go of the wall when it faces its first direction, not at a count of zero"

CASES = {
    "case-dead-end": Case(_DRIVERS, "it does not turn back from a dead end", errors=_NONE_LEFT),
    "case-backtrack": Case(
        _DRIVERS,
        "it does not go all the way back to a junction with a way that it has not tried",
        errors=_NONE_LEFT,
    ),
    "case-island": Case(_DRIVERS, "it keeps a hand on one wall, even if that is an island"),
    "case-g": Case(_DRIVERS, _LETS_GO_EARLY),
    "case-mirrored-g": Case(_DRIVERS, _LETS_GO_EARLY),
    "case-goal-inside": Case(Entrant.WALKER, "it keeps to the outer wall, and the goal is inside"),
    "case-detour": Case(
        Entrant.PLANNER, "it takes the first route that it finds, or its estimate is too high"
    ),
    "case-terrain": Case(Entrant.PLANNER, "it counts the moves, and not what they cost"),
    "case-three-goals": Case(Entrant.PLANNER, "it heads for one goal, and not for the nearest"),
    "case-long-way": Case(
        Entrant.PLANNER,
        "it recurses for each cell, and Python stops at 1000",
        errors=("RecursionError",),
    ),
    "case-no-exit": Case(
        Entrant.WALKER | Entrant.PLANNER,
        "it does not return None just when there is nothing left to try",
        has_exit=False,
        errors=(*_NONE_LEFT, "KeyError"),
    ),
}


def cases_for(entrant: Entrant) -> list[str]:
    return [name for name, case in CASES.items() if entrant in case.entrants]


def has_shown_no_exit(maze: Maze, solution: Solution, *, is_planner: bool) -> bool:
    """Whether it said so after enough of a search: of every cell, or along the outer wall."""
    if solution.outcome is not Outcome.NO_EXIT:
        return False
    if is_planner:
        return solution.asked is None or solution.asked >= len(set(maze.reachable()))
    return {cell for cell, _ in maze.rim()} <= set(solution.walk)
