"""Search the true floor for a way out."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points
from mazebot.core.opening import Opening
from mazebot.sim.true_entrance import is_in_cell_of
from mazebot.sim.world import World

_FINEST = 0.02  # m
_MOST_POINTS = 2000  # along each side


class TrueFloor:
    """A grid of points over the true floor, with each point's distance to the nearest wall."""

    def __init__(self, world: World, margin: float) -> None:
        """Build the grid, which reaches `margin` metres beyond the walls."""
        self._world = world
        low, high = world.walls.extent
        step = max(_FINEST, abs(high - low) / _MOST_POINTS)
        self.step = step  # m between two points
        self.corner = low - margin * (1 + 1j)
        size = high - low + 2 * margin * (1 + 1j)
        steps = np.arange(0, max(size.real, size.imag), step)
        self.points = self.corner + steps[:, None] + 1j * steps
        free = np.ones(self.points.shape, bool)
        cells = (world.walls.points(step / 2) - self.corner) / step
        free[np.rint(cells.real).astype(int), np.rint(cells.imag).astype(int)] = False
        self.clearances = ndimage.distance_transform_edt(free) * step

    def has_way_out(self, entrance: Opening | None = None) -> bool:
        """Whether the robot can reach the finish over floor where it surely has room to turn.

        With an entrance, the way must lead in by that, and never back through it.
        """
        world = self._world
        step = self.step
        roomy = self.clearances > world.robot.swept_radius + 2 * step
        regions, _ = ndimage.label(roomy)
        from_start = np.where(roomy, np.abs(self.points - world.start.position), np.inf)
        way = np.linspace(world.start.position, self.points.flat[from_start.argmin()], 50)
        if self.clearance_at(way.astype(complex)).min() < world.robot.half_width / 2:
            return False  # the nearest roomy floor is behind a wall
        home = regions == regions.flat[from_start.argmin()]
        if entrance:
            regions, _ = ndimage.label(home & ~is_across(entrance, self.points, -step, step))
            behind = regions[is_across(entrance, self.points, step, 3 * step)]
            home = np.isin(regions, behind[behind > 0]) & ~is_in_cell_of(entrance, self.points)
        return bool(world.is_won_at(self.points[home], self.clearances[home] - step).any())

    def clearance_at(self, points: Points) -> Floats:
        cells = (points - self.corner) / self.step
        return ndimage.map_coordinates(
            self.clearances, [cells.real, cells.imag], order=1, mode="nearest"
        )


def is_across(opening: Opening, points: Points, least: float, most: float) -> Mask:
    """Return which points are in a strip across the opening, between two depths in metres."""
    depths = opening.depth_of(points)
    is_between_its_ends = np.abs(opening.offset_of(points)) <= opening.width / 2
    return (depths >= least) & (depths <= most) & is_between_its_ends
