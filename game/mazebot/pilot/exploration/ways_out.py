"""Ask the robot's map whether it has a way to a finish, or only gaps that are too narrow."""

from collections.abc import Callable

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask, Points
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.costmap import Costmap, Margins, distance_to
from mazebot.pilot.planning.hulls import distances_to
from mazebot.pilot.planning.outline import PORCH
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid

_BLUR = 0.045  # m of clearance that walls seen from afar may have taken
_A_CRACK = 0.12  # m; a narrower gap is one between two boards, or a hole in the map
_WALL_BLUR = 0.04  # m by which the map makes a gap narrower
_WIDTH_STEP = 0.01  # m between the widths of a gap that are tried
_BESIDE = 0.2  # m
_TRIED_RADIUS = 0.35  # m round a gap that has proved too narrow


class WaysOut:
    """The ways from one spot to the cells that `finishes` gives, on the whole map as it is now.

    Past a shut entrance is a finish too, since another way to that floor leads out of the maze.
    """

    def __init__(
        self,
        grid: OccupancyGrid,
        margins: Margins,
        spot: complex,
        finishes: Callable[[Costmap], Mask],
    ) -> None:
        costmap = Costmap.of(grid, grid.whole, margins)
        self._costmap = costmap
        self._spot = spot
        self._here = joined_to(spot, costmap.passable, costmap)
        self._porch = np.zeros_like(self._here)
        if grid.entrance and grid.is_entrance_shut:
            porch = grid.entrance.middle - PORCH / 2 * grid.entrance.inward
            self._porch[costmap.window.index(porch)] = True
        self._finishes = finishes(costmap)

    @property
    def may_lead_out(self) -> bool:
        """False only when the mapped walls shut the spot off from every finish."""
        return bool((self._finishes & self._here).any())

    @property
    def lead_round_entrance(self) -> bool:
        return bool((self._porch & self._here).any())

    @property
    def are_shut(self) -> bool:
        """Whether there is no way at all, even if the gaps are a little wider than they look."""
        return self.has_floor and not self._lead_out(self._passage - _BLUR, self._here)

    @property
    def has_floor(self) -> bool:
        """Whether there is room for the robot at the spot at all."""
        return bool(self._here.any())

    def share_beside(self, walls: Points) -> float:
        """The share of those walls that the floor within reach runs along."""
        reached = self._costmap.window.centres[self._here]
        return float(np.mean(distances_to(walls, reached) < self._passage + _BESIDE))

    def route_to_narrow_gap(self, tried: list[complex]) -> Points | None:
        """A route to a way out that is only just too narrow. From nearer, it may prove wider."""
        costmap = self._costmap
        if self.are_shut:
            return None
        near_here = ndimage.binary_dilation(self._here, iterations=2)
        beyond, _ = ndimage.label((costmap.clearance >= self._passage - _BLUR) & ~near_here)
        leads_out = np.isin(beyond, beyond[(self._finishes | self._porch) & (beyond > 0)])
        gaps = self._here & costmap.seen & (distance_to(leads_out, CELL) <= 3 * CELL)
        for spot in tried:
            gaps &= np.abs(costmap.window.centres - spot) > _TRIED_RADIUS
        if not gaps.any():
            return None
        return costmap.paths_from(self._spot).towards(costmap.nearest(gaps, self._spot))

    def narrow_gaps(self) -> str:
        """In words, how wide the way out is, if there is one for a smaller robot."""
        here = np.abs(self._costmap.window.centres - self._spot) < 2 * CELL
        needed = 2 * self._passage
        widths = np.arange(needed, _A_CRACK, -_WIDTH_STEP)
        widest = next((width for width in widths if self._lead_out(width / 2, here)), needed)
        if widest == needed:
            return ""
        return (
            f"the gaps that lead on are too narrow: about {widest + _WALL_BLUR:.2f} m, "
            f"where this robot needs {needed + 1.5 * _WALL_BLUR:.2f} m"
        )

    @property
    def _passage(self) -> float:
        return self._costmap.margins.passage

    def _lead_out(self, clearance: float, here: Mask) -> bool:
        """Whether a robot that needs that clearance can reach a finish."""
        regions, _ = ndimage.label(self._costmap.clearance >= clearance)
        finishes = (self._finishes | self._porch) & (regions > 0)
        return bool(np.isin(regions[here], regions[finishes]).any())


def joined_to(spot: complex, floor: Mask, costmap: Costmap) -> Mask:
    """The part of that floor which a robot at the spot can reach."""
    regions, _ = ndimage.label(floor)
    doorstep = costmap.nearest(floor, spot)
    if abs(doorstep - spot) > costmap.margins.comfort or not costmap.in_sight(spot, doorstep):
        return np.zeros_like(floor)
    return floor & (regions == regions[costmap.window.index(doorstep)])
