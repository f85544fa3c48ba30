"""What a base feels and a lidar cannot see: bumps, edges, and being lifted or docked.

The reports are those of a Create 3, the base of a TurtleBot 4.
"""

import math
from collections.abc import Iterable
from enum import Enum
from typing import Any, NamedTuple

from mazebot.robot import holds
from mazebot.robot.holds import Hold
from mazebot.robot.messages import from_time

# The types of irobot_create_msgs/HazardDetection
_BUMP = 1
_CLIFF = 2
_WHEEL_DROP = 4

_SETTLING = 1.0  # s after a lift, in which the cliff sensors may still miss the floor


class HazardKind(str, Enum):
    """What the base has felt."""

    BUMP = "bump"
    EDGE = "edge"
    LIFT = "lift"


class Hazard(NamedTuple):
    """One thing that the base has felt. The bearings are those in which it may lie."""

    stamp: float  # s, on the odometry's clock
    kind: HazardKind
    rightmost: float = 0.0  # rad to the left of ahead
    leftmost: float = 0.0


# The bearings that each sensor covers, in degrees, from the Create 3's model. A cliff sensor covers
# the edges that it would be the first to cross. The empty name matches any unknown sensor.
_BUMPER = {
    "front_center": (-18, 18),
    "front_left": (18, 54),
    "front_right": (-54, -18),
    "left": (54, 90),
    "right": (-90, -54),
    "": (-54, 54),
}
_FLOOR_SENSORS = {
    "front_left": (0, 45),
    "front_right": (-45, 0),
    "left": (45, 90),
    "right": (-90, -45),
    "": (-45, 45),
}


class BaseMonitor:
    """A reader of the base's reports. Its methods take the messages of `irobot_create_msgs`."""

    def __init__(self) -> None:
        # The first report of each sensor. Its key is the same hazard with the stamp 0.
        self._new: dict[Hazard, Hazard] = {}
        self._is_kidnapped = False
        self._dropped_wheels = 0
        self._is_docked = False
        self._has_wheels_off = False
        self._last_lifted = -math.inf  # s

    @property
    def hold(self) -> Hold | None:
        """Why the robot must not be driven at all."""
        if self._is_kidnapped or self._dropped_wheels:
            return holds.LIFTED
        if self._is_docked:
            return holds.DOCKED
        if self._has_wheels_off:
            return holds.WHEELS_OFF
        return None

    def new_hazards(self) -> list[Hazard]:
        """Return what has been felt since the last call, in its order."""
        hazards = sorted(self._new.values())
        self._new.clear()
        return hazards

    def on_hazards(self, message: Any) -> None:
        stamp = from_time(message.header.stamp)
        self._dropped_wheels = sum(one.type == _WHEEL_DROP for one in message.detections)
        if self._dropped_wheels > 1 or self._is_kidnapped:
            self._note_lift(stamp)
        if abs(stamp - self._last_lifted) < _SETTLING:
            return
        for detection in message.detections:
            sensor = detection.header.frame_id
            if detection.type == _BUMP:
                self._note(Hazard(stamp, HazardKind.BUMP, *_bearings(sensor, _BUMPER)))
            elif detection.type in (_CLIFF, _WHEEL_DROP):  # one wheel drops over an edge
                self._note(Hazard(stamp, HazardKind.EDGE, *_bearings(sensor, _FLOOR_SENSORS)))

    def on_kidnap(self, message: Any) -> None:
        self._is_kidnapped = message.is_kidnapped
        if message.is_kidnapped:
            self._note_lift(from_time(message.header.stamp))

    def on_dock(self, message: Any) -> None:
        self._is_docked = message.is_docked

    def on_wheels(self, message: Any) -> None:
        self._has_wheels_off = not message.wheels_enabled

    def _note_lift(self, stamp: float) -> None:
        self._last_lifted = stamp
        self._note(Hazard(stamp, HazardKind.LIFT))

    def _note(self, hazard: Hazard) -> None:
        self._new.setdefault(hazard._replace(stamp=0.0), hazard)


def has_lift(hazards: Iterable[Hazard]) -> bool:
    return any(hazard.kind is HazardKind.LIFT for hazard in hazards)


def _bearings(sensor: str, table: dict[str, tuple[int, int]]) -> tuple[float, float]:
    """Look a sensor up by its frame, such as `bump_front_left`."""
    name = sensor.rpartition("/")[2]
    right, left = next(bearings for part, bearings in table.items() if part in name)
    return math.radians(right), math.radians(left)
