"""Ask for an emergency stop until it is confirmed, and notice when it does not hold the robot."""

import math
from collections.abc import Callable

from mazebot.robot.node_status import GuardStatus
from mazebot_ros.common import services
from mazebot_ros.view.remote import Remote

_ASK_EVERY = 0.2  # s
_ANSWER_WITHIN = 2.0  # s; the guard sends its status twice a second


class StopRequest:
    """The window's request for an emergency stop.

    It is repeated, because it may be lost. With no guard it pauses the solver, and a guard that
    starts or is found later is still asked.
    """

    def __init__(self, remote: Remote, wall: Callable[[], float]) -> None:
        self._remote = remote
        self._wall = wall
        self._guard = GuardStatus()
        self._guard_heard_at = -math.inf
        self._next_request = math.inf  # infinite while no stop is wanted
        self._unconfirmed_since = math.inf
        self._has_paused = False  # for this stop; with no guard, Space may then go on

    def hear_guard(self, guard: GuardStatus) -> None:
        self._guard = guard
        self._guard_heard_at = self._wall()

    def make(self) -> None:
        self._has_paused = False
        self._unconfirmed_since = min(self._unconfirmed_since, self._wall())
        self._remote.drop_waiting()  # a waiting release must not be sent after the stop
        self._send()

    def cancel(self) -> None:
        self._next_request = math.inf
        self._unconfirmed_since = math.inf

    def repeat(self, *, is_solver_paused: bool) -> None:
        """Ask again if the stop is not yet confirmed. Call it often."""
        if self._wall() < self._next_request:
            return
        has_guard = self._remote.has_guard()
        if has_guard and self._guard.is_emergency_stop:
            self.cancel()
        elif not has_guard and is_solver_paused:
            self._has_paused = True
            self._unconfirmed_since = math.inf
        else:
            self._send()

    def why_not_held(self) -> str:
        """Return why an emergency stop does not hold the robot, or an empty string."""
        now = self._wall()
        is_on = self._guard.is_emergency_stop
        if is_on and now - self._guard_heard_at < _ANSWER_WITHIN:
            return self._guard.not_held
        if is_on or now - self._unconfirmed_since > _ANSWER_WITHIN:
            return "no guard answers"
        return ""

    def _send(self) -> None:
        self._next_request = self._wall() + _ASK_EVERY
        if self._remote.has(services.ESTOP):
            self._remote.call(services.ESTOP)
        elif self._remote.has(services.PAUSE) and not self._has_paused:
            self._remote.call(services.PAUSE)
