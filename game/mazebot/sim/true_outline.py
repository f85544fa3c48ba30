"""The true outline of a maze, by which the referee says whether the robot is outside."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points, convex_hull, depth_in_hull
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile

_FINEST = 0.05  # m between two points
_MOST_POINTS = 1000  # along each side
_FURNITURE = 1.0  # m; a smaller thing that stands alone is no part of the maze
_BAY = np.radians(80)  # the least angle between a bay's sides
_IN_THE_BAY = 1.0  # m from both its sides
_BEARINGS = np.radians(np.arange(0, 360, 5))


class TrueOutline:
    """The convex hull of a maze's walls, less the bays of a maze that is not convex, like an L."""

    def __init__(self, walls: Walls, room: Walls | None, robot: Profile) -> None:
        if room is not None:
            is_maze = ~(np.isin(walls.starts, room.starts) & np.isin(walls.ends, room.ends))
            walls = Walls(walls.starts[is_maze], walls.ends[is_maze], walls.thickness)
        self._margin = robot.swept_radius
        self._points = _without_furniture(walls, robot.half_width)
        self._hull = convex_hull(self._points)

    def is_outside(self, positions: Points, clearances: Floats) -> Mask:
        """Whether the whole robot is outside at each position, whose clearance is given."""
        is_outside = depth_in_hull(positions, self._hull) < -self._margin
        may_be_in_bay = ~is_outside & (clearances > _IN_THE_BAY)
        if may_be_in_bay.any():
            is_outside[may_be_in_bay] = self._is_in_bay(positions[may_be_in_bay])
        return is_outside

    def _is_in_bay(self, positions: Points) -> Mask:
        """Whether each lies well inside a wedge that has no wall in it, however far it goes."""
        is_in_bay = np.zeros(len(positions), bool)
        for bearing in _BEARINGS:
            # Each point gets two coordinates: its distances into the wedge from its two sides.
            first_side = np.exp(-1j * bearing)
            second_side = -np.exp(-1j * (bearing + _BAY))
            first = (self._points * first_side).imag
            second = (self._points * second_side).imag
            tip_first = (positions * first_side).imag - _IN_THE_BAY
            tip_second = (positions * second_side).imag - _IN_THE_BAY
            # The wedge is empty if no wall is beyond its tip in both coordinates.
            order = first.argsort()
            deepest = np.append(np.maximum.accumulate(second[order][::-1])[::-1], -np.inf)
            is_in_bay |= deepest[first[order].searchsorted(tip_first)] < tip_second
        return is_in_bay


def _without_furniture(walls: Walls, half_width: float) -> Points:
    """Points on the walls. Things that the robot cannot pass between are measured as one."""
    low, high = walls.extent
    step = max(_FINEST, abs(high - low) / _MOST_POINTS)
    points = walls.points(step)
    cells = np.round((points - low) / step)
    x = cells.real.astype(int)
    y = cells.imag.astype(int)
    free = np.ones((x.max() + 1, y.max() + 1), bool)
    free[x, y] = False
    things, count = ndimage.label(ndimage.distance_transform_edt(free) * step <= half_width + step)
    thing = things[x, y]
    numbers = np.arange(1, count + 1)
    widths = ndimage.maximum(x, thing, numbers) - ndimage.minimum(x, thing, numbers)
    heights = ndimage.maximum(y, thing, numbers) - ndimage.minimum(y, thing, numbers)
    sizes = step * np.maximum(widths, heights)
    return points[sizes[thing - 1] >= _FURNITURE] if sizes.max() >= _FURNITURE else points
