"""Notice that a user's program sends no commands."""

import time
from collections.abc import Callable

from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.system.heartbeat import hung

_TO_START = 10.0  # s that a program may take to load, at least


class CommandWatch:
    """A watch on the topic of the commands, which may be silent for `patience` seconds."""

    def __init__(
        self,
        topic: str,
        patience: float,
        explain: Callable[[], str],
        wall: Callable[[], float] = time.monotonic,
    ) -> None:
        """`explain` gives the likely reason why no command has ever come."""
        self._topic = topic
        self._patience = patience
        self._explain = explain
        self._wall = wall
        self._since: float | None = None
        self._has_heard = False

    def hear(self) -> None:
        self._since = self._wall()
        self._has_heard = True

    def verdict(self) -> Verdict | None:
        """Return a fault if the silence has lasted too long. It is timed from the first call."""
        if self._since is None:
            self._since = self._wall()
        allowed = self._patience if self._has_heard else max(self._patience, _TO_START)
        if self._wall() - self._since < allowed:
            return None
        if self._has_heard:
            return hung(f"nothing on {self._topic} for {allowed:g} s")
        reason = f"it never published on {self._topic} in {allowed:g} s; {self._explain()}"
        return Verdict(Outcome.FAULT, Cause.PROGRAM_HUNG, reason)
