"""Where the nearby walls may be, while it is not known how the lidar is mounted."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask, Points, Pose, no_points, thinned
from mazebot.pilot.perception.polar import sector_of, sectors_with
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.odometer import Odometer
from mazebot.robot.profile import Profile

_REACH = 0.6  # m beyond the robot
_IN_THE_BODY = 0.008  # m inside the footprint, where no wall can be
_OVERSTATED = 0.01  # m by which a range near the lidar's least one may be too long
_FIRST_MOVE = 0.05  # m
_GRAIN = 0.01  # m between the points that it remembers
_BETWEEN_BEAMS = 5  # degrees without a return that are no gap
_STILL_GUESSED = 0.7  # share of a guessed wall's points


class _Sighting(NamedTuple):
    """Points in the frame of an upright lidar, and the odometry when they were seen."""

    points: Points
    wheels: Pose


class PossibleWalls:
    """The walls near the robot, as each of several mounts would place them.

    A mount is left out while it would have a wall inside the robot.
    """

    def __init__(self, robot: Profile) -> None:
        self._robot = robot
        self._reach = robot.swept_radius + abs(robot.lidar_mount.position) + _REACH
        self._walls = _Sighting(no_points(), Pose())  # of the last scan
        self._guess = _Sighting(no_points(), Pose())  # a wall that was too near to measure
        self._too_near: dict[Profile, Points] = {}  # measured in or beside the blind zone
        self._odometer = Odometer()
        self._views: list[Points] | None = None  # made when a move needs them

    def see(
        self, filtered: FilteredScan, filtered_for: Profile, wheels: Pose, mounts: list[Profile]
    ) -> None:
        """Take a scan, and the odometry at its time. `mounts` are those still in question."""
        returns = _upright(filtered.returns.points, filtered_for)
        near = returns[np.abs(returns) < self._reach]
        guessed = _upright(filtered.gaps.points[filtered.gaps.is_wall], filtered_for)
        self._odometer.move_to(wheels.position)
        self._walls = _Sighting(np.append(near, guessed), wheels)
        self._keep_guess(_Sighting(guessed, wheels), returns)
        self._views = None
        remembers_any = any(len(points) for points in self._too_near.values())
        if remembers_any or (np.abs(near) < filtered.blind_zone).any():
            is_silent = _silent_sectors(returns)
            for robot in mounts:
                self._remember(robot, wheels, near, is_silent, filtered.blind_zone)

    def views(self, mounts: list[Profile]) -> list[Points]:
        """The walls in the odometry's frame, for each of the mounts that may be the true one."""
        if self._views is not None:
            return self._views
        walls, wheels = self._walls
        self._views = []
        for robot in mounts:
            view = _placed(walls, robot, Pose())
            if self._may_be(view) and self._may_be(_placed(self._guess.points, robot, Pose())):
                self._views.append(np.append(wheels.to_world(view), self.too_near(robot)))
        if len(mounts) > 2 and len(walls):
            # On a lidar at an odd angle, the nearest wall may be straight ahead or behind.
            nearest = walls[np.abs(walls).argmin()]
            turned = walls * np.exp(-1j * np.angle(nearest))
            lidar = self._robot.lidar_mount.position
            for view in (lidar + turned, lidar - turned):
                if self._may_be(view):
                    self._views.append(wheels.to_world(view))
        return self._views

    def _may_be(self, view: Points) -> bool:
        """Whether these walls, in the robot's frame, all lie outside its body."""
        return bool(self._robot.distance_to(view).min(initial=0) > -_IN_THE_BODY)

    def too_near(self, robot: Profile) -> Points:
        """What is in the lidar's blind zone, if it is mounted as on that robot."""
        guessed = _placed(self._nearer(self._guess.points), robot, self._guess.wheels)
        return np.append(self._too_near.get(robot, no_points()), guessed)

    def _keep_guess(self, new: _Sighting, returns: Points) -> None:
        """A scan that loses a few beams may lose a whole guessed wall with them.

        So that is kept until beams return from where it stood.
        """
        old = self._guess.points
        if len(new.points) < _STILL_GUESSED * len(old):
            is_silent = _silent_sectors(returns)[sector_of(old)]
            if is_silent.mean() > _STILL_GUESSED:
                return
        self._guess = new

    def _nearer(self, points: Points) -> Points:
        """Move the points a little nearer: at its least range, a lidar drops its short readings.

        The first move is spared this, or a robot that stands at a wall could never make it.
        """
        if self._odometer.metres < _FIRST_MOVE:
            return points
        return points * (1 - _OVERSTATED / np.abs(points))

    def _remember(
        self, robot: Profile, wheels: Pose, near: Points, is_silent: Mask, blind_zone: float
    ) -> None:
        """Keep what was measured before, for as long as it lies where the lidar is blind."""
        old = self._too_near.get(robot, no_points())
        new = self._nearer(near[np.abs(near) < blind_zone])
        if len(old) or len(new):
            offsets = _upright(wheels.then(robot.lidar_mount).to_local(old), robot)
            old = old[(np.abs(offsets) < blind_zone) & is_silent[sector_of(offsets)]]
            self._too_near[robot] = np.append(thinned(old, _GRAIN), _placed(new, robot, wheels))


def _silent_sectors(returns: Points) -> Mask:
    has_returned = sectors_with(np.angle(returns))
    return ~ndimage.maximum_filter1d(has_returned, _BETWEEN_BEAMS, mode="wrap")


def _upright(points: Points, robot: Profile) -> Points:
    """Convert between that robot's filtered scans and an upright lidar's, in either direction."""
    return points.conjugate() if robot.lidar_is_upside_down else points


def _placed(points: Points, robot: Profile, wheels: Pose) -> Points:
    """Place points that are in the frame of an upright lidar, if it is mounted as on that robot."""
    return wheels.then(robot.lidar_mount).to_world(_upright(points, robot))
