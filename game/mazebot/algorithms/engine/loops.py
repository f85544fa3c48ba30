"""Notice a walk that has settled into a loop."""

from collections.abc import Sequence
from typing import Any

from mazebot.core.outcome import Cause, Outcome, Verdict

_FIRST_CHECK, _LEAST_LAPS = 1024, 20  # moves, and laps


class LoopWatch:
    """A watch on the walk of an algorithm whose memory is unknown, so that no proof is possible.

    It takes a loop for endless once that has filled the last three quarters of a long walk, in
    which nothing was left to chance.
    """

    def __init__(self) -> None:
        self._next_check = _FIRST_CHECK // 4
        self._dice: list[object] = []  # at each check

    def is_looping(self, walk: Sequence[Any], dice: object) -> bool:
        """Call it after each move. `dice` changes whenever the algorithm draws a random number."""
        if len(walk) < self._next_check:
            return False
        self._next_check *= 2
        self._dice.append(dice)
        return self._dice[-3:-2] == [dice] and bool(last_loop(walk))


def last_loop(walk: Sequence[Any]) -> Sequence[Any]:
    """Return the shortest loop that the last three quarters of the walk repeat, or no cells."""
    tail = walk[len(walk) // 4 :]
    for length in range(1, len(tail) // _LEAST_LAPS + 1):
        if tail[length] == tail[0] and all(
            tail[n] == tail[n + length] for n in range(len(tail) - length)
        ):
            return tail[-length - 1 :]
    return ()


def out_of_moves(moves: int, loop: Sequence[Any]) -> Verdict:
    limit = f"it reached the limit of {moves} moves"
    if not loop:
        return Verdict(Outcome.GAVE_UP, Cause.OUT_OF_MOVES, limit)
    cause = f"it repeats a loop of {len(loop) - 1} moves"
    return Verdict(Outcome.GAVE_UP, Cause.LOOPING, f"{cause}, over and over, until {limit}")
