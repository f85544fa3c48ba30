"""Notice a walk that has settled into a loop."""

from collections.abc import Sequence
from typing import Any

from mazebot.core.outcome import Cause, Outcome, Verdict

_FIRST_CHECK = 256  # moves; each later check comes after twice as many
_LEAST_LAPS = 20


class LoopWatch:
    """Watches a user's algorithm for an endless loop.

    That cannot be proved, because the algorithm's memory is unknown. A loop counts as endless once
    it fills the last three quarters of a long walk, and no random number was drawn in that time.
    """

    def __init__(self) -> None:
        self._next_check = _FIRST_CHECK
        self._dice: list[object] = []  # at each check

    def is_looping(self, walk: Sequence[Any], dice: object) -> bool:
        """Call it after each move. `dice` changes whenever the algorithm draws a random number."""
        if len(walk) < self._next_check:
            return False
        self._next_check *= 2
        self._dice.append(dice)
        if len(self._dice) < 3:
            return False
        dice_at_a_quarter = self._dice[-3]
        return dice == dice_at_a_quarter and bool(last_loop(walk))


def last_loop(walk: Sequence[Any]) -> Sequence[Any]:
    """Return the shortest loop that the last three quarters of the walk repeat, or no cells."""
    tail = walk[len(walk) // 4 :]
    for length in range(1, len(tail) // _LEAST_LAPS + 1):
        if tail[length] == tail[0] and _repeats(tail, length):
            return tail[-length - 1 :]
    return ()


def _repeats(cells: Sequence[Any], length: int) -> bool:
    return all(cells[n] == cells[n + length] for n in range(len(cells) - length))


def out_of_moves(moves: int, loop: Sequence[Any]) -> Verdict:
    """Return the verdict on a walk that was stopped. `loop` is empty if it repeated none."""
    limit = f"it reached the limit of {moves} moves"
    if not loop:
        return Verdict(Outcome.GAVE_UP, Cause.OUT_OF_MOVES, limit)
    looping = f"it repeats a loop of {len(loop) - 1} moves"
    return Verdict(Outcome.GAVE_UP, Cause.LOOPING, f"{looping}, over and over, until {limit}")
