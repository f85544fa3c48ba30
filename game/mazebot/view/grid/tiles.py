"""Draw a sheet from above. A frame's time depends only on the cells that are on the screen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
import pygame

from mazebot.core.geometry import Ints, Mask, Points
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.view.grid.mosaic import mosaic, palette
from mazebot.view.grid.sprites import RunnerSprite, middle_of
from mazebot.view.ui import icons, shapes, theme
from mazebot.view.ui.camera import Camera, Lens
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.theme import Colour

_LEAST, _NEAR, _CLOSE, _MOST = 2, 16, 40, 110  # pixels from cell to cell
_LARGEST_SEEN_WHOLE = 32  # cells a side
_MARGIN = 14  # pixels
_SMALLEST_ICON = 20  # pixels; the start, a goal and a runner are never drawn smaller
_FONT_SIZES = (18, 22, 28, 36)  # pixels; few, so that zooming seldom renders the numbers again
_MOST_NUMBERS = 900  # more on one screen would be too small to read, and too slow to draw


def grid_lens(walked: CellLayers | None = None) -> Lens:
    """Return a lens for a grid. It starts zoomed in if `walked` is too large to see whole."""
    lens = Lens(_LEAST, _CLOSE, _MOST)
    if walked and max(walked.inside.shape) > _LARGEST_SEEN_WHOLE:
        lens.look_closely()
    return lens


class Tiles:
    """The drawing of a sheet in one frame: its cells, walls, marks and runners."""

    def __init__(
        self,
        surface: pygame.Surface,
        sheet: CellLayers,
        lens: Lens,
        at: complex,
        seconds: float,
        look: Look = USUAL,
        margin: int = _MARGIN,
    ) -> None:
        """Aim the camera for this frame. The lens follows the point `at`."""
        (rows, columns) = sheet.inside.shape
        (width, height) = surface.get_size()
        # Above and below a large maze, a margin would cost every cell one of its few pixels.
        above = margin if rows <= _LARGEST_SEEN_WHOLE else 1
        room = max(1, width - 2 * margin), max(1, height - 2 * above)
        aimed = lens.aim(complex(0, -rows), complex(columns), at, room, seconds)
        self._surface = surface
        self._sheet = sheet
        self._look = look
        self._pitch = pitch = int(aimed.scale + 1e-6)  # whole, so all walls are equally thick
        self._icon_size = max(pitch, min(_SMALLEST_ICON, width // 10, height // 10), 4)
        self.camera = Camera(aimed.centre, pitch, (width, height))
        corner = self.camera.on_screen(0j)
        x = round(corner.real)
        y = round(corner.imag)
        self._seen = _on_screen(y, height, pitch, rows), _on_screen(x, width, pitch, columns)
        self._corner = complex(x, y)
        self._first = x + self._seen[1].start * pitch, y + self._seen[0].start * pitch

    def draw(self, *, has_bare_posts: bool = False) -> "Tiles":
        sheet = self._sheet
        pitch = self._pitch
        is_near = self._pitch >= _NEAR
        picture = mosaic(sheet, self._seen, is_near=is_near, has_bare_posts=has_bare_posts)
        line = 0 if sheet.is_blocks else min(max(1, round(pitch / 11)), pitch - 1)
        rows, columns = (_spread(side, line, pitch) for side in picture.shape)
        image = shapes.magnified(picture, rows, columns, palette(is_near, self._look))
        covered = self._surface.blit(image, [edge - line // 2 for edge in self._first])
        shapes.fill_around(self._surface, self._look.background, covered)
        if is_near:
            self._passages()
            self._numbers()
        self._places()
        return self

    def holds(self, pixel: complex) -> bool:
        return pygame.Rect((0, 0), self.camera.size).collidepoint(pixel.real, pixel.imag) == 1

    def cells_in_view(self) -> Iterator[Any]:
        maze = self._sheet.maze
        (rows, columns) = self._seen
        for row, x in product(range(rows.start, rows.stop), range(columns.start, columns.stop)):
            level, column = divmod(x, maze.width + 1)
            yield (column, row, level)[: len(maze.start)]

    def draw_runner(self, sprite: RunnerSprite) -> None:
        self.put(sprite.image(self._icon_size), sprite.position)

    def mark(self, position: complex, shape: shapes.Shape) -> None:
        """Draw `shape` at `position`. The shape is measured in cells, with y downwards."""
        centre = self.pixel(position)
        shapes.draw(
            self._surface, [(colour, centre + self._icon_size * part) for colour, part in shape]
        )

    def frame(self, position: complex, outline: Points, colour: Colour) -> None:
        """Draw the edge of a rectangle, as a cursor."""
        inner = outline - 0.05 * (np.sign(outline.real) + 1j * np.sign(outline.imag))
        self.mark(
            position, [(colour, np.concatenate([outline, outline[:1], inner[:1], inner[::-1]]))]
        )

    def icon(self, position: complex, kind: str) -> None:
        self.put(icons.on_cell(kind, self._icon_size), position)

    def _passages(self) -> None:
        sheet = self._sheet
        seen = self._seen
        shown = self._sheet.shown[self._seen]
        for way, is_seen in enumerate((shown.copy(), shown.copy())):  # east, and south
            is_seen[: len(shown) - way, : shown.shape[1] - 1 + way] |= shown[way:, 1 - way :]
            chalk = sheet.chalk[way][seen]
            lines = {"string": sheet.string[way][seen] > 0, "route": sheet.route[way][seen] > 0}
            for kind, mask in (lines | {"once": chalk == 1, "twice": chalk == 2}).items():
                if mask.any():
                    image = icons.on_passage(kind, bool(way), self._pitch)
                    self._stamp(mask & is_seen, image, 0.5j if way else 0.5)
        for mask, across in zip(sheet.route[2:, seen[0], seen[1]] > 0, (1, -1), strict=True):
            if mask.any():
                image = icons.on_cell("falling" if across > 0 else "rising", 2 * self._pitch)
                self._stamp(mask, image, complex(across, 1) / 2)
        for kind, mask in zip(("up", "down"), sheet.stairs[:, seen[0], seen[1]], strict=True):
            if mask.any():
                self._stamp(mask & shown, icons.on_cell(kind, self._pitch))

    def _numbers(self) -> None:
        """Write the cells' numbers and costs. A large cell has room for both, off its centre."""
        sheet = self._sheet
        seen = self._seen
        is_roomy = self._pitch >= _CLOSE
        is_floor = sheet.shown[seen] & ~sheet.solid[seen]
        is_clear = is_floor & ~sheet.ends[seen] & (sheet.tint[seen] != Tint.ROUTE)
        has_number = is_clear & (sheet.numbers[seen] > 0)
        in_corner = is_roomy or sheet.maze.start[2:] != ()  # clear of stairs too
        self._write(sheet.numbers[seen], has_number, theme.TEXT, (-0.2 - 0.26j) * in_corner)
        if sheet.costs is not None and (is_roomy or not has_number.any()):
            costs = sheet.costs[seen]
            is_rough = (is_floor if is_roomy else is_clear) & (costs != 1)
            self._write(costs, is_rough, theme.BAD, (0.25 + 0.28j) * is_roomy)

    def _places(self) -> None:
        """Draw the start and the ends. A goal shows through the fog, but an exit does not."""
        sheet = self._sheet
        goals = self._sheet.maze.goals
        ends = sheet.ends[self._seen] if goals else sheet.ends[self._seen] & sheet.shown[self._seen]
        is_crowd = np.count_nonzero(ends) > _LARGEST_SEEN_WHOLE
        self._stamp(ends, icons.on_cell("end", self._pitch if is_crowd else self._icon_size))
        self.put(icons.on_cell("start", self._icon_size), middle_of(sheet, sheet.maze.start))
        if goals:
            shapes.point_to(
                self._surface, theme.GOAL, self.pixel(middle_of(sheet, next(iter(goals))))
            )

    def _write(self, numbers: Any, mask: Mask, colour: Colour, at: complex) -> None:
        """Write the numbers of the cells in `mask`, if the longest number fits.

        `at` is the offset from a cell's centre, in cells, with y downwards.
        """
        whole = np.rint(numbers[mask]).astype(int)
        room = 0.8 * self._pitch
        if not 0 < len(whole) <= _MOST_NUMBERS * self._surface.get_height() / 600:
            return
        size = max((s for s in _FONT_SIZES if s <= 0.4 * self._pitch), default=_FONT_SIZES[0])
        width, height = icons.number_image(int(whole.max()), colour, size).get_size()
        if width > room:
            return
        across = np.clip(at.real, -(slack := (room - width) / 2 / self._pitch), slack)
        corners = self._corners(mask, complex(across, at.imag), (width, height - 2))
        images = [icons.number_image(number, colour, size) for number in whole.tolist()]
        self._surface.blits(list(zip(images, corners, strict=True)), False)

    def _stamp(self, mask: Mask, image: pygame.Surface, at: complex = 0j) -> None:
        corners = self._corners(mask, at, image.get_size())
        self._surface.blits([(image, corner) for corner in corners], False)

    def _corners(self, mask: Mask, at: complex, size: tuple[int, int]) -> list[tuple[int, int]]:
        """Return the top left pixels for an image of `size` on each cell in `mask`.

        `at` is the image's offset from the cell's centre, in cells.
        """
        rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
        x, y = (
            (
                index * self._pitch + first + int(((off + 0.5) * self._pitch - side / 2) // 1)
            ).tolist()
            for index, first, off, side in zip(
                (columns, rows), self._first, (at.real, at.imag), size, strict=True
            )
        )
        return list(zip(x, y, strict=True))

    def put(self, image: pygame.Surface, position: complex) -> None:
        corner = self.pixel(position) - complex(*image.get_size()) / 2
        self._surface.blit(image, (round(corner.real), round(corner.imag)))

    def pixel(self, position: complex) -> complex:
        return self._corner + position.conjugate() * self._pitch


@lru_cache(maxsize=32)
def _spread(count: int, line: int, pitch: int) -> Ints:
    """Return, for each pixel, which of `count` alternating walls and cells it shows."""
    return np.arange(count).repeat(np.resize([line, pitch - line], count))


def _on_screen(corner: int, pixels: int, pitch: int, cells: int) -> slice:
    """Return the visible rows or columns, and one more on each side. It is never empty."""
    first = min(max(-corner // pitch - 1, 0), cells - 1)
    return slice(first, max((pixels - corner) // pitch + 2, first + 1))
