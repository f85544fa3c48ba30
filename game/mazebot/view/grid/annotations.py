"""Draw on the cells what the debugger adds: place numbers, labels, claimed walls and a loop."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pygame

from mazebot.play.cell_layers import CellLayers
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import render_text
from mazebot.view.ui.theme import Colour

_LEGIBLE = 20  # pixels from cell to cell
_SIZES = (14, 18, 22, 28)  # pixels
_FEW_TEXTS = 500  # with more, it is quicker to look at the cells that are on the screen


class Annotations:
    """A pen for one frame of one maze."""

    def __init__(self, surface: pygame.Surface, tiles: Tiles, layers: CellLayers) -> None:
        self._surface = surface
        self._tiles = tiles
        self._layers = layers
        self.is_legible = tiles.pitch >= _LEGIBLE

    def write(self, texts: Mapping[Any, object], colour: Colour, at: complex) -> None:
        """Write on each cell. `at` is the offset from its centre, in cells, with y upwards."""
        if not self.is_legible:
            return
        pitch = self._tiles.pitch
        size = max((one for one in _SIZES if one <= 0.42 * pitch), default=_SIZES[0])
        cells: Iterable[Any] = texts
        if len(texts) > _FEW_TEXTS:
            cells = [cell for cell in self._tiles.cells_in_view() if cell in texts]
        for cell in cells:
            image = render_text(str(texts[cell]), colour, size)
            if image.get_width() > pitch:
                image = render_text(str(texts[cell]), colour, _SIZES[0])
            middle = self._tiles.pixel(middle_of(self._layers, cell) + at)
            rect = image.get_rect(center=(round(middle.real), round(middle.imag)))
            self._surface.blit(image, rect)

    def walls(
        self, passages: Mapping[frozenset[Any], object], is_wall: Callable[[Any, Any], bool]
    ) -> None:
        """Draw the walls that a mouse has noted. One that is not truly there is orange."""
        for one, other in passages:
            here = middle_of(self._layers, one)
            there = middle_of(self._layers, other)
            middle = (here + there) / 2
            half = 0.5j * (there - here)
            colour = theme.TRAIL if is_wall(one, other) else theme.BAD
            self._tiles.line(np.array([middle - half, middle + half]), colour, self._width(0.1))

    def loop(self, cells: Sequence[Any]) -> None:
        self._tiles.line_through(cells, theme.TWICE, self._width(0.14))

    def _width(self, cells: float) -> int:
        return max(2, round(cells * self._tiles.pitch))
