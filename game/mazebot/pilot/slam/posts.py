"""Posts and legs as landmarks, where there are too few walls to match a scan by.

A post fixes two directions, as a corner does. So it is written as a corner that points at the
lidar: two line features through its centre. They have a map of their own, since beams pass a post
on both sides, and come and go on a thin one. Neither is a sign that the robot is lost.
"""

import numpy as np

from mazebot.core.geometry import Ints, Points
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.line_features import LineFeatures

FEWEST_POSTS = 3  # that must agree; someone who walks by has two legs

_WIDEST = 0.25  # m
_REACH = 3.5  # m from the lidar
_ALONE = 6  # beams to each side, within which nothing is nearer: that would be a wall at a slant
_SIDES = np.exp([0.25j * np.pi, -0.25j * np.pi])
_AS_FOR_WALLS = 6  # times the variance, since those of lines allow for their overlap


def extract_posts(
    filtered: FilteredScan, points: Points, lidar: complex
) -> tuple[LineFeatures, Ints]:
    """Find the posts among `points`, the returns in some frame. Also gives their beams."""
    returns = filtered.returns
    counts = np.bincount(returns.surface)
    lasts = counts.cumsum() - 1
    firsts = lasts - counts + 1
    ranges = np.bincount(returns.surface, returns.ranges) / counts
    widths = np.abs(points[lasts] - points[firsts]) + ranges * filtered.increment
    is_post = (widths < _WIDEST) & (ranges < _REACH) & ~filtered.may_be_floor[firsts]
    for ends, beside in ((firsts, firsts - 1), (lasts, (lasts + 1) % max(len(points), 1))):
        apart = np.abs(np.angle(returns.raw[beside] / returns.raw[ends]))
        is_post &= (apart > _ALONE * filtered.increment) | (returns.ranges[beside] > ranges)

    sums = np.append(0, points.cumsum())
    faces = ((sums[lasts + 1] - sums[firsts]) / counts)[is_post]
    beams = ((firsts + lasts) // 2)[is_post]
    widths = widths[is_post]
    towards = (lidar - faces) / np.abs(lidar - faces)
    centres = faces - np.pi / 8 * widths * towards  # the mean depth of half a circle
    along_beam = returns.noise[beams] ** 2 / counts[is_post] + (widths / 20) ** 2
    across = (ranges[is_post] * filtered.increment) ** 2 / 12
    variance = _AS_FOR_WALLS * (along_beam + across) / 2
    normals = np.outer(towards, _SIDES).ravel()
    return LineFeatures(centres.repeat(2), normals, variance.repeat(2)), beams.repeat(2)
