"""Notice where a user's node has fallen into one of a real TurtleBot's traps."""

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace

import numpy as np

from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Scan
from mazebot.sim.firmware import truncated

_NEARLY_TOO_NEAR = 0.03  # m beyond the lidar's least range
_ALIKE = 0.01  # m/s and rad/s
_TURNS = 4  # of the lidar, before a node's command counts as its answer to a scan

ZEROS = (
    "this lidar gives 0 for a beam with no return, and the node takes that for a near wall; "
    "leave out the ranges below range_min"
)


class WheelLimit:
    """A count of the commands that ask more of a wheel than its motor takes."""

    def __init__(self, robot: Profile) -> None:
        self.ignored = 0
        self._robot = robot
        self._commands = 0
        self._fastest = STOP

    def hear(self, command: Command) -> None:
        self._commands += 1
        if is_over_the_limit(command, self._robot):
            self.ignored += 1
            self._fastest = max(self._fastest, command, key=self._robot.fastest_wheel)

    def __str__(self) -> str:
        speed, turn_rate = self._fastest
        return (
            f"{self.ignored} of its {self._commands} commands were over the wheels' limit of "
            f"{self._robot.wheel_cutoff:.4g} m/s, and a motor ignores those: {speed:.3g} m/s at "
            f"{turn_rate:.3g} rad/s asks {self._robot.fastest_wheel(self._fastest):.3g} of a wheel"
        )


def is_over_the_limit(command: Command, robot: Profile) -> bool:
    if not all(map(math.isfinite, command)):
        return False
    return robot.fastest_wheel(truncated(command, robot)) > robot.wheel_cutoff


class ZeroTest:
    """An experiment after a failed run: does the node take a range of 0 for a near wall?

    The robot stands still, and the node is sent a scan of its run again and again. The zeros in it
    are replaced by other values in turn. A node that leaves them out answers as it does to a beam
    that is far or infinite.
    """

    def __init__(self) -> None:
        self.command = STOP  # the node's latest
        self.is_positive = False
        self._last: Scan | None = None
        self._emptiest: Scan | None = None

    def keep(self, scan: Scan) -> None:
        """Take a scan of the run. It is of use if it has zeros, and none means "too near"."""
        nearest = scan.ranges[scan.ranges > 0].min(initial=math.inf)
        if _zeros_in(scan) and nearest > scan.range_min + _NEARLY_TOO_NEAR:
            self._last = scan
            self._emptiest = max(self._emptiest or scan, scan, key=_zeros_in)

    def scans(self) -> Iterator[Scan]:
        """Yield the scans to send, one for each turn of the lidar."""
        for scan in filter(None, (self._last, self._emptiest)):
            if not self.is_positive:
                self.is_positive = yield from self._is_fooled_by(scan)

    def _is_fooled_by(self, scan: Scan) -> Generator[Scan, None, bool]:
        def answer_with(stand_in: float, turns: int = _TURNS) -> Generator[Scan, None, Command]:
            ranges = np.where(scan.ranges == 0, stand_in, scan.ranges)
            yield from [replace(scan, ranges=ranges)] * turns
            return self.command

        usual = yield from answer_with(0)
        to_far = yield from answer_with(0.99 * scan.range_max)
        if _is_alike(usual, to_far) or not _is_alike(usual, (yield from answer_with(0))):
            return False
        for _ in range(2 * _TURNS):  # a node with a rhythm of its own would now go on
            if not _is_alike(usual, (yield from answer_with(0, turns=1))):
                return False
        to_infinite = yield from answer_with(math.inf)
        to_near = yield from answer_with(1.01 * scan.range_min)
        return _gap(usual, to_near) < _gap(usual, to_far) and not _is_alike(usual, to_infinite)


def unpublished(topics: Iterable[str]) -> str:
    return f"it listens to {' and '.join(sorted(topics))}, which nobody publishes"


def with_traps(reason: str, traps: Iterable[str]) -> str:
    return "; ".join([reason, *traps])


def _zeros_in(scan: Scan) -> int:
    return int(np.count_nonzero(scan.ranges == 0))


def _is_alike(one: Command, other: Command) -> bool:
    return _gap(one, other) < _ALIKE


def _gap(one: Command, other: Command) -> float:
    gap = math.dist(one, other)
    return math.inf if math.isnan(gap) else gap
