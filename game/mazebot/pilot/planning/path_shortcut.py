"""Shorten a path by straight shortcuts, as if pulling a string tight round the walls."""

from collections.abc import Callable

import numpy as np

from mazebot.core.geometry import Floats, Points

_GRAIN = 0.02  # m
_PASSES = 4  # from each end in turn
_FIRST_STRIDE = 16  # points by which a shortcut is lengthened; it is halved at each wall


def distances_along(path: Points) -> Floats:
    """How far along the path each of its points is."""
    along = np.zeros(max(len(path), 1))
    along[1:] = np.abs(path[1:] - path[:-1]).cumsum()
    return along


def resampled(path: Points, spacing: float) -> Points:
    along = distances_along(path)
    return np.interp(np.linspace(0, along[-1], int(along[-1] / spacing) + 2), along, path)


def shortcut_path(route: Points, clearance_at: Callable[[Points], Floats], room: float) -> Points:
    """The corners of the shortened route. It keeps `room`, or as much as it had before."""
    for _ in range(_PASSES):
        route = _shortcut(resampled(route, _GRAIN), clearance_at, room)[::-1]
    return route


def _shortcut(route: Points, clearance_at: Callable[[Points], Floats], room: float) -> Points:
    allowed = np.minimum(clearance_at(route), room) - 1e-6

    def is_clear(first: int, last: int) -> bool:
        line = np.linspace(route[first], route[last], last - first + 1)
        return bool((clearance_at(line) >= allowed[first : last + 1]).all())

    corners = [0]
    end = len(route) - 1
    while corners[-1] < end:
        first = corners[-1]
        reached = first + 1
        stride = _FIRST_STRIDE
        while stride and reached < end:
            if is_clear(first, min(reached + stride, end)):
                reached = min(reached + stride, end)
            else:
                stride //= 2
        corners.append(reached)
    return route[corners]
