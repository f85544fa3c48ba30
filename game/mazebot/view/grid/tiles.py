"""Draw a maze of cells from above, for the window and for still pictures.

A position is x + iy in cells. The maze's top left corner is at 0, and y grows upwards.
The time that a frame takes depends only on the cells that are on the screen.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
import pygame

from mazebot.core.geometry import Ints, Mask, Points, as_columns
from mazebot.maze.cells.tower import Tower
from mazebot.play.cell_layers import EAST, SOUTH, SOUTH_EAST, SOUTH_WEST, CellLayers, Tint
from mazebot.view.grid.mosaic import mosaic, palette
from mazebot.view.grid.sprites import RunnerSprite, middle_of
from mazebot.view.ui import icons, shapes, theme
from mazebot.view.ui.camera import Camera, Lens
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.theme import Colour

# Pitches, which are pixels from cell to cell:
_LEAST = 2
_NEAR = 16  # from here on, lines and numbers are drawn on the cells
_CLOSE = 40  # from here on, a number fits into a cell's corner
_MOST = 110

_LARGEST_SEEN_WHOLE = 32  # cells a side
_MOST_LARGE_ENDS = 32  # more would cover each other
_MARGIN = 14  # pixels
_SMALLEST_ICON = 20  # pixels; the start, a goal and a runner are never drawn smaller
_FONT_SIZES = (18, 22, 28, 36)  # pixels; few, so that zooming seldom renders the numbers again
_NUMBERS_A_ROW = 1.5  # at most, for each row of pixels; more would be too slow to draw
# Offsets from a cell's centre, in cells, with y downwards:
_TOP_LEFT = -0.3 - 0.26j
_BOTTOM_RIGHT = 0.25 + 0.28j


def grid_lens(walked: CellLayers | None = None) -> Lens:
    """Return a lens for a grid. It starts zoomed in if `walked` is too large to see whole."""
    lens = Lens(_LEAST, _CLOSE, _MOST)
    if walked and max(walked.inside.shape) > _LARGEST_SEEN_WHOLE:
        lens.look_closely()
    return lens


class Tiles:
    """One frame's drawing of a maze: its cells, its walls, and all that lies on them."""

    def __init__(
        self,
        surface: pygame.Surface,
        layers: CellLayers,
        lens: Lens,
        at: complex,
        seconds: float,
        look: Look = USUAL,
        margin: int = _MARGIN,
    ) -> None:
        """Aim the camera for this frame. The lens follows the position `at`."""
        rows, columns = layers.inside.shape
        width, height = surface.get_size()
        # Above and below a large maze, a margin would cost every cell one of its few pixels.
        above = margin if rows <= _LARGEST_SEEN_WHOLE else 1
        room = max(1, width - 2 * margin), max(1, height - 2 * above)
        aimed = lens.aim(complex(0, -rows), complex(columns), at, room, seconds)
        pitch = int(aimed.scale + 1e-6)  # whole, so that all walls are equally thick
        self.pitch = pitch
        self.is_near = pitch >= _NEAR
        self.camera = Camera(aimed.centre, pitch, (width, height))
        self._surface = surface
        self._layers = layers
        self._look = look
        self._icon_size = max(pitch, min(_SMALLEST_ICON, width // 10, height // 10), 4)
        corner = self.camera.on_screen(0j)
        x = round(corner.real)
        y = round(corner.imag)
        self._corner = complex(x, y)
        seen_rows = _on_screen(y, height, pitch, rows)
        seen_columns = _on_screen(x, width, pitch, columns)
        self._seen = seen_rows, seen_columns
        # The top left pixel of the part that is seen.
        self._left = x + seen_columns.start * pitch
        self._top = y + seen_rows.start * pitch

    def draw(self, *, has_bare_posts: bool = False) -> "Tiles":
        """Draw everything that the layers hold."""
        self.draw_floor(has_bare_posts=has_bare_posts)
        self.draw_passages()
        self.draw_numbers()
        self._draw_start_and_ends()
        return self

    def draw_floor(self, *, has_bare_posts: bool = False) -> None:
        """Draw the walls and the colour of each cell, and clear the rest of the surface."""
        layers = self._layers
        pitch = self.pitch
        is_near = self.is_near
        picture = mosaic(layers, self._seen, is_near=is_near, has_bare_posts=has_bare_posts)
        wall = 0 if layers.is_blocks else min(max(1, round(pitch / 11)), pitch - 1)  # pixels
        rows = _spread(picture.shape[0], wall, pitch)
        columns = _spread(picture.shape[1], wall, pitch)
        colours = palette(is_near, self._look, tuple(layers.paints))
        image = shapes.magnified(picture, rows, columns, colours)
        covered = self._surface.blit(image, (self._left - wall // 2, self._top - wall // 2))
        shapes.fill_around(self._surface, self._look.background, covered)

    def draw_passages(self) -> None:
        """Draw the string, the route, the chalk and the stairs, if the cells are large enough."""
        if not self.is_near:
            return
        layers = self._layers
        seen = self._seen
        shown = layers.shown[seen]
        # A passage is seen if the cell at either end of it is.
        is_seen = {EAST: shown.copy(), SOUTH: shown.copy()}
        is_seen[EAST][:, :-1] |= shown[:, 1:]
        is_seen[SOUTH][:-1] |= shown[1:]
        for way, middle in ((EAST, 0.5), (SOUTH, 0.5j)):
            masks = {
                "string": layers.string[way][seen] > 0,
                "route": layers.route[way][seen] > 0,
                "once": layers.chalk[way][seen] == 1,
                "twice": layers.chalk[way][seen] == 2,
            }
            for kind, mask in masks.items():
                if mask.any():
                    image = icons.on_passage(kind, way == SOUTH, self.pitch)
                    self._stamp(mask & is_seen[way], image, middle)
        diagonals = (SOUTH_EAST, "falling", 0.5 + 0.5j), (SOUTH_WEST, "rising", -0.5 + 0.5j)
        for way, kind, middle in diagonals:
            mask = layers.route[way][seen] > 0
            if mask.any():
                self._stamp(mask, icons.on_cell(kind, 2 * self.pitch), middle)
        for kind, stairs in zip(("up", "down"), layers.stairs, strict=True):
            if stairs[seen].any():
                self._stamp(stairs[seen] & shown, icons.on_cell(kind, self.pitch))

    def draw_numbers(self, *, on_ends: bool = False) -> None:
        """Write the cells' numbers and costs, if the cells are large enough.

        A large cell has both, in two of its corners. A smaller one has one of them, and only
        where no route passes. `on_ends` is for a picture that has no rings on the ends.
        """
        if not self.is_near:
            return
        layers = self._layers
        seen = self._seen
        numbers = layers.numbers[seen]
        is_floor = layers.shown[seen] & ~layers.solid[seen]
        is_free = is_floor if on_ends else is_floor & ~layers.ends[seen]
        if self.pitch >= _CLOSE:
            self._write(numbers, is_free & (numbers >= 0), theme.TEXT, _TOP_LEFT)
            self._write_costs(is_floor, _BOTTOM_RIGHT)
            return
        is_free = is_free & (layers.tint[seen] != Tint.ROUTE)
        has_number = is_free & (numbers > 0)
        clear_of_stairs = _TOP_LEFT if isinstance(layers.maze, Tower) else 0j
        self._write(numbers, has_number, theme.TEXT, clear_of_stairs)
        if not has_number.any():
            self._write_costs(is_free, 0j)

    def draw_runner(self, sprite: RunnerSprite) -> None:
        self.put(sprite.image(self._icon_size), sprite.position)

    def line(self, positions: Points, colour: Colour, width: int) -> None:
        """Draw a line with round corners through the positions. `width` is in pixels."""
        pixels = np.rint(as_columns(self.pixel(positions))).astype(int).tolist()
        if len(pixels) > 1:
            pygame.draw.lines(self._surface, colour, False, pixels, width)
        if width > 3:
            for x, y in pixels:  # pygame centres a circle one pixel off from a line
                pygame.draw.circle(self._surface, colour, (x + 1, y + 1), width / 2)

    def line_through(self, cells: Sequence[Any], colour: Colour, width: int) -> None:
        """Draw a line through the middles of the cells. It has a gap at each flight of stairs."""
        rows, columns = self._layers.all_at(cells)
        middles = columns + 0.5 - 1j * (rows + 0.5)
        floors = columns // (self._layers.maze.width + 1)
        for on_one_floor in np.split(middles, np.flatnonzero(np.diff(floors)) + 1):
            self.line(on_one_floor, colour, width)

    def mark(self, position: complex, shape: shapes.Shape) -> None:
        """Draw `shape` at `position`. The shape is measured in cells, with y downwards."""
        in_pixels = [(colour, self._icon_size * part) for colour, part in shape]
        shapes.draw(self._surface, in_pixels, self.pixel(position))

    def frame(self, position: complex, outline: Points, colour: Colour) -> None:
        """Draw the edge of a rectangle, as a cursor."""
        inner = outline - 0.05 * (np.sign(outline.real) + 1j * np.sign(outline.imag))
        edge = np.concatenate([outline, outline[:1], inner[:1], inner[::-1]])
        self.mark(position, [(colour, edge)])

    def point_the_way(self, position: complex, across: int, down: int) -> None:
        """Draw a hint's arrow beside `position`."""
        arrow = complex(across, down) * (0.55 + 0.15 * shapes.CHEVRON)
        self.mark(position, [(theme.ACCENT, arrow)])

    def icon(self, position: complex, kind: str) -> None:
        self.put(icons.on_cell(kind, self._icon_size), position)

    def put(self, image: pygame.Surface, position: complex) -> None:
        """Draw `image` with its centre at `position`."""
        corner = self.pixel(position) - complex(*image.get_size()) / 2
        self._surface.blit(image, (round(corner.real), round(corner.imag)))

    def pixel(self, position: Any) -> Any:
        """Return the pixel of a position as x + iy, or the pixels of an array of them."""
        return self._corner + position.conjugate() * self.pitch

    def holds(self, pixel: complex) -> bool:
        return bool(self._surface.get_rect().collidepoint(pixel.real, pixel.imag))

    def cells_in_view(self) -> Iterator[Any]:
        rows, columns = (range(part.start, part.stop) for part in self._seen)
        for row, column in product(rows, columns):
            cell = self._layers.place_at(row, column)
            if cell is not None:
                yield cell

    def _draw_start_and_ends(self) -> None:
        """A goal shows through the fog, but an exit does not."""
        layers = self._layers
        goals = layers.maze.goals
        ends = layers.ends[self._seen]
        if not goals:
            ends = ends & layers.shown[self._seen]
        size = self.pitch if np.count_nonzero(ends) > _MOST_LARGE_ENDS else self._icon_size
        self._stamp(ends, icons.on_cell("end", size))
        self.icon(middle_of(layers, layers.maze.start), "start")
        if goals:
            goal = middle_of(layers, next(iter(goals)))
            shapes.point_to(self._surface, theme.GOAL, self.pixel(goal))

    def _write_costs(self, mask: Mask, offset: complex) -> None:
        if self._layers.costs is not None:
            costs = self._layers.costs[self._seen]
            self._write(costs, mask & (costs != 1), theme.BAD, offset)

    def _write(self, numbers: Any, mask: Mask, colour: Colour, offset: complex) -> None:
        """Write the numbers of the cells in `mask`, if the longest number fits."""
        whole = np.rint(numbers[mask]).astype(int)
        if not 0 < len(whole) <= _NUMBERS_A_ROW * self._surface.get_height():
            return
        fitting = [size for size in _FONT_SIZES if size <= 0.43 * self.pitch]
        size = max(fitting, default=_FONT_SIZES[0])
        width, height = icons.number_image(int(whole.max()), colour, size).get_size()
        slack = 0.4 - width / self.pitch / 2  # cells that it can move sideways, clear of the walls
        if slack < 0:
            return
        offset = complex(np.clip(offset.real, -slack, slack), offset.imag)
        corners = self._corners(mask, offset, (width, height - 2))
        images = [icons.number_image(number, colour, size) for number in whole.tolist()]
        self._surface.blits(list(zip(images, corners, strict=True)), False)

    def _stamp(self, mask: Mask, image: pygame.Surface, offset: complex = 0j) -> None:
        corners = self._corners(mask, offset, image.get_size())
        self._surface.blits([(image, corner) for corner in corners], False)

    def _corners(self, mask: Mask, offset: complex, size: tuple[int, int]) -> list[tuple[int, int]]:
        """Return the top left pixels for an image of `size` on each cell in `mask`.

        `offset` is the image's offset from the cell's centre, in cells, with y downwards.
        """
        rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
        within = (offset + 0.5 + 0.5j) * self.pitch - complex(*size) / 2
        x = self._left + int(within.real // 1) + columns * self.pitch
        y = self._top + int(within.imag // 1) + rows * self.pitch
        return list(zip(x.tolist(), y.tolist(), strict=True))


@lru_cache(maxsize=32)
def _spread(count: int, wall: int, pitch: int) -> Ints:
    """Return, for each pixel, which of `count` alternating walls and cells it shows."""
    return np.arange(count).repeat(np.resize([wall, pitch - wall], count))


def _on_screen(corner: int, pixels: int, pitch: int, cells: int) -> slice:
    """Return the visible rows or columns, and one more on each side. It is never empty."""
    first = min(max(-corner // pitch - 1, 0), cells - 1)
    end = max((pixels - corner) // pitch + 2, first + 1)
    return slice(first, end)
