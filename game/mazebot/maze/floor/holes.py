"""Find the holes in a map's walls that are too narrow for a robot."""

import numpy as np

from mazebot.core.geometry import Floats, Mask

NARROWEST_DOOR = 0.29  # m; the pilot drives a Burger through no narrower one

_OF_A_CORRIDOR = 0.5  # in a maze for a smaller robot, a hole is at most this share of one
_OPPOSITE = -0.7  # the cosine between the directions to a gap's two sides is less than this


def plugs_for(blocked: Mask, resolution: float) -> Mask:
    """Return a line of pixels across each gap that is too narrow."""
    plugs = np.zeros_like(blocked)
    if resolution >= NARROWEST_DOOR or not blocked.any():
        return plugs
    one_side, other_side = _gaps_in(blocked)
    widths = np.linalg.norm(one_side - other_side, axis=0) - 1  # pixels
    if not len(widths):
        return plugs
    # Of four gaps, at least one lies across a corridor. A few pixels alone are no corridor.
    corridor = np.quantile(widths, 0.75) if len(widths) > min(blocked.shape) / 4 else np.inf
    is_hole = widths < min(NARROWEST_DOOR / resolution, _OF_A_CORRIDOR * corridor)
    for share in np.linspace(0, 1, 2 * int(widths[is_hole].max(initial=0)) + 4):
        place = (1 - share) * one_side[:, is_hole] + share * other_side[:, is_hole]
        plugs[tuple(np.rint(place).astype(int))] = True
    return plugs & ~blocked


def _gaps_in(blocked: Mask) -> tuple[Floats, Floats]:
    """Return pairs of wall pixels that face each other, as two arrays [row or column, pair].

    Half way across a gap, two pixels side by side have their nearest walls on opposite sides.
    """
    from scipy import ndimage

    nearest = ndimage.distance_transform_edt(~blocked, return_distances=False, return_indices=True)
    firsts = []
    seconds = []
    for step in ((1, 0), (0, 1)):
        first = nearest[:, : blocked.shape[0] - step[0], : blocked.shape[1] - step[1]]
        second = nearest[:, step[0] :, step[1] :]
        rows, columns = np.nonzero((np.abs(first - second) > 1).any(axis=0))
        middle = np.array([rows + step[0] / 2, columns + step[1] / 2])
        to_first = first[:, rows, columns] - middle
        to_second = second[:, rows, columns] - middle
        lengths = np.linalg.norm(to_first, axis=0) * np.linalg.norm(to_second, axis=0)
        is_gap = (to_first * to_second).sum(axis=0) < _OPPOSITE * lengths
        firsts.append((middle + to_first)[:, is_gap])
        seconds.append((middle + to_second)[:, is_gap])
    return np.hstack(firsts), np.hstack(seconds)
