"""The scan filter: turn a scan from any lidar into rays that mean one thing each.

Drivers report a wall that is too near, one that is too far and a lost beam all alike, as 0, NaN
or infinity, and some leave such beams out of the array. Only the neighbours tell them apart.
"""

from dataclasses import dataclass, replace

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.perception.empty_scans import EmptyScans
from mazebot.pilot.perception.field_of_view import FieldOfView
from mazebot.pilot.perception.floor_line import FloorLine
from mazebot.pilot.perception.lidar_returns import FEWEST_RETURNS, Returns, find_returns
from mazebot.pilot.perception.raised_side import RaisedSide
from mazebot.pilot.perception.self_mask import SelfMask
from mazebot.pilot.perception.silent_rays import (
    NEAREST_RETURN,
    WIDE_GAP,
    SilentRays,
    find_silent_rays,
)
from mazebot.robot.profile import Profile
from mazebot.robot.signals import MOST_BEAMS, Scan

_ANYWHERE = Pose()
_FAR = 6.0  # m; nothing so far off is matched
_FLOOR_EVERY = 0.15  # s between two looks for the floor, which are dear
_NEAR = 2.0  # m
_SMALL_PART = 0.3
_LEAST_FALSE_STEP = 0.1  # m between a false range and its neighbours
_MORE_THAN_NOISE = 0.1  # share of the range
_OFF_THE_EDGE = 0.01  # m that a mixed range lies behind the nearer surface, at least
_WITHIN_THE_BODY = 0.01  # m inside the footprint, where a return is the robot itself


@dataclass(frozen=True)
class FilteredScan:
    """A scan without its invalid ranges: the returns, and what the gaps between them mean."""

    stamp: float
    returns: Returns
    gaps: SilentRays
    blind_zone: float  # m
    view: FieldOfView
    increment: float  # rad between two beams
    reach: float  # m, the farthest that any wall has returned from
    floor: FloorLine
    raised_side: RaisedSide
    may_be_floor: Mask  # for each return; those that are surely the floor have been left out

    @property
    def walls(self) -> Points:
        """The returns and the walls that are too near to measure, in the lidar's frame."""
        return np.append(self.returns.points, self.gaps.points[self.gaps.is_wall])

    @property
    def is_in_the_open(self) -> bool:
        """Whether only a small part of the view has anything near."""
        hemmed_in = np.count_nonzero(self.returns.ranges < _NEAR) * self.increment  # rad
        return bool(hemmed_in < _SMALL_PART * (2 * np.pi - self.view.blind_angle))

    def sight(self, bearings: Floats) -> Floats:
        """The metres within which no board is missed because the lidar is tilted."""
        return np.minimum(self.floor.sight(bearings), self.raised_side.sight(bearings))


class ScanFilter:
    """The filter for one lidar's scans. It learns the view, the robot's own posts and the floor."""

    def __init__(self, robot: Profile, config: PilotConfig) -> None:
        self.field_of_view = FieldOfView(ahead=-robot.lidar_mount.yaw)
        self.empty_scans = EmptyScans(self.field_of_view, config)
        self.floor = FloorLine()
        self._raised_side = RaisedSide()
        self._robot = robot
        self._config = config
        self._floor_stamp = -np.inf
        self._reach = 0.0  # m
        self._self_mask = SelfMask(robot)

    def filter(
        self,
        scan: Scan,
        pose: Pose = _ANYWHERE,
        matched: Pose | None = None,
        *,
        seeks_floor: bool = True,
    ) -> FilteredScan | None:
        """Filter one scan, made at that odometry. Returns None when the lidar is blind.

        `matched` is the pose by the scans, if there is one. By wheels that slip, a wall seems to
        come along with the robot, as the floor does. Without `seeks_floor` it learns nothing more
        of the floor, and cannot tell which returns may be on it.
        """
        if self._robot.lidar_is_upside_down:
            scan = scan.mirrored()
        increment = abs(scan.angle_increment)
        view = self.field_of_view
        is_sane = np.isfinite(scan.angle_min) and 0 < increment < WIDE_GAP
        if not is_sane or len(scan.ranges) > MOST_BEAMS:
            return None
        all_ranges = np.asarray(scan.ranges, float)
        all_angles = scan.angles
        if scan.angle_increment < 0:
            all_ranges = all_ranges[::-1]
            all_angles = all_angles[::-1]
        ranges, angles = self._valid(scan, all_ranges, all_angles, pose)
        middle = (all_angles[0] + all_angles[-1]) / 2 if len(all_angles) else 0.0
        lidar = pose.then(self._robot.lidar_mount)
        if seeks_floor and not 0 < scan.stamp - self._floor_stamp < _FLOOR_EVERY:
            self._floor_stamp = scan.stamp
            self.floor.see(ranges, angles, (matched or pose).then(self._robot.lidar_mount))
        is_floor = ranges > self.floor.sight(angles)
        on_floor = angles[is_floor]
        ranges = ranges[~is_floor]
        angles = angles[~is_floor]
        returns = find_returns(ranges, angles, middle, increment)
        may_be_floor = np.zeros(len(ranges), bool)
        if seeks_floor:
            may_be_floor = self.floor.may_be_floor(ranges, angles)
        if len(ranges) >= FEWEST_RETURNS and returns.supported.sum() >= FEWEST_RETURNS / 2:
            view.learn(all_angles, np.append(angles[returns.supported], on_floor))
            self._reach = max(self._reach, ranges[returns.supported].max())
            self.empty_scans.see_walls(scan, returns, lidar)
        elif len(on_floor) >= FEWEST_RETURNS:
            self.empty_scans.see_floor()
        else:
            if not self.empty_scans.is_lidar_proved:
                view.learn_span(all_angles)
            if not self.empty_scans.is_open_floor(scan, lidar):
                return None
        blind_zone = self._config.blind_zone
        gaps = self._within_sight(find_silent_rays(returns, angles, middle, blind_zone, view))
        return FilteredScan(
            scan.stamp,
            returns,
            gaps,
            blind_zone,
            view,
            increment,
            self._reach,
            self.floor,
            self._raised_side,
            may_be_floor,
        )

    def _within_sight(self, gaps: SilentRays) -> SilentRays:
        """End the silent rays where the floor may have stopped them."""
        shares = self.floor.sight(np.angle(gaps.points)) / np.abs(gaps.points)
        return replace(gaps, points=gaps.points * np.minimum(shares, 1))

    def shadows(self, increment: float) -> Floats:
        """The bearings that the robot's own parts hide, one for each degree."""
        return np.append(self.field_of_view.shadows, self._self_mask.hidden_bearings(increment))

    def _valid(
        self, scan: Scan, ranges: Floats, angles: Floats, pose: Pose
    ) -> tuple[Floats, Floats]:
        """The ranges and the angles of the beams that hit something other than the robot."""
        robot = self._robot
        longest = self._config.max_range
        farthest = scan.range_max if 0 < scan.range_max < longest else longest
        # Strictly between: some simulators clamp a missing return to one of the limits.
        valid = (ranges > max(NEAREST_RETURN, scan.range_min + 1e-6)) & (ranges < farthest - 1e-6)
        valid[valid] = ~self._self_mask.hides(
            ranges[valid], angles[valid], abs(scan.angle_increment), pose
        )
        (near,) = np.nonzero(valid & (ranges < robot.swept_radius))
        if len(near):  # the robot's own body may be in the lidar's view
            points = robot.lidar_mount.to_world(ranges[near] * np.exp(1j * angles[near]))
            valid[near] = robot.distance_to(points) > -_WITHIN_THE_BODY
        valid[valid] = ~_is_false(ranges[valid])
        return ranges[valid], angles[valid]


def _is_false(ranges: Floats) -> Mask:
    """Which ranges are made up: lone and far, or mixed from the two surfaces at an edge.

    Far ones side by side would look like a hole in a wall, and mixed ones like a wall in a door.
    """
    if len(ranges) < 2:
        return np.zeros(len(ranges), bool)
    # The four steps round each range, in their order
    steps = np.diff(np.concatenate([ranges[-2:], ranges, ranges[:2]]))
    before = np.abs(steps[:-3])
    into = steps[1:-2]
    out_of = steps[2:-1]
    after = np.abs(steps[3:])
    is_lone = np.minimum(np.abs(into), np.abs(out_of)) > _LEAST_FALSE_STEP
    jump = np.abs(into) + np.abs(out_of)
    is_between = (into * out_of > 0) & (jump > _LEAST_FALSE_STEP)
    # Along a wall at a slant, the steps before and after are large too. To drop its noisiest
    # returns would move that wall, and bend the robot's way along it.
    is_between &= jump - before - after > _MORE_THAN_NOISE * ranges
    from_edge = np.where(into > 0, np.abs(into) - 2 * before, np.abs(out_of) - 2 * after)
    return (is_lone & (ranges > _FAR)) | (is_between & (from_edge > _OFF_THE_EDGE))
