"""The inside of a `Sandbox`: it calls the user's function, and answers with plain data."""

import sys
from contextlib import nullcontext
from typing import Any, NamedTuple

from mazebot.algorithms.user.function_to_call import CHOOSE, PLAN
from mazebot.algorithms.user.loading import UserCodeError, UserFile, UserFunction
from mazebot.algorithms.user.offered_ways import UserWay
from mazebot.algorithms.user.plain_values import as_plain
from mazebot.system.untrusted import Turns
from mazebot.system.worker_link import silenced

# The first word of each message that it sends
READY = "ready"
ASKS = "asks"  # then the cells whose neighbours a planner has asked for
ANSWER = "answer"  # then the answer, whether `return` was forgotten, and a count of random draws
FAULT = "fault"  # then the reason and the cause

_REPEATS_AT_ONCE = 1000


class Call(NamedTuple):
    """A call of the user's function. For a planner, the arguments are the start and the goals."""

    run: int
    function: int  # its number; a run may need several
    file: UserFile | None  # in the function's first call
    seed: int
    arguments: tuple[Any, ...]


def main() -> None:
    turns = Turns()
    sys.path[:] = turns.receive()
    run = None
    functions: dict[int, _Function] = {}
    turns.send(READY)
    with silenced():
        while True:
            call = turns.receive()
            if call.run != run:
                run = call.run
                functions.clear()
            if call.file:
                functions[call.function] = _Function(UserFunction(call.file, call.seed))
            turns.send(functions[call.function].reply_to(call.arguments, turns))


class _Function:
    """A user's function, and a count of the calls in which it has drawn random numbers."""

    def __init__(self, function: UserFunction) -> None:
        self._function = function
        self._draws = 0

    def reply_to(self, arguments: tuple[Any, ...], turns: Turns) -> tuple[object, ...]:
        function = self._function
        kind = function.file.function
        ways = list(arguments[1]) if kind == CHOOSE else []
        state_before = function.random_state
        try:
            answer = function(UserMaze(turns, *arguments)) if kind == PLAN else function(*arguments)
            # A generator's code runs only now. A way has none, and `running` takes time.
            with nullcontext() if isinstance(answer, UserWay) else function.running():
                plain = as_plain(answer, ways, depth=0 if kind == CHOOSE else 2)
        except UserCodeError as error:
            return FAULT, error.verdict.reason, error.verdict.cause.value
        self._draws += function.random_state != state_before
        return ANSWER, plain, function.forgot_to_return, self._draws


class UserMaze:
    """A maze as a planner sees it. The neighbours of each cell come from the other process."""

    def __init__(self, turns: Turns, start: object, goals: tuple[object, ...]) -> None:
        self.start = start
        self.goals = goals
        self.neighbors = self.neighbours
        self._turns = turns
        self._known: dict[object, list[Any]] = {}
        self._untold: list[object] = []  # repeats only count towards a limit, and can wait

    def neighbours(self, cell: object) -> list[Any]:
        plain = as_plain(cell, depth=1)
        self._untold.append(plain)
        if plain not in self._known or len(self._untold) >= _REPEATS_AT_ONCE:
            self._turns.send((ASKS, self._untold))
            self._untold = []
            reply = self._turns.receive()
            if isinstance(reply, Exception):
                raise reply
            self._known[plain] = reply
        return list(self._known[plain])
