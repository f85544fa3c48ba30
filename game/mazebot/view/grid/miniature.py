"""A small picture of a whole maze, with a walk drawn on it."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

import pygame

from mazebot.maze.cells.tower import Grid
from mazebot.play.cell_layers import CellLayers
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.ui.camera import Lens
from mazebot.view.ui.looks import Look
from mazebot.view.ui.theme import Colour

_LANE = 0.14  # cells to the right of a passage's middle, so that a way back shows beside it
_LARGEST_CELL = 110  # pixels


class Miniature:
    """A picture of a maze without fog. It is drawn once, and a walk is added as it goes on."""

    def __init__(self, maze: Grid, size: tuple[int, int], look: Look, margin: int = 2) -> None:
        self.size = size
        self._layers = CellLayers(maze)
        self._bare = pygame.Surface((max(size[0], 1), max(size[1], 1)))
        lens = Lens(1, _LARGEST_CELL, _LARGEST_CELL)
        self._tiles = Tiles(self._bare, self._layers, lens, 0j, 0, look, margin).draw()
        self.pitch = self._tiles.pitch
        self.wipe()

    def wipe(self) -> None:
        self.surface = self._bare.copy()
        self._drawn = 1  # cells of the walk

    def pixel(self, cell: Any, offset: complex = 0j) -> tuple[int, int]:
        pixel = self._tiles.pixel(middle_of(self._layers, cell) + offset)
        return round(pixel.real), round(pixel.imag)

    def draw_walk(self, walk: Sequence[Any], count: int, colour: Colour) -> None:
        """Show the first `count` cells of the walk, which must be the same at each call."""
        if count < self._drawn:
            self.wipe()
        if count > self._drawn:
            cells = walk[max(self._drawn - 2, 0) : count]
            middles = [middle_of(self._layers, cell) for cell in cells]
            draw_lanes(self.surface, self._tiles, middles, colour)
        self._drawn = max(min(count, len(walk)), 1)


def draw_lanes(
    surface: pygame.Surface, tiles: Tiles, middles: Sequence[complex], colour: Colour
) -> None:
    """Draw a walk through the middles of these cells, keeping to the right in each passage."""
    width = max(1, tiles.pitch // 14)
    for is_stairs, steps in groupby(pairwise(middles), key=_is_stairs):
        if is_stairs:
            continue
        pixels = []
        for here, there in steps:
            ahead = _LANE * (there - here)
            right = -1j * ahead
            pixels += [tiles.pixel(here + right + ahead), tiles.pixel(there + right - ahead)]
        points = [(pixel.real, pixel.imag) for pixel in pixels]
        pygame.draw.lines(surface, colour, False, points, width)


def _is_stairs(step: tuple[complex, complex]) -> bool:
    here, there = step
    return abs(there - here) > 1.5
