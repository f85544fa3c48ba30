"""Mask the robot's own posts and cables, which are in every scan and are no wall.

A thin thing that is very near, and was not seen to come near, is taken to be part of the robot. If
it was a chair's leg, it leaves its mask as soon as the robot turns, and is seen again.
"""

import cmath
from dataclasses import dataclass

import numpy as np

from mazebot.geometry import Floats, Mask, Points, no_points
from mazebot.robot.profile import Profile

_OFF_THE_BODY = 0.07  # m beyond the circle that the robot sweeps
_THICKEST = 0.04  # m
_STANDS_OUT = 0.03  # m in front of what is beside it
_BLIND_SECTOR = np.radians(60)
_NOISE = 0.022  # m
_COMES_NEAR = 0.12  # m that a real thing may move between two scans
_EDGE_BEAMS = 2  # to each side, which may read between a post and the wall behind it
_FOR_A_HIT, _SETTLED, _MOST_TRUST = 3, 10, 100  # scans that a mask lasts without being hit


@dataclass
class _Post:
    centre: complex
    radius: float
    trust: int = _FOR_A_HIT

    def cover(self, sight: "_Post") -> None:
        """Widen it to another sight of it. At the lidar's least range, each shows only a part."""
        aside = abs((sight.centre / self.centre).imag * self.centre)
        self.radius = min(max(self.radius, aside + sight.radius), _THICKEST / 2)

    def half_width(self, increment: float) -> float:
        return self.radius / abs(self.centre) + _EDGE_BEAMS * increment


class SelfMask:
    """The beams that hit something which moves with the robot."""

    def __init__(self, robot: Profile) -> None:
        self._reach = robot.swept_radius + abs(robot.lidar_mount.position) + _OFF_THE_BODY
        self._posts: list[_Post] = []
        self._thin_things = no_points()  # in the last scan, and not masked

    def hides(self, ranges: Floats, angles: Floats, increment: float) -> Mask:
        """Which of these valid beams to leave out. Call it once for each scan."""
        is_hidden, before = np.zeros(len(ranges), bool), self._thin_things
        things = self._find_thin_things(ranges, angles)
        self._thin_things = no_points()
        for thing in things:
            if same := [p for p in self._posts if abs(thing.centre - p.centre) < p.radius + _NOISE]:
                same[0].cover(thing)
            elif abs(thing.centre) < self._reach and not _is_near(before, thing.centre):
                self._posts.append(thing)
            else:
                self._thin_things = np.append(self._thin_things, thing.centre)
        for post in self._posts:
            distance, bearing = cmath.polar(post.centre)
            off = np.abs((angles - bearing + np.pi) % (2 * np.pi) - np.pi)
            is_at = off < post.half_width(increment)
            is_hit = is_at & (np.abs(ranges - distance) < _NOISE)
            is_hidden |= is_at & (ranges > distance - _NOISE)
            if is_hit.any():
                # The first sight of it may have been of its edge alone.
                middle = np.mean(ranges[is_hit] * np.exp(1j * angles[is_hit]))
                post.centre += (middle - post.centre) * (post.trust < _SETTLED) / 2
                post.trust = min(post.trust + _FOR_A_HIT, _MOST_TRUST)
            else:
                post.trust -= 1
        self._posts = [post for post in self._posts if post.trust > 0]
        return is_hidden

    def hidden_bearings(self, increment: float) -> Floats:
        """The bearings that it masks, one for each degree."""
        bearings = [
            cmath.phase(post.centre) + np.arange(-half_width, half_width, np.radians(1))
            for post in self._posts
            for half_width in [post.half_width(increment)]
        ]
        return np.concatenate([np.empty(0), *bearings])

    def _find_thin_things(self, ranges: Floats, angles: Floats) -> list[_Post]:
        reach = self._reach + _COMES_NEAR
        if not len(ranges) or ranges.min() > reach:
            return []
        steps = ranges - np.append(ranges[-1], ranges[:-1])
        # A post may stand at the rim of the field of view, with nothing seen beside it.
        is_rim = angles - np.append(angles[-1] - 2 * np.pi, angles[:-1]) > _BLIND_SECTOR
        (firsts,) = np.nonzero((np.abs(steps) > _STANDS_OUT) | is_rim)
        afters = np.append(firsts[1:], firsts[:1])
        stands_out = (is_rim | (steps < 0))[firsts] & (is_rim | (steps > 0))[afters]
        stands_out &= (ranges[firsts] < reach) & ((afters - firsts) % len(ranges) < len(ranges) / 8)
        ends = np.array([firsts[stands_out], afters[stands_out] - 1])
        return [
            _Post((one + other) / 2, abs((other / one).imag * one) / 2)
            for one, other in (ranges[ends] * np.exp(1j * angles[ends])).T.tolist()
            if abs(other - one) < _THICKEST
        ]


def _is_near(points: Points, spot: complex) -> bool:
    return bool((np.abs(points - spot) < _COMES_NEAR).any())
