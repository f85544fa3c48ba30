"""Small mazes that each catch one common mistake. `mazebot bench cases` runs them."""

from enum import Flag, auto
from typing import NamedTuple

from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.user.function_to_call import DRIVE, PLAN
from mazebot.briefing.run_options import MOUSE, NODE
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.score import Score
from mazebot.maze.cells.grid import Maze

CASES_NAME = "cases"


class EntryKind(Flag):
    """What kind of algorithm an entry is. Each kind has its own cases."""

    WALKER = auto()  # chooses a way at each place
    PLANNER = auto()  # sees the whole maze
    CONTROLLER = auto()  # commands the wheels itself
    MOUSE = auto()  # a program for mms

    @classmethod
    def of(cls, answer: str) -> "EntryKind":
        """Return the kind of an entry that is a `choose`, a `plan`, and so on."""
        kinds = {PLAN: cls.PLANNER, DRIVE: cls.CONTROLLER, NODE.name: cls.CONTROLLER}
        return cls.MOUSE if answer == MOUSE.name else kinds.get(answer, cls.WALKER)


class Case(NamedTuple):
    """The kinds of entry that a maze tests, and the mistake that a failure there points to."""

    kinds: EntryKind
    mistake: str
    has_exit: bool = True
    faults: tuple[Cause, ...] = ()  # the errors that a program with this mistake may raise
    ends_in_loop: bool = False  # whether a program with this mistake goes round and round

    def fits(self, score: Score, *, may_have_looped: bool) -> bool:
        """Whether a failed run looks as this case's mistake would make it look."""
        if score.outcome is Outcome.FAULT and score.cause is not Cause.FALSE_NO_EXIT:
            return score.cause in self.faults
        if score.cause is Cause.OUT_OF_TIME:  # it may only be slow
            return may_have_looped
        return may_have_looped or not self.ends_in_loop


_DRIVERS = EntryKind.WALKER | EntryKind.CONTROLLER
_LETS_GO_EARLY = (
    "it leaves the wall whenever it faces its first direction, "
    "and does not wait until its count of turns is zero"
)

# Each case needs the skills that the earlier ones test, so only the first failure shows a mistake.
CASES = {
    "case-dead-end": Case(
        _DRIVERS, "it does not turn back from a dead end", faults=(Cause.NOTHING_TO_PICK,)
    ),
    "case-backtrack": Case(
        _DRIVERS,
        "it does not go all the way back to a junction with a way that it has not tried",
        faults=(Cause.NOTHING_TO_PICK,),
    ),
    "case-island": Case(
        _DRIVERS, "it keeps a hand on one wall, even if that is an island", ends_in_loop=True
    ),
    "case-g": Case(_DRIVERS, _LETS_GO_EARLY, ends_in_loop=True),
    "case-mirrored-g": Case(_DRIVERS, _LETS_GO_EARLY, ends_in_loop=True),
    "case-goal-inside": Case(
        EntryKind.WALKER, "it keeps to the outer wall, and the goal is inside"
    ),
    "case-detour": Case(
        EntryKind.PLANNER, "it takes the first route that it finds, or its estimate is too high"
    ),
    "case-terrain": Case(EntryKind.PLANNER, "it counts the moves, and not what they cost"),
    "case-three-goals": Case(EntryKind.PLANNER, "it heads for one goal, and not for the nearest"),
    "case-long-way": Case(
        EntryKind.PLANNER,
        "it calls itself once for each cell, and Python allows only 1000 calls inside each other",
        faults=(Cause.RECURSED_TOO_DEEP,),
    ),
    "case-no-exit": Case(
        EntryKind.WALKER | EntryKind.PLANNER,
        "it returns None too soon, or not at all; do so when there is nothing left to try",
        has_exit=False,
        faults=(Cause.NOTHING_TO_PICK, Cause.MISSING_KEY),
    ),
}


def cases_for(kind: EntryKind) -> list[str]:
    return [name for name, case in CASES.items() if kind in case.kinds]


def has_searched_enough(maze: Maze, solution: Solution) -> bool:
    """Whether a user's code has seen enough to know that there is no exit.

    A planner must have asked about every cell that it can reach. A walker must have been all along
    the outer wall.
    """
    if solution.asked is not None:
        return solution.asked >= len(set(maze.reachable()))
    return {cell for cell, _ in maze.rim()} <= set(solution.walk)
