"""Mark a finish with the mouse: click a goal, or drag the bounds."""

import math
from enum import Enum

import numpy as np

from mazebot.core.finish import Bounds, Finish
from mazebot.core.geometry import Points
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.slam.occupancy_grid import WALL
from mazebot.view.sources.scene import Scene

_ROUND_THE_ROBOT = 2.2  # m that are shown while marking
_ROUND_THE_WALLS = 0.5  # m, likewise
_ANGLES = np.radians(np.arange(-45, 45))
_STRIP = 0.04  # m
_MOST_POINTS = 2000
_SQUARE = math.radians(1.5)  # a smaller angle counts as zero
_SMALLEST = 0.1  # m; less was a click, not a drag


class MarkingMode(Enum):
    """The kind of finish that is being marked. Each value is the instruction for the user."""

    GOAL = "Click where the robot is to go"
    BOUNDS = "Drag from corner to corner, just outside the maze's outer wall"


class Marking:
    """A finish that is being marked, from the key press until the mouse button is released."""

    def __init__(self, mode: MarkingMode, scene: Scene) -> None:
        self.mode = mode
        self.draft = Finish()  # on the floor
        walls = _known_walls(scene)
        robot = scene.pose.position
        self._yaw = wall_angle_of(walls)
        self._corner = 0j
        # The picture must hold the whole maze, and stand still under the mouse.
        square = np.array([-1 - 1j, 1 + 1j])
        around = np.add.outer(walls, _ROUND_THE_WALLS * square).ravel()
        self.shown: Points = np.append(around, robot + _ROUND_THE_ROBOT * square)

    def press(self, point: complex) -> None:
        self._corner = point
        self.drag(point)

    def drag(self, point: complex) -> None:
        if self.mode is MarkingMode.GOAL:
            self.draft = Finish(point)
            return
        bounds = Bounds.between(self._corner, point, self._yaw)
        is_large = min(bounds.x_max - bounds.x_min, bounds.y_max - bounds.y_min) > _SMALLEST
        self.draft = Finish(bounds=bounds if is_large else None)


def wall_angle_of(walls: Points) -> float:
    """Return the angle, within 45 degrees of the axes, that most walls lie along or across.

    A robot is placed by hand, so its frame is seldom square to the maze.
    """
    if not len(walls):
        return 0.0
    walls = walls[:: 1 + len(walls) // _MOST_POINTS]

    def crowding(angle: float) -> int:
        turned = walls * np.exp(-1j * angle) / _STRIP
        strips = (
            np.unique(np.rint(side), return_counts=True)[1] for side in (turned.real, turned.imag)
        )
        return sum(int(np.square(counts).sum()) for counts in strips)

    best = float(max(_ANGLES, key=crowding))
    return best if abs(best) > _SQUARE else 0.0


def _known_walls(scene: Scene) -> Points:
    """Return points on the walls: the true ones, or else those of the map and the last scan.

    The points are in the floor's frame.
    """
    if scene.walls is not None:
        return scene.walls.points(_STRIP)
    in_view = scene.returns[np.abs(scene.returns - scene.pose.position) < MAP_RANGE]
    if (image := scene.map) is None:
        return in_view
    x, y = np.nonzero(image.cells == WALL)
    mapped = image.corner + (x + 0.5 + 1j * (y + 0.5)) * image.resolution
    return np.append(scene.start.to_world(mapped), in_view)
