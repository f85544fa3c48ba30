"""Draw the two large layers under a robot: its map, and the true walls."""

import math
from typing import Any

import numpy as np
import pygame
from pygame import gfxdraw

from mazebot.core.geometry import Pose, as_columns
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.slam.occupancy_grid import FREE, UNKNOWN, WALL, MapImage
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.camera import Camera

_PALETTE = [
    {FREE: theme.SEEN_FLOOR, WALL: theme.MAPPED_WALL}.get(n, theme.BACKGROUND) for n in range(256)
]
_FEW_WALLS = 80  # this many can be smoothed again in each frame
_FAR = 2**14  # pixels; gfxdraw's coordinates have 16 bits


class MapLayer:
    """The picture of the robot's map.

    A new map is rotated to the floor's axes once, while it is small. A frame only magnifies it.
    """

    def __init__(self) -> None:
        self._image: MapImage | None = None
        self._start = Pose()
        self._upright: Any = None  # [row, column], with a rim of unknown floor
        self._top_left = 0j
        self._camera: Camera | None = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, surface: pygame.Surface, camera: Camera, image: MapImage, start: Pose) -> None:
        if not all(camera.size):
            return  # a tiny window leaves it no pixel
        if image is not self._image or start != self._start:
            self._turn(image, start)
        if camera != self._camera:
            self._camera = camera
            self._picture = self._magnified(camera, image)
        surface.blit(self._picture, (0, 0))

    def _magnified(self, camera: Camera, image: MapImage) -> pygame.Surface:
        corner = camera.on_screen(self._top_left)
        pitch = camera.scale * image.resolution
        width, height = camera.size
        rows = _cells_under(height, corner.imag, pitch, self._upright.shape[0])
        columns = _cells_under(width, corner.real, pitch, self._upright.shape[1])
        part = self._upright[rows[0] : rows[-1] + 1]
        return shapes.magnified(part, rows - rows[0], columns, _PALETTE)

    def _turn(self, image: MapImage, start: Pose) -> None:
        """Rotate the map to the floor's axes.

        Pygame pads a rotated image with its top left pixel's colour, so a rim is added first.
        """
        self._image = image
        self._start = start
        self._camera = None
        cells = np.pad(image.cells, 2, constant_values=UNKNOWN).view(np.uint8)
        # Rows of x and columns of y make a picture that is already a quarter turn to the right.
        picture = pygame.image.frombuffer(np.ascontiguousarray(cells).data, cells.shape[::-1], "P")
        picture = pygame.transform.rotate(picture, math.degrees(start.yaw) + 90)
        self._upright = pygame.surfarray.pixels2d(picture).T.copy()
        middle = start.to_world(image.corner + complex(*image.cells.shape) * image.resolution / 2)
        self._top_left = middle - complex(*picture.get_size()).conjugate() * image.resolution / 2


def _cells_under(pixels: int, edge: float, pitch: float, cells: int) -> Any:
    """Return the cell under each pixel of a line. `edge` and `pitch` are in pixels."""
    return np.clip((np.arange(pixels) + 0.5 - edge) / pitch, 0, cells - 1).astype(int)


class WallLayer:
    """The picture of the true walls.

    It is cached while the camera stands still. While the camera moves, the walls are smoothed only
    if few are in view.
    """

    def __init__(self) -> None:
        self._last: tuple[Camera, Walls] | None = None
        self._kept: pygame.Surface | None = None

    def draw(self, surface: pygame.Surface, camera: Camera, walls: Walls) -> None:
        if (camera, walls) != self._last:
            self._last = (camera, walls)
            self._kept = None
            _draw_walls(surface, camera, walls, _FEW_WALLS)
            return
        if self._kept is None:
            self._kept = pygame.Surface(camera.size)
            self._kept.fill(theme.BACKGROUND)
            _draw_walls(self._kept, camera, walls, math.inf)
            self._kept.set_colorkey(theme.BACKGROUND, pygame.RLEACCEL)
        surface.blit(self._kept, (0, 0))


def _draw_walls(
    surface: pygame.Surface, camera: Camera, walls: Walls, most_smoothed: float
) -> None:
    starts = as_columns(camera.on_screen(walls.starts))
    ends = as_columns(camera.on_screen(walls.ends))
    width = walls.thickness * camera.scale
    low = np.minimum(starts, ends) - width
    high = np.maximum(starts, ends) + width
    is_seen = ((high >= 0) & (low <= camera.size)).all(axis=1)
    if is_seen.sum() > most_smoothed:
        for x, y, to_x, to_y in np.rint(np.hstack([starts, ends])[is_seen]).astype(int).tolist():
            pygame.draw.line(surface, theme.WALL, (x, y), (to_x, to_y), math.ceil(width))
        return
    corners = np.rint(as_columns(camera.on_screen(walls.outlines[is_seen])))
    for pixels in np.clip(corners, -_FAR, _FAR).astype(int).tolist():
        gfxdraw.aapolygon(surface, pixels, theme.WALL)  # `aalines` would leave dark seams
        pygame.draw.polygon(surface, theme.WALL, pixels)
