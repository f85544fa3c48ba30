"""Dead reckoning for a robot without a lidar: odometry, kept square to the maze by its walls."""

import cmath
import math

import numpy as np

from mazebot.core.geometry import Points, Pose, wrap
from mazebot.robot.signals import ECHO_CONE

QUARTER = math.pi / 2

_STRETCH = 0.2  # m along one wall that give a bearing
_NEAR = 0.7  # m; a farther wall is often not the one abreast
_SAME_WALL = 0.02  # m from one echo to the next
_TRUST = 0.6  # share of a bearing's error that is corrected
_MOST_ERROR = math.radians(20)  # a wall with more slant is not taken to show the gyro's drift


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

    def square_up(self, axis: float) -> None:
        """Turn the frame so that its x axis lies along this bearing of the walls."""
        back = Pose(0, 0, -axis)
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
