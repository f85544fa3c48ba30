"""How far along the way to the finish a robot has come. An assignment gives points for that."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Points
from mazebot.sim.shortest_route import FloorSearch, way_in
from mazebot.sim.true_entrance import is_in_cell_of
from mazebot.sim.true_floor import is_across
from mazebot.sim.world import World

_OFF_THE_SEARCH = 0.15  # m; a robot at a wall is this near to floor on which it could turn


def share_of_the_way(world: World, trail: Sequence[complex]) -> float:
    """Return by what share the robot has, at best, shortened its way to the finish.

    Driving out of the entrance is no gain, and nor is going round the outside to the exit.
    """
    ways = _WaysLeft(world)
    left = ways.at(np.array(trail, complex))
    stretches, count = ndimage.label(np.isfinite(left))  # of the trail, inside the maze
    gain = 0.0
    for number in range(1, count + 1):
        stretch = left[stretches == number]
        gain = max(gain, min(stretch[0], ways.whole) - stretch.min())
    return float(gain / ways.whole) if 0 < ways.whole < np.inf else 0.0


class _WaysLeft:
    """The length of the way to the finish, from each point of the floor that lies before it."""

    def __init__(self, world: World) -> None:
        from skimage.graph import MCP_Geometric  # it is slow to load, and most benches need none

        search = FloorSearch(world)
        self._search = search
        is_end = world.is_won_at(search.points, search.clearances)
        is_usable = search.is_usable
        may_begin = is_usable
        entrance = way_in(world)
        if entrance:
            is_end &= ~is_in_cell_of(entrance, search.points)
            is_usable = is_usable & ~is_across(entrance, search.points, -3 * search.step, 0)
            may_begin = is_usable & is_across(entrance, search.points, 0, np.inf)
        first = np.where(may_begin, np.abs(search.points - world.start.position), np.inf).argmin()
        regions, _ = ndimage.label(is_usable & ~is_end)
        is_before_the_end = (regions == regions.flat[first]) & (regions > 0)
        ends = is_end & is_usable & ndimage.binary_dilation(is_before_the_end)
        self._lengths = np.full(is_end.shape, np.inf)
        if ends.any():
            costs = np.where(is_before_the_end | ends, search.step, np.inf)
            self._lengths, _ = MCP_Geometric(costs).find_costs(np.argwhere(ends))
        self.whole = float(self._lengths.flat[first])  # m, from the start

    def at(self, points: Points) -> Floats:
        """Return it for each point: infinity for one that is not on a way there."""
        search = self._search
        cells = (points - search.points[0, 0]) / search.step
        where = np.clip(np.rint([cells.real, cells.imag]).astype(int), 0, len(search.points) - 1)
        gaps, nearest = ndimage.distance_transform_edt(~search.is_usable, return_indices=True)
        lengths = self._lengths[tuple(nearest[:, where[0], where[1]])]
        return np.where(gaps[tuple(where)] * search.step <= _OFF_THE_SEARCH, lengths, np.inf)
