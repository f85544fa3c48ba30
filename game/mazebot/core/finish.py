"""The finish that a user can set for a run: a goal, or bounds to leave. Lengths are in metres."""

import cmath
import math
import re
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose
from mazebot.core.parsing import numbers

BOUNDS_FORM = "X_MIN,Y_MIN,X_MAX,Y_MAX"
USUAL_GOAL_RADIUS = 0.15  # m


class Bounds(NamedTuple):
    """A rectangle that the robot must leave to finish.

    Its axes are turned about the origin by `yaw`, for a maze that stands at an angle.
    """

    x_min: float
    y_min: float
    x_max: float
    y_max: float
    yaw: float = 0.0

    @classmethod
    def between(cls, corner: complex, opposite: complex, yaw: float) -> "Bounds":
        one = Pose(yaw=yaw).to_local(corner)
        other = Pose(yaw=yaw).to_local(opposite)
        x_min, x_max = sorted((one.real, other.real))
        y_min, y_max = sorted((one.imag, other.imag))
        return cls(x_min, y_min, x_max, y_max, yaw)

    @classmethod
    def parse(cls, what: str, text: str) -> "Bounds":
        has_yaw = len(re.findall(r"[^\s,;()\[\]]+", text)) == len(cls._fields)
        form = f"{BOUNDS_FORM},YAW" if has_yaw else BOUNDS_FORM
        return cls(*numbers(what, text, form))

    @property
    def numbers(self) -> list[float]:
        """The numbers as they are written in an option or a file. A yaw of zero is left out."""
        return list(self if self.yaw else self[:-1])

    @property
    def corners(self) -> Points:
        """The four corners, anticlockwise."""
        x = np.array([self.x_min, self.x_max, self.x_max, self.x_min])
        y = np.array([self.y_min, self.y_min, self.y_max, self.y_max])
        return (x + 1j * y) * self._axis

    @property
    def nearest_side(self) -> complex:
        """The point on the rectangle's edge that is nearest to the origin, which lies inside."""
        sides = self.x_min, self.x_max, 1j * self.y_min, 1j * self.y_max
        return min(sides, key=abs) * self._axis

    def distance_outside(self, points: Points | complex) -> Floats:
        """Return how far outside the rectangle each point is. Inside, the result is negative."""
        local = points * self._axis.conjugate()
        x = local.real
        y = local.imag
        beyond = [self.x_min - x, x - self.x_max, self.y_min - y, y - self.y_max]
        return np.array(beyond).max(axis=0)

    @property
    def _axis(self) -> complex:
        return cmath.exp(1j * self.yaw)


class Finish(NamedTuple):
    """A goal to reach, bounds to leave, or both. With neither, the finish is open space."""

    goal: complex | None = None
    bounds: Bounds | None = None

    @classmethod
    def parse(cls, goal: str, bounds: str) -> "Finish":
        """Read a finish from the texts of its two options. An empty text means "not set"."""
        return cls(
            complex(*numbers("goal", goal, "X,Y")) if goal else None,
            Bounds.parse("bounds", bounds) if bounds else None,
        )

    @property
    def texts(self) -> dict[str, str]:
        """The arguments that `parse` needs to make this finish, rounded to 0.1 mm."""
        goal = [] if self.goal is None else [self.goal.real, self.goal.imag]
        bounds = self.bounds.numbers if self.bounds else []
        return {"goal": _as_text(goal), "bounds": _as_text(bounds)}

    @property
    def is_marked(self) -> bool:
        return self != Finish()

    def __str__(self) -> str:
        parts = [] if self.goal is None else [f"goal {self.goal.real:.2f},{self.goal.imag:.2f}"]
        if bounds := self.bounds:
            length = bounds.x_max - bounds.x_min
            width = bounds.y_max - bounds.y_min
            parts.append(f"bounds {length:.1f} by {width:.1f} m")
        return " or ".join(parts) or "open space"

    def to_world(self, frame: Pose) -> "Finish":
        """Convert the finish from the pose's own frame to the frame that the pose is given in."""
        goal = None if self.goal is None else frame.to_world(self.goal)
        bounds = self.bounds
        if bounds:
            corner, opposite = frame.to_world(bounds.corners[::2]).tolist()
            yaw = math.remainder(bounds.yaw + frame.yaw, math.pi / 2)
            bounds = Bounds.between(corner, opposite, round(yaw, 9))
        return Finish(goal, bounds)

    def to_local(self, frame: Pose) -> "Finish":
        return self.to_world(frame.move_to(Pose()))


def _as_text(values: list[float]) -> str:
    # Adding 0.0 turns -0.0 into 0.0.
    return ",".join(f"{round(value, 4) + 0.0:.10g}" for value in values)
