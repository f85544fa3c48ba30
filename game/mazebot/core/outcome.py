"""The ways in which a run can end, on the grid and on the robot."""

from enum import Enum
from typing import NamedTuple

OPEN_AIR = 1.2  # m; by default, a robot looks for the outside this far from every wall


class Outcome(str, Enum):
    """How a run ended: solved, shown to have no exit, given up, or stopped by a fault."""

    SOLVED = "solved"
    NO_EXIT = "no_exit"
    GAVE_UP = "gave_up"
    FAULT = "fault"

    def __str__(self) -> str:
        return self.value


class Cause(str, Enum):
    """Why a run ended. Code branches on this, and never on the words of the reason."""

    # solved
    REACHED_GOAL = "reached_goal"
    LEFT_BOUNDS = "left_bounds"
    OUTSIDE = "outside"
    LEFT_BY_ENTRANCE = "left_by_entrance"
    PLAYER_DROVE = "player_drove"

    # no_exit
    SEARCHED_EVERYWHERE = "searched_everywhere"
    ENCLOSED = "enclosed"
    NO_ROUTE = "no_route"
    BACK_AT_ENTRANCE = "back_at_entrance"
    PROGRAM_SAYS_SO = "program_says_so"

    # gave_up
    OUT_OF_TIME = "out_of_time"
    OUT_OF_MOVES = "out_of_moves"
    TOO_FAR = "too_far"
    TOO_LARGE = "too_large"
    LOOPING = "looping"
    GOAL_NOT_FOUND = "goal_not_found"
    NEVER_INSIDE = "never_inside"
    NO_PROOF = "no_proof"
    POSITION_UNSURE = "position_unsure"
    NOT_LOCATED = "not_located"
    BLOCKED = "blocked"
    AGAINST_A_WALL = "against_a_wall"
    INTERRUPTED = "interrupted"
    NOT_JUDGED = "not_judged"

    # fault
    FALSE_SOLVED = "false_solved"
    FALSE_NO_EXIT = "false_no_exit"
    PROGRAM_ERROR = "program_error"
    MISSING_MODULE = "missing_module"
    NOTHING_TO_PICK = "nothing_to_pick"  # IndexError, ValueError or StopIteration
    MISSING_KEY = "missing_key"
    RECURSED_TOO_DEEP = "recursed_too_deep"
    PROGRAM_HUNG = "program_hung"
    PROGRAM_ENDED = "program_ended"
    OUT_OF_MEMORY = "out_of_memory"
    STUCK = "stuck"
    WRONG_MOUNT = "wrong_mount"
    SENSOR_FAILED = "sensor_failed"
    LOST = "lost"
    SIMULATOR_FAILED = "simulator_failed"
    BAD_INPUT = "bad_input"
    NOT_MARKED = "not_marked"

    # Any outcome that comes from a stored file or another program, and names no cause
    UNSTATED = "unstated"

    def __str__(self) -> str:
        return self.value


class Verdict(NamedTuple):
    """How a run ended, its cause for code, and its reason in words for the user."""

    outcome: Outcome
    cause: Cause
    reason: str
