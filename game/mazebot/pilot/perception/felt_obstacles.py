"""Where the things lie that the robot has felt, and that its lidar cannot see.

One touch shows only one point of a thing. The robot must not have to touch it again, so the rest of
the thing is guessed, and rather too large than too small.
"""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, no_points
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.profile import Profile

WIDEST_EDGE = 2.7  # m; it may span the widest corridor

_SPACING = 0.0125  # m between points
_BUMPED_THING = 0.15  # m that a thing is taken to reach from the touch
_SAME_PLACE = 0.06  # m from an earlier touch, within which nothing more is guessed
_BESIDE_A_RAY = 0.03  # m within which a wall ends a ray
_STEPS_TO_RIM = 80  # in which a ray is searched for the robot's outline
_ANGLE_STEP = math.radians(5)
_BEFORE_A_LIFT = 1.5  # s in which the hand that lifts the robot may set its sensors off


class FeltObstacle(NamedTuple):
    """The points of one thing that was felt. `kind` is None if only a stall has shown it."""

    points: Points
    kind: HazardKind | None = None
    stamp: float = -math.inf  # s


class FeltObstacles:
    """All that has been felt, in one frame. No scan can clear it."""

    def __init__(self) -> None:
        self.things: list[FeltObstacle] = []

    @property
    def points(self) -> Points:
        return np.concatenate([no_points(), *(thing.points for thing in self.things)])

    def move(self, moved: Callable[[Points], Points]) -> None:
        self.things = [one._replace(points=moved(one.points)) for one in self.things]

    def feel(self, hazard: Hazard, robot: Profile, pose: Pose, walls: Points) -> bool:
        """Add what was felt at that pose, and return whether it is new.

        The rest of the thing is guessed too, as far as the nearest `walls`.
        """
        if hazard.kind is HazardKind.LIFT:
            self.things = [
                thing for thing in self.things if abs(hazard.stamp - thing.stamp) > _BEFORE_A_LIFT
            ]
            return False
        rim = rim_at(hazard, robot)
        alike = [thing.points for thing in self.things if thing.kind is hazard.kind]
        known = pose.to_local(np.concatenate([no_points(), *alike]))
        if is_among(rim, known):
            return False
        points = rim
        if _gaps(rim, known).min() > _SAME_PLACE:
            guess = _edge if hazard.kind is HazardKind.EDGE else _bumped_thing
            points = np.append(rim, guess(rim, np.angle(rim), pose.to_local(walls)))
        self.things.append(FeltObstacle(pose.to_world(points), hazard.kind, hazard.stamp))
        return True


def rim_at(hazard: Hazard, robot: Profile) -> Points:
    """The points of the robot's outline at which the hazard may lie."""
    bearings = _angles(hazard.rightmost, hazard.leftmost)
    rays = np.exp(1j * bearings)[:, None] * np.linspace(robot.swept_radius, 0, _STEPS_TO_RIM)
    outermost = (robot.distance_to(rays) <= 1e-9).argmax(axis=1)
    return rays[np.arange(len(rays)), outermost]


def is_among(points: Points, known: Points) -> bool:
    return bool(_gaps(points, known).max() < 2 * _SPACING)


def _gaps(points: Points, others: Points) -> Floats:
    """The distance from each point to the nearest of the others."""
    return np.abs(points[:, None] - others).min(axis=1, initial=np.inf)


def _angles(first: float, last: float) -> Floats:
    return np.linspace(first, last, math.ceil((last - first) / _ANGLE_STEP) + 1)


def _bumped_thing(rim: Points, bearings: Floats, walls: Points) -> Points:
    """A half disc beyond the touch. If a wall is there, that is what it touched."""
    if _gaps(rim, walls).min() < _BESIDE_A_RAY:
        return no_points()
    middle = len(rim) // 2
    directions = bearings[middle] + _angles(-math.pi / 2, math.pi / 2)
    return np.concatenate([_ray(rim[middle], one, _BUMPED_THING, walls) for one in directions])


def _edge(rim: Points, bearings: Floats, walls: Points) -> Points:
    """The shortest line from wall to wall through the touch, like the top of a staircase.

    Each of `bearings` is a direction in which the floor may end. With no wall on either side, the
    line is bent, so that it bars all that any such edge could.
    """
    spot = rim[len(rim) // 2]
    chords = {}
    for bearing in bearings:
        lengths = [_room(spot, bearing + side * math.pi / 2, walls) for side in (1, -1)]
        chords[bearing] = sum(lengths)
    across = min(chords, key=lambda bearing: chords[bearing])
    has_walls = chords[across] < WIDEST_EDGE
    left = across if has_walls else bearings[-1]
    right = across if has_walls else bearings[0]
    return np.append(
        _ray(spot, left + math.pi / 2, WIDEST_EDGE, walls),
        _ray(spot, right - math.pi / 2, WIDEST_EDGE, walls),
    )


def _room(start: complex, direction: float, walls: Points) -> float:
    """The distance from a point to the first wall in that direction."""
    offsets = (walls - start) * cmath.exp(-1j * direction)
    is_in_line = (offsets.real > 0) & (np.abs(offsets.imag) < _BESIDE_A_RAY)
    return float(offsets.real[is_in_line].min(initial=np.inf))


def _ray(start: complex, direction: float, longest: float, walls: Points) -> Points:
    length = min(longest, _room(start, direction, walls))
    return start + np.arange(0, length, _SPACING) * cmath.exp(1j * direction)
