"""The floor plan, which holds a maze that is measured in metres, such as a ROS or SDF map."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds, Finish
from mazebot.core.geometry import Mask, Points, Pose, rectangle
from mazebot.core.opening import Opening
from mazebot.maze.floor.walls import BOARD_THICKNESS, Walls
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.run_length_encoding import RunLengths

CORRIDOR = 0.5  # m, in a floor plan that has no scale of its own
MAX_BOARDS = 20_000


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
    unmapped_floor: Mask | None = None  # never seen, but floor by the map's own thresholds
    entrance: Opening | None = field(default=None, repr=False)  # as the map's run found it
    goal_radius: float = field(default=USUAL_GOAL_RADIUS, repr=False)  # m

    @classmethod
    def of_outlines(
        cls, outlines: Iterable[Points], points_to_hold: Sequence[complex] = (), margin: float = 0.0
    ) -> FloorPlan:
        """Draw a floor plan from the outlines of convex solids.

        It is large enough for `points_to_hold` too, with `margin` metres of floor round everything.
        """
        from PIL import Image, ImageDraw

        solids = list(outlines)
        corners = np.concatenate(
            [*solids, *(point + rectangle(0.01, 0.01) for point in points_to_hold)]
        )
        low = complex(corners.real.min(), corners.imag.min()) - margin * (1 + 1j)
        size = complex(corners.real.max(), corners.imag.max()) + margin * (1 + 1j) - low
        resolution = max(BOARD_THICKNESS, max(size.real, size.imag) / (MAX_BLOCKS - 1))
        width, height = (max(1, int(side / resolution + 0.999)) for side in (size.real, size.imag))
        image = Image.new("L", (width, height))
        pen = ImageDraw.Draw(image)
        for outline in solids:
            # Shrink it slightly, so that a side on a pixel's edge does not fill the next pixel too.
            pixels = (outline - low) / resolution
            inwards = pixels.mean() - pixels
            pixels = pixels + 0.01 * (np.sign(inwards.real) + 1j * np.sign(inwards.imag))
            points = [(int(point.real), int(point.imag)) for point in pixels]
            pen.polygon(points, 1)
            pen.line([*points, points[0]], 1)  # filling alone leaves pinholes in a thin board
        return cls(np.array(image)[::-1] > 0, resolution, Pose.at(low, 0))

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
        return 0 <= row < height and 0 <= column < width and bool(self.blocked[row, column])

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
        edge = self.blocked & ~ndimage.binary_erosion(self.blocked)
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
