"""Draw a still picture of a solved maze, to be saved as an image file. It needs no display."""

import copy

import numpy as np
import pygame

from mazebot.algorithms.engine.state import Solution
from mazebot.maze.formats.images import Pixels
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.view import offscreen
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.camera import Lens
from mazebot.view.ui.looks import STILL

_PAGE = 1600  # pixels that a maze is fitted into, unless its cells would be too small to see
_LARGEST_CELL = 48  # pixels
_SMALLEST_SMOOTHED_CELL = 8  # pixels; smaller cells would be blurred
_SMALLEST_WALLED_CELL = 4  # pixels; a maze of blocks needs only one


def picture_of(layers: CellLayers, solution: Solution) -> Pixels:
    """Return a picture of the layers, with the solution's walk, route, start and end on them."""
    offscreen.start()
    layers = _without_the_walk(layers)
    rows, columns = layers.inside.shape
    smallest = 1 if layers.is_blocks else _SMALLEST_WALLED_CELL
    cell = max(smallest, min(_PAGE // max(rows, columns), _LARGEST_CELL))
    zoom = offscreen.SMOOTHING if cell >= _SMALLEST_SMOOTHED_CELL else 1
    pitch = zoom * cell
    margin = max(pitch // 2, 16)
    surface = pygame.Surface((columns * pitch + 2 * margin, rows * pitch + 2 * margin))
    tiles = Tiles(surface, layers, Lens(pitch, pitch, pitch), 0j, 0, STILL, margin)
    # Lines and dots are measured in this many pixels, so that they show among tiny cells too.
    unit = max(pitch, max(surface.get_size()) // 50)

    tiles.draw_floor(has_bare_posts=True)
    chalk_shows_the_walk = tiles.is_near and layers.chalk.any()
    if not chalk_shows_the_walk:
        tiles.line_through(solution.walk, theme.TRAIL, max(2, round(0.05 * unit)))
    tiles.line_through(solution.route, theme.PATH, max(2, round(0.1 * unit)))
    tiles.draw_passages()
    dots = dict.fromkeys([*layers.maze.goals, *solution.route[-1:]], theme.LIDAR)
    dots[layers.maze.start] = theme.ONCE
    for place, colour in dots.items():
        pixel = tiles.pixel(middle_of(layers, place))
        shapes.draw(surface, [(colour, shapes.disc(0.26 * unit))], pixel)
    tiles.draw_numbers(on_ends=True)
    return offscreen.pixels_of(surface, zoom)


def _without_the_walk(layers: CellLayers) -> CellLayers:
    """Return a copy with no sign of the walk or the route. Lines show them at every size."""
    plain = copy.copy(layers)
    plain.tint = np.where(layers.tint == Tint.FILLED, layers.tint, 0)
    plain.route = np.zeros_like(layers.route)
    plain.string = np.zeros_like(layers.string)
    return plain
