"""The floor plan, which holds a maze that is measured in metres, such as a ROS or SDF map."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds, Finish
from mazebot.core.geometry import Mask, Points, Pose, area_in, rectangle
from mazebot.core.opening import Opening
from mazebot.maze.floor.holes import plugs_for
from mazebot.maze.floor.walls import BOARD_THICKNESS, Walls
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.run_length_encoding import RunLengths

CORRIDOR = 0.5  # m, in a floor plan that has no scale of its own
MAX_BOARDS = 20_000

_LARGEST_SPECK = 0.2  # m


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """A map of walls at any angle: an image, with its scale and its position in metres."""

    blocked: Mask  # [row, column], from the top left
    resolution: float  # m a pixel
    corner: Pose  # of the image's bottom left corner
    start: Pose | None = None  # the start and the goal are None unless they are marked
    goal: complex | None = None
    unknown: Mask | None = None  # the pixels that the map's maker has not seen
    boards: Walls | None = None  # the exact walls, if they are known better than the pixels
    corridor: float | None = None  # a corridor's width in m; None if it may not be scaled
    bounds: Bounds | None = None  # in the frame of the start; None unless they are marked
    entrance: Opening | None = field(default=None, repr=False)  # as the map's run found it
    goal_radius: float = field(default=USUAL_GOAL_RADIUS, repr=False)  # m

    @classmethod
    def of_outlines(
        cls, outlines: Iterable[Points], points_to_hold: Sequence[complex] = (), margin: float = 0.0
    ) -> FloorPlan:
        """Draw a floor plan from the outlines of solids, and of the holes in them.

        It is large enough for `points_to_hold` too, with `margin` metres of floor round everything.
        """
        solids = list(outlines)
        corners = np.concatenate(
            [*solids, *(point + rectangle(0.01, 0.01) for point in points_to_hold)]
        )
        low = complex(corners.real.min(), corners.imag.min()) - margin * (1 + 1j)
        size = complex(corners.real.max(), corners.imag.max()) + margin * (1 + 1j) - low
        resolution = max(BOARD_THICKNESS, max(size.real, size.imag) / (MAX_BLOCKS - 1))
        width, height = (max(1, int(side / resolution + 0.999)) for side in (size.real, size.imag))
        empty = cls(np.zeros((height, width), bool), resolution, Pose.at(low, 0))
        return replace(empty, blocked=empty.covered_by(solids))

    def covered_by(self, outlines: Sequence[Points]) -> Mask:
        """Return which pixels these solids cover. An outline that goes clockwise is a hole."""
        from PIL import Image, ImageDraw

        image = Image.new("L", self.blocked.shape[::-1])
        pen = ImageDraw.Draw(image)
        edges = []
        for outline in sorted(outlines, key=lambda outline: -abs(area_in(outline))):
            # Shrink it slightly, so that a side on a pixel's edge does not fill the next pixel too.
            pixels = (outline - self.corner.position) / self.resolution
            inwards = pixels.mean() - pixels
            pixels = pixels + 0.01 * (np.sign(inwards.real) + 1j * np.sign(inwards.imag))
            points = [(int(point.real), int(point.imag)) for point in pixels]
            pen.polygon(points, int(area_in(outline) >= 0))
            edges.append([*points, points[0]])
        for edge in edges:
            pen.line(edge, 1)  # filling alone leaves pinholes in a thin board
        return np.array(image)[::-1] > 0

    @cached_property
    def plugged(self) -> Mask:
        """The walls, and a plug in each hole that no robot could pass."""
        if self.corridor is not None:  # it has no scale
            return self.blocked
        return self.blocked | plugs_for(self.blocked, self.resolution)

    @cached_property
    def outside(self) -> Mask:
        """The unknown space round the map, which reaches the image's edge."""
        from scipy import ndimage

        if self.unknown is None or not self.unknown.any():
            return np.zeros_like(self.blocked)
        regions, _ = ndimage.label(np.pad(self.unknown & ~self.plugged, 1, constant_values=True))
        return regions[1:-1, 1:-1] == regions[0, 0]

    @cached_property
    def solid(self) -> Mask:
        """What stops a simulated robot: the walls, and unknown space inside the map.

        A speck of the unknown is only where no beam happened to fall.
        """
        from scipy import ndimage

        if self.unknown is None or not self.unknown.any():
            return self.blocked
        regions, _ = ndimage.label(self.unknown & ~self.outside)
        boxes = ndimage.find_objects(regions)
        sizes = np.array([0, *(max(regions[box].shape) for box in boxes)]) * self.resolution
        return self.blocked | (sizes > _LARGEST_SPECK)[regions]

    @property
    def finish(self) -> Finish:
        """The marked goal and bounds, in the floor plan's own frame."""
        return Finish(self.goal, Finish(None, self.bounds).to_world(self.start or Pose()).bounds)

    def point_of(self, cell: tuple[float, float]) -> complex:
        """Return the position of a pixel's centre, in metres."""
        local = complex(cell[0] + 0.5, len(self.blocked) - cell[1] - 0.5)
        return self.corner.to_world(local * self.resolution)

    def points_of(self, pixels: Mask) -> Points:
        rows, columns = np.nonzero(pixels)
        return self.corner.to_world(
            (columns + 0.5 + 1j * (len(pixels) - rows - 0.5)) * self.resolution
        )

    @property
    def edge_of_the_unknown(self) -> Points:
        """The centres of the unknown pixels that touch known floor."""
        from scipy import ndimage

        unknown = np.zeros_like(self.blocked) if self.unknown is None else self.unknown
        beside_floor = ndimage.binary_dilation(~unknown & ~self.blocked, np.ones((3, 3), bool))
        return self.points_of(unknown & beside_floor)

    def cell_at(self, point: complex) -> tuple[int, int]:
        local = self.corner.to_local(point) / self.resolution
        return int(local.real // 1), len(self.blocked) - 1 - int(local.imag // 1)

    def is_solid_at(self, point: complex) -> bool:
        column, row = self.cell_at(point)
        height, width = self.blocked.shape
        return 0 <= row < height and 0 <= column < width and bool(self.solid[row, column])

    def scaled(self, factor: float) -> FloorPlan:
        boards = self.boards
        start = self.start
        entrance = self.entrance
        return replace(
            self,
            resolution=self.resolution * factor,
            corner=Pose.at(self.corner.position * factor, self.corner.yaw),
            start=start and Pose.at(start.position * factor, start.yaw),
            goal=None if self.goal is None else self.goal * factor,
            boards=boards and Walls(boards.starts * factor, boards.ends * factor, boards.thickness),
            corridor=self.corridor and self.corridor * factor,
            entrance=entrance and Opening(entrance.left * factor, entrance.right * factor),
        )

    @cached_property
    def walls(self) -> Walls:
        """The exact `boards` or, without them, a board for each run of pixels on a wall's edge."""
        from scipy import ndimage

        if self.boards is not None:
            return self.boards
        edge = self.solid & ~ndimage.binary_erosion(self.solid)
        in_row = ndimage.binary_opening(edge, np.ones((1, 2), bool))
        across = RunLengths.of(in_row)
        down = RunLengths.of((edge & ~in_row).T)
        columns = np.hstack([[across.starts, across.stops - 1], [down.rows, down.rows]])
        rows = np.hstack([[across.rows, across.rows], [down.starts, down.stops - 1]])
        if not 0 < rows.shape[1] <= MAX_BOARDS:
            raise BadInputError(f"a robot's map must have from 1 to {MAX_BOARDS} pieces of wall")
        local = columns + 0.5 + 1j * (len(edge) - rows - 0.5)
        is_one_pixel = local[0] == local[1]
        local[1, is_one_pixel] += 1e-6  # a board needs a direction
        starts, stops = self.corner.to_world(local * self.resolution)
        return Walls(starts, stops, self.resolution)
