"""A whole maze in a given room, with a walk drawn on it."""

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
        self._sheet = CellLayers(maze)
        self._bare = pygame.Surface((max(size[0], 1), max(size[1], 1)))
        lens = Lens(1, _LARGEST_CELL, _LARGEST_CELL)
        self._tiles = Tiles(self._bare, self._sheet, lens, 0j, 0, look, margin).draw()
        self.pitch = int(self._tiles.camera.scale)
        self.wipe()

    def wipe(self) -> None:
        self.surface = self._bare.copy()
        self._drawn = 1

    def pixel(self, cell: Any, offset: complex = 0j) -> tuple[int, int]:
        pixel = self._tiles.pixel(middle_of(self._sheet, cell) + offset)
        return round(pixel.real), round(pixel.imag)

    def draw_walk(self, walk: Sequence[Any], count: int, colour: Colour) -> None:
        """Show the first `count` cells of the walk, which must be the same at each call."""
        if count < self._drawn:
            self.wipe()
        if count > self._drawn:
            cells = walk[max(self._drawn - 2, 0) : count]
            draw_lanes(
                self.surface, self._tiles, [middle_of(self._sheet, c) for c in cells], colour
            )
        self._drawn = max(min(count, len(walk)), 1)


def draw_lanes(
    surface: pygame.Surface, tiles: Tiles, middles: Sequence[complex], colour: Colour
) -> None:
    """Draw a walk through the middles of these cells, keeping to the right in each passage."""
    width = max(1, round(tiles.camera.scale) // 14)
    for is_stairs, steps in groupby(
        pairwise(middles), key=lambda step: abs(step[1] - step[0]) > 1.5
    ):
        ends = [
            tiles.pixel(end + (inwards - 1j) * _LANE * (other - one))
            for one, other in steps
            for end, inwards in ((one, 1), (other, -1))
        ]
        if not is_stairs:
            pygame.draw.lines(surface, colour, False, [(end.real, end.imag) for end in ends], width)
