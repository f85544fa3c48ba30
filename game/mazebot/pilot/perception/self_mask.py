"""Mask the robot's own posts and cables, which are in every scan and are no wall.

A thin thing is taken to be a post if it is very near, was not seen to come near, and no beam has
ever gone through it. It is proved to be one if it is still there after the robot has moved. If it
was a chair's leg, it leaves its mask as soon as the robot moves, and is seen again.
"""

import cmath
from collections import deque
from dataclasses import dataclass

import numpy as np

from mazebot.core.geometry import Floats, Mask, Pose
from mazebot.pilot.perception.polar import SECTORS, sector_at
from mazebot.robot.profile import Profile

_OFF_THE_BODY = 0.07  # m beyond the circle that the robot sweeps
_THICKEST = 0.04  # m
_STANDS_OUT = 0.03  # m in front of what is beside it
_WIDEST_SHARE = 1 / 8  # of a scan's beams that one thin thing can take
_BLIND_SECTOR = np.radians(60)
_NOISE = 0.025  # m
_REMEMBERED = 6  # scans
_COMES_NEAR = 0.12  # m that a real thing may move in so many scans
_EDGE_BEAMS = 2  # to each side, which may read between a post and the wall behind it
_ON_TRIAL = 6  # scans that a mask lasts without being hit, until it is proved
_MOVED = 0.06  # m that the robot must drive to prove a post
_TURNED = 0.3  # rad that it must turn instead
_SHADED = 0.1  # share of the scans in which a beam may seem to pass through a post
_BESIDE = np.arange(-2, 3)  # sectors round a post


@dataclass
class _Post:
    """A thin thing near the lidar, in the lidar's frame."""

    centre: complex
    radius: float
    found_at: Pose = Pose()  # noqa: RUF009  (it is a tuple)
    is_proved: bool = False
    scans_left: int = _ON_TRIAL

    def see_again(self, sight: "_Post", pose: Pose) -> None:
        """Widen it to another sight of it. At the lidar's least range, each shows only a part."""
        aside = abs((sight.centre / self.centre).imag * self.centre)
        self.radius = min(max(self.radius, aside + sight.radius), _THICKEST / 2)
        move = self.found_at.move_to(pose)
        self.scans_left = _ON_TRIAL
        if abs(move.position) > _MOVED or abs(move.yaw) > _TURNED:
            self.is_proved = True

    def half_width(self, increment: float) -> float:
        """The radians that it masks to each side. `increment` is the angle between two beams."""
        return self.radius / abs(self.centre) + _EDGE_BEAMS * increment


class SelfMask:
    """The beams that hit something which moves with the robot."""

    def __init__(self, robot: Profile) -> None:
        self._reach = robot.swept_radius + abs(robot.lidar_mount.position) + _OFF_THE_BODY
        self._posts: list[_Post] = []
        self._real_things: deque[list[complex]] = deque(maxlen=_REMEMBERED)
        self._passes = np.zeros(SECTORS)  # scans with a far return in each sector
        self._scans = 0

    def hides(self, ranges: Floats, angles: Floats, increment: float, pose: Pose) -> Mask:
        """Which of these valid beams to leave out. Call it once for each scan."""
        real_things = []
        for thing in self._find_thin_things(ranges, angles):
            same = [post for post in self._posts if abs(thing.centre - post.centre) < _NOISE]
            if same:
                same[0].see_again(thing, pose)
            elif self._may_be_post(thing.centre):
                self._posts.append(_Post(thing.centre, thing.radius, pose))
            else:
                real_things.append(thing.centre)
        self._real_things.append(real_things)
        self._passes[sector_at(angles[ranges > self._reach])] += 1
        self._scans += 1

        is_hidden = np.zeros(len(ranges), bool)
        for post in self._posts:
            distance, bearing = cmath.polar(post.centre)
            is_at = np.cos(angles - bearing) > np.cos(post.half_width(increment))
            if post.is_proved:
                is_hidden |= is_at
            else:
                is_hidden |= is_at & (ranges > distance - _NOISE)
                post.scans_left -= 1
        self._posts = [post for post in self._posts if post.scans_left]
        return is_hidden

    def _may_be_post(self, centre: complex) -> bool:
        # A thing that has slipped out of its mask is real.
        earlier = [post.centre for post in self._posts if abs(post.centre - centre) < 2 * _NOISE]
        earlier += [thing for things in self._real_things for thing in things]
        if abs(centre) > self._reach or any(abs(centre - one) < _COMES_NEAR for one in earlier):
            return False
        passes = self._passes[(sector_at(np.angle([centre])) + _BESIDE) % SECTORS]
        return bool(passes.min() <= _SHADED * self._scans)

    def hidden_bearings(self, increment: float) -> Floats:
        """The bearings that it masks, one for each degree."""
        bearings = [np.empty(0)]
        for post in self._posts:
            half_width = post.half_width(increment)
            across = np.arange(-half_width, half_width, np.radians(1))
            bearings.append(cmath.phase(post.centre) + across)
        return np.concatenate(bearings)

    def _find_thin_things(self, ranges: Floats, angles: Floats) -> list[_Post]:
        """The short runs of near beams that stand out from what is on both sides of them."""
        reach = self._reach + _COMES_NEAR
        if not len(ranges) or ranges.min() > reach:
            return []
        steps = ranges - np.append(ranges[-1], ranges[:-1])
        # A post may stand at the rim of the field of view, with nothing seen beside it.
        is_rim = angles - np.append(angles[-1] - 2 * np.pi, angles[:-1]) > _BLIND_SECTOR
        (firsts,) = np.nonzero((np.abs(steps) > _STANDS_OUT) | is_rim)
        afters = np.append(firsts[1:], firsts[:1])
        stands_out = (is_rim | (steps < 0))[firsts] & (is_rim | (steps > 0))[afters]
        stands_out &= ranges[firsts] < reach
        stands_out &= (afters - firsts) % len(ranges) < _WIDEST_SHARE * len(ranges)
        ends = np.array([firsts[stands_out], afters[stands_out] - 1])
        things = []
        for one, other in (ranges[ends] * np.exp(1j * angles[ends])).T.tolist():
            if abs(other - one) < _THICKEST:
                width = abs((other / one).imag * one)  # across the beam
                things.append(_Post((one + other) / 2, width / 2))
        return things
