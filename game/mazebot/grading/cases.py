"""Small mazes that each catch one common mistake. `mazebot bench cases` runs them."""

from enum import Flag, auto
from typing import NamedTuple

from mazebot.algorithms.engine.state import Solution
from mazebot.core.outcome import Outcome, Verdict
from mazebot.maze.cells.grid import Maze

CASES_NAME = "cases"


class Entrant(Flag):
    """A kind of algorithm, which has its own cases."""

    WALKER = auto()
    PLANNER = auto()
    CONTROLLER = auto()
    MOUSE = auto()


class Case(NamedTuple):
    """The kinds of algorithm that a maze tests, and the mistake that a failure there points to."""

    entrants: Entrant
    mistake: str
    has_exit: bool = True
    errors: tuple[str, ...] = ()  # the exceptions that this mistake raises
    is_a_loop: bool = False  # that the mistake ends in

    def mistake_in(self, verdict: Verdict, *, has_begun: bool, may_have_looped: bool) -> str:
        """Return the mistake, if a failed run looks as that mistake would make it look."""
        if verdict.outcome is Outcome.FAULT and not verdict.reason.startswith("false no_exit"):
            fits = any(name in verdict.reason for name in self.errors)
        else:
            fits = may_have_looped or not self.is_a_loop
        return self.mistake if fits and has_begun else ""


_DRIVERS = Entrant.WALKER | Entrant.CONTROLLER
_NONE_LEFT = ("IndexError", "ValueError", "StopIteration")  # as from the first of no ways
_LETS_GO_EARLY = "it lets go of the wall when it faces its first direction, not at a count of zero"

# Each needs what those before it have tested, so only the first failure points to a mistake.
CASES = {
    "case-dead-end": Case(_DRIVERS, "it does not turn back from a dead end", errors=_NONE_LEFT),
    "case-backtrack": Case(
        _DRIVERS,
        "it does not go all the way back to a junction with a way that it has not tried",
        errors=_NONE_LEFT,
    ),
    "case-island": Case(
        _DRIVERS, "it keeps a hand on one wall, even if that is an island", is_a_loop=True
    ),
    "case-g": Case(_DRIVERS, _LETS_GO_EARLY, is_a_loop=True),
    "case-mirrored-g": Case(_DRIVERS, _LETS_GO_EARLY, is_a_loop=True),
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


def has_searched_enough(maze: Maze, solution: Solution) -> bool:
    """Whether a user's code can know that there is no exit, by every cell or by the outer wall."""
    if solution.asked is not None:
        return solution.asked >= len(set(maze.reachable()))
    return {cell for cell, _ in maze.rim()} <= set(solution.walk)
