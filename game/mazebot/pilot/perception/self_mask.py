"""Mask the robot's own posts and cables, which are in every scan and are no wall.

Any thin thing that stands very near in the first scans is taken to be part of the robot. If it was
a chair's leg, it leaves its mask as soon as the robot turns, and is seen again.
"""

from dataclasses import dataclass

import numpy as np

from mazebot.geometry import Floats, Mask, Points
from mazebot.robot.profile import Profile

_FIRST_SCANS = 10
_OFF_THE_BODY = 0.07  # m beyond the circle that the robot sweeps
_THICKEST = 0.04  # m
_STANDS_OUT = 0.03  # m in front of what is beside it
_RANGE_NOISE = 0.025  # m
_EDGE_BEAMS = 1.5  # to each side, which may read between a post and the wall behind it
_FOR_A_HIT, _MOST_TRUST = 3, 9  # scans that a mask lasts without being hit


@dataclass
class _Post:
    direction: complex
    distance: float  # m
    half_width: float  # rad
    trust: int = _FOR_A_HIT


class SelfMask:
    """The beams that hit something which moves with the robot."""

    def __init__(self, robot: Profile) -> None:
        self._reach = robot.swept_radius + abs(robot.lidar_mount.position) + _OFF_THE_BODY
        self._posts: list[_Post] = []
        self._scans = 0

    def hides(self, ranges: Floats, angles: Floats, increment: float) -> Mask:
        """Which of these valid beams to leave out. Call it once for each scan."""
        self._scans += 1
        is_hidden = np.zeros(len(ranges), bool)
        if not (self._posts or self._scans <= _FIRST_SCANS):
            return is_hidden
        directions = np.exp(1j * angles)
        if self._scans <= _FIRST_SCANS:
            self._find_posts(ranges, directions)
        for post in self._posts:
            is_at = np.abs(directions - post.direction) < post.half_width + _EDGE_BEAMS * increment
            is_hidden |= is_at & (ranges > post.distance - _RANGE_NOISE)
            is_hit = (np.abs(ranges[is_at] - post.distance) < _RANGE_NOISE).any()
            post.trust = min(post.trust + _FOR_A_HIT, _MOST_TRUST) if is_hit else post.trust - 1
        self._posts = [post for post in self._posts if post.trust > 0]
        return is_hidden

    def _find_posts(self, ranges: Floats, directions: Points) -> None:
        steps = ranges - np.roll(ranges, 1)
        (edges,) = np.nonzero(np.abs(steps) > _STANDS_OUT)
        for first, after in zip(edges, np.roll(edges, -1), strict=True):
            if not (ranges[first] < self._reach and steps[first] < 0 < steps[after]):
                continue
            one, other = directions[first], directions[after - 1]
            distance, width = (ranges[first] + ranges[after - 1]) / 2, abs(other - one)
            is_known = any(
                abs(post.direction - one) < post.half_width + 0.05 for post in self._posts
            )
            if (
                distance * width < _THICKEST
                and (after - first) % len(ranges) < len(ranges) / 8
                and not is_known
            ):
                self._posts.append(_Post((one + other) / abs(one + other), distance, width / 2))
