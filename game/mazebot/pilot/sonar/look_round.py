"""What the echoes of a turn on the spot reveal: the walls, how they run, and an outer wall's gap.

All points are in metres, in a frame that has the robot at its origin.
"""

import numpy as np

from mazebot.core.geometry import Floats, Points
from mazebot.core.opening import Opening
from mazebot.robot.signals import ECHO_CONE

_BEARINGS = np.radians(np.arange(-180, 180))
_TRIED_AXES = np.radians(np.arange(-45, 45, 0.5))
_TRUE_CONE = ECHO_CONE + np.radians(0.7)  # with half of the turn between two echoes
_SURE_CONE = ECHO_CONE - np.radians(2)  # with the whole cone, the end of a board could vanish

_HEARD = 3.9  # a longer range is no echo at all
_LONGEST_PIECE = 0.05  # of wall that one point stands for
_BIN = 0.005
_BLUR = np.exp(-(np.arange(-6, 7) ** 2) / 8)  # over bins, for a noise of 1 cm
_FARTHEST = 1.15  # from the robot to the outer wall, ahead or behind
_FLOOR_HALF_WIDTH = 0.8  # of the empty floor before the outer wall
_FRONT_DEPTH = 0.33  # of the outer wall, with any boards that stick out; less than a corridor
_POST = 0.08  # beside a gap, in which its post is looked for
_OFF_CENTRE = 0.25  # from the robot to the near side of a gap that it faces


def walls_heard(bearings: Floats, ranges: Floats, cone: float = _SURE_CONE) -> Points:
    """Return a point of wall for each degree.

    An echo shows its whole cone to be empty, so the longest that covers a bearing is the truest.
    A gap that is narrower than the cone seems shut.
    """
    is_covered = np.cos(_BEARINGS[:, None] - bearings) >= np.cos(cone)
    return np.where(is_covered, ranges, 0).max(axis=1) * np.exp(1j * _BEARINGS)


def axis_of(bearings: Floats, ranges: Floats) -> float:
    """Return the bearing along which, and across which, the most wall lies on straight lines."""
    walls = walls_heard(bearings, ranges, _TRUE_CONE)
    lengths = np.minimum(np.abs(np.roll(walls, -3) - np.roll(walls, 3)) / 6, _LONGEST_PIECE)
    lengths[np.abs(walls) > _HEARD] = 0

    def straightness(places: Floats) -> float:
        bins = np.rint((places - places.min()) / _BIN).astype(int)
        return float((np.convolve(np.bincount(bins, lengths), _BLUR) ** 2).sum())

    turned = walls * np.exp(-1j * _TRIED_AXES)[:, None]
    scores = [straightness(points.real) + straightness(points.imag) for points in turned]
    return float(_TRIED_AXES[np.argmax(scores)])


def fronts_of(walls: Points, ahead: float, behind: float) -> list[float]:
    """Return each x at which walls begin again after so many metres of empty floor.

    The robot faces along x. From just inside the maze, its outer wall is at a negative x.
    """
    depths = np.sort(walls.real[np.abs(walls.imag) < _FLOOR_HALF_WIDTH])
    has_floor = np.diff(depths) > np.where(depths[1:] > 0, ahead, behind)
    is_front = has_floor & (depths[:-1] < 0) & (np.abs(depths[1:]) < _FARTHEST)
    return [float(front) for front in depths[1:][is_front]]


def first_gap(walls: Points, fronts: list[float], narrowest: float) -> Opening | None:
    return next(filter(None, (_gap_in(walls, front, narrowest) for front in fronts)), None)


def _gap_in(walls: Points, front: float, narrowest: float) -> Opening | None:
    """Return the gap in that front which the robot is lined up with, if there is one."""
    is_in_front = (walls.real >= front) & (walls.real < front + _FRONT_DEPTH)
    points = walls[is_in_front & (np.abs(walls) < _HEARD)]
    across = np.sort(points.imag)
    rights = across[:-1]
    lefts = across[1:]
    aside = np.where(lefts - rights >= narrowest, np.maximum(rights, -lefts), np.inf)
    if aside.min(initial=np.inf) > _OFF_CENTRE:
        return None
    left = lefts[aside.argmin()]
    right = rights[aside.argmin()]
    line = max(points.real[np.abs(points.imag - side) < _POST].min() for side in (left, right))
    return Opening(complex(line, left), complex(line, right))
