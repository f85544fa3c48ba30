"""Dead reckoning for a robot without a lidar: odometry, kept square to the maze by its walls."""

import cmath
import math

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, wrap
from mazebot.robot.signals import ECHO_CONE

QUARTER = math.pi / 2

_STRETCH = 0.2  # m along one wall that give a bearing
_NEAR = 0.7  # m; a farther wall is often not the one abreast
_SAME_WALL = 0.02  # m from one echo to the next
_TRUST = 0.6  # share of a bearing's error that is corrected
_MOST_ERROR = math.radians(20)  # a wall with more slant is not taken to show the gyro's drift
_TRIED_AXES = np.radians(np.arange(-45, 45, 0.5))
_PAST_THE_CONE = 1  # rad, up to which a flat wall's echo is foreseen
_ECHO_NOISE = 0.005  # m
_ECHO_NOISE_SHARE = 0.01  # of the range, on top of that


class DeadReckoning:
    """The sonar robot's estimate of its pose."""

    def __init__(self) -> None:
        self.pose = Pose()  # in a frame whose axes run along the walls; its yaw is unwrapped
        self.start = Pose()  # in that frame
        self._odometry: Pose | None = None
        self._walls: dict[int, list[complex]] = {1: [], -1: []}  # echoes to the left and right

    def move(self, odometry: Pose) -> None:
        if self._odometry is not None:
            self.pose = self.pose.then(self._odometry.move_to(odometry))
        self._odometry = odometry

    def square_up(self, bearings: Floats, ranges: Floats) -> None:
        """Turn the axes to lie along the walls, by the echoes of a turn on the spot."""
        # The arrays are indexed [axis that is tried, wall of the four, echo].
        normals = _TRIED_AXES[:, None] + QUARTER * np.arange(4)
        off_normal = np.abs(np.angle(np.exp(1j * (bearings - normals[..., None]))))  # rad
        to_walls = ranges[off_normal.argmin(axis=-1)][..., None]
        # A flat wall reads the same while its nearest point is in the cone, and then more.
        expected = to_walls / np.cos(np.clip(off_normal - ECHO_CONE, 0, _PAST_THE_CONE))
        deviations = (ranges - expected) / (_ECHO_NOISE + _ECHO_NOISE_SHARE * expected)
        fit = np.exp(-(deviations**2)) * (off_normal < _PAST_THE_CONE + ECHO_CONE)
        scores = (fit / expected).sum(axis=(1, 2))  # near walls count more
        back = Pose(0, 0, -float(_TRIED_AXES[scores.argmax()]))
        self.pose = back.then(self.pose)
        self.start = back.then(self.start)

    def watch_walls(self, heading: float, left: float, right: float) -> None:
        """Correct the gyro's drift, which makes a wall seem to slant as it drives by."""
        is_square = abs(wrap(self.pose.yaw - heading)) < ECHO_CONE
        here = self.pose.position * cmath.exp(-1j * heading)
        for side, distance in ((1, left), (-1, right)):
            wall = self._walls[side]
            echo = here + 1j * side * min(distance, _NEAR)
            has_jumped = wall and abs(echo - wall[-1]) > 2 * _SAME_WALL
            if has_jumped or not (is_square and distance < _NEAR):
                wall.clear()
                continue
            wall.append(echo)
            if (echo - wall[0]).real >= _STRETCH:
                self._correct_by(np.array(wall))
                return

    def _correct_by(self, wall: Points) -> None:
        """Take some of the wall's slant off the yaw, if the echoes lie on one straight line."""
        half = len(wall) // 2
        slant = float(np.median(np.angle(wall[-half:] - wall[:half])))
        across = ((wall - wall.mean()) * cmath.exp(-1j * slant)).imag
        if abs(slant) < _MOST_ERROR and np.ptp(across) < _SAME_WALL:
            self.pose = self.pose._replace(yaw=self.pose.yaw - _TRUST * slant)
        for echoes in self._walls.values():
            echoes.clear()
