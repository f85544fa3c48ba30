"""Draw on the cells what the debugger adds: place numbers, labels, claimed walls and a loop."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pygame

from mazebot.play.cell_layers import CellLayers
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import render_text
from mazebot.view.ui.theme import Colour

_LEGIBLE = 20  # pixels from cell to cell
_SIZES = (14, 18, 22, 28)  # pixels


class Annotations:
    """A pen for one frame of one maze."""

    def __init__(self, surface: pygame.Surface, tiles: Tiles, sheet: CellLayers) -> None:
        self._surface = surface
        self._tiles = tiles
        self._sheet = sheet
        self._pitch = tiles.camera.scale
        self.is_legible = self._pitch >= _LEGIBLE

    def write(self, texts: Mapping[Any, object], colour: Colour, at: complex) -> None:
        """Write on each cell. `at` is the offset from its centre, in cells, with y upwards."""
        if not (self.is_legible and texts):
            return
        size = max((one for one in _SIZES if one <= 0.42 * self._pitch), default=_SIZES[0])
        cells = (
            texts if len(texts) < 500 else [c for c in self._tiles.cells_in_view() if c in texts]
        )
        for cell in cells:
            image = render_text(str(texts[cell]), colour, size)
            if image.get_width() > self._pitch:
                image = render_text(str(texts[cell]), colour, _SIZES[0])
            middle = self._pixel(middle_of(self._sheet, cell) + at)
            self._surface.blit(image, image.get_rect(center=middle))

    def walls(
        self, passages: Mapping[frozenset[Any], object], is_wall: Callable[[Any, Any], bool]
    ) -> None:
        """Draw the walls that a mouse has noted. One that is not truly there is orange."""
        for one, other in passages:
            here, there = (middle_of(self._sheet, cell) for cell in (one, other))
            middle = (here + there) / 2
            half = 0.5j * (there - here)
            colour = theme.TRAIL if is_wall(one, other) else theme.BAD
            self._line([middle - half, middle + half], colour, 0.1)

    def loop(self, cells: Sequence[Any]) -> None:
        if cells:
            self._line([middle_of(self._sheet, cell) for cell in cells], theme.TWICE, 0.14)

    def _line(self, points: Sequence[complex], colour: Colour, share: float) -> None:
        width = max(2, round(share * self._pitch))
        pixels = [*map(self._pixel, points)]
        pygame.draw.lines(self._surface, colour, False, pixels, width)
        for pixel in pixels:
            pygame.draw.circle(self._surface, colour, (pixel[0] + 1, pixel[1] + 1), width / 2)

    def _pixel(self, position: complex) -> tuple[int, int]:
        pixel = self._tiles.pixel(position)
        return round(pixel.real), round(pixel.imag)
