"""Search the true floor for a way out."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Points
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

    def has_way_out(self) -> bool:
        """Whether the robot can reach the finish over floor where it surely has room to turn."""
        world = self._world
        step = self.step
        roomy = self.clearances > world.robot.swept_radius + 2 * step
        regions, _ = ndimage.label(roomy)
        from_start = np.where(roomy, np.abs(self.points - world.start.position), np.inf)
        way = np.linspace(world.start.position, self.points.flat[from_start.argmin()], 50)
        if self.clearance_at(way.astype(complex)).min() < world.robot.half_width / 2:
            return False  # the nearest roomy floor is behind a wall
        home = regions == regions.flat[from_start.argmin()]
        return bool((world.is_won_at(self.points, self.clearances - step) & home).any())

    def clearance_at(self, points: Points) -> Floats:
        cells = (points - self.corner) / self.step
        return ndimage.map_coordinates(
            self.clearances, [cells.real, cells.imag], order=1, mode="nearest"
        )
