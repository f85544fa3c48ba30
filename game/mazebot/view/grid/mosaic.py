"""Turn part of a maze into a small image of palette indices: one pixel a cell, wall or post."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.view.ui import theme
from mazebot.view.ui.looks import Look
from mazebot.view.ui.theme import Colour

Region = tuple[slice, slice]  # rows and columns

# A passage takes the lower index of its two cells, so the plainer colours come first.
_NOTHING, _FOG, _FLOOR, _LIT, _TINTS = range(5)
_FRONTIER = 16
_OFF_LIMITS = 17
_BLOCK = 18
_TERRAIN = 64
_HEAT = 128
_PAINT = 192
_WALL = 255
_SHADES = 64  # of terrain, and of a search's numbers


def mosaic(layers: CellLayers, part: Region, *, is_near: bool, has_bare_posts: bool) -> Any:
    """Return the palette indices for `part` of the layers. `is_near` means zoomed in."""
    cells = _framed(_cell_colours(layers, part, is_near))
    shown = _framed(layers.shown[part])
    rows, columns = layers.shown[part].shape
    top = part[0].start
    left = part[1].start
    # A wall is seen if the cell on either side of it is.
    horizontal = shown[:-1] | shown[1:]
    vertical = shown[:, :-1] | shown[:, 1:]
    horizontal[:, 1:-1] &= layers.horizontal[top : top + rows + 1, left : left + columns]
    vertical[1:-1] &= layers.vertical[top : top + rows, left : left + columns + 1]
    posts = horizontal[:, :-1] | horizontal[:, 1:] | vertical[:-1] | vertical[1:]
    if has_bare_posts:
        posts[:] = True

    between_rows = np.minimum(cells[:-1], cells[1:])
    between_columns = np.minimum(cells[:, :-1], cells[:, 1:])
    corners = np.minimum(between_rows[:, :-1], between_rows[:, 1:])
    picture = np.empty((2 * rows + 1, 2 * columns + 1), np.uint8)
    picture[1::2, 1::2] = cells[1:-1, 1:-1]
    picture[::2, 1::2] = _walled(between_rows, horizontal)[:, 1:-1]
    picture[1::2, ::2] = _walled(between_columns, vertical)[1:-1]
    picture[::2, ::2] = _walled(corners, posts)
    if is_near:  # draw grid lines in the fog, so that its cells can be counted
        for lines in (picture[::2], picture[:, ::2]):
            lines[lines == _FOG] = _NOTHING
    return picture


@lru_cache(maxsize=32)
def palette(is_near: bool, look: Look, paints: tuple[Colour, ...]) -> list[Colour]:
    """Return the colour for each index.

    Zoomed in, lines are drawn on the floor. Zoomed out, there is no room for them, so the floor's
    own colour is brighter.
    """
    vivid = 0.0 if is_near else 0.45
    colours = [look.background] * 256
    colours[_FOG] = look.fog
    colours[_FLOOR] = look.floor
    colours[_LIT] = look.lit
    colours[_TINTS + Tint.WALKED] = theme.blend(theme.WALKED, theme.ONCE, vivid)
    colours[_TINTS + Tint.RETRACED] = theme.blend(theme.RETRACED, theme.TWICE, vivid)
    colours[_TINTS + Tint.FILLED] = theme.FILLED
    colours[_TINTS + Tint.ROUTE] = theme.WALKED if is_near else theme.PATH
    colours[_FRONTIER] = theme.FRONTIER if is_near else theme.TEXT
    colours[_WALL] = theme.blend(look.wall, look.background, 0.0 if is_near else look.far_fade)
    colours[_OFF_LIMITS] = theme.KEY
    colours[_BLOCK] = theme.blend(look.wall, look.background, look.block_fade)
    colours[_PAINT + 1 : _PAINT + 1 + len(paints)] = paints
    for shade in range(_SHADES):
        share = shade / (_SHADES - 1)
        colours[_TERRAIN + shade] = theme.blend(look.floor, theme.TERRAIN, share)
        colours[_HEAT + shade] = theme.blend(theme.KEY, theme.MAPPED_WALL, 0.25 + 0.75 * share)
    return colours


def _cell_colours(layers: CellLayers, part: Region, is_near: bool) -> Any:
    """Return each cell's index. Each layer covers the ones before it."""
    shown = layers.shown[part]
    tint = layers.tint[part]
    numbers = layers.numbers[part]
    paint = layers.paint[part]
    colours = np.full(shown.shape, _FLOOR, np.uint8)
    colours[layers.lit[part]] = _LIT
    is_numbered = numbers >= 0
    if is_numbered.any():
        shade = np.fmax(numbers, 0) * ((_SHADES - 1) / layers.highest_number)
        np.copyto(colours, _HEAT + shade.astype(np.uint8), where=is_numbered)
    np.copyto(colours, _TINTS + tint, where=tint > 0)
    if layers.costs is not None and layers.highest_cost > 1:
        costs = np.clip(layers.costs[part], 1, layers.highest_cost)
        share = np.log(costs) / math.log(layers.highest_cost)
        is_rough = share > 0
        if not is_near:
            is_rough &= tint != Tint.ROUTE
        np.copyto(colours, _TERRAIN + (share * (_SHADES - 1)).astype(np.uint8), where=is_rough)
    colours[layers.frontier[part]] = _FRONTIER
    np.copyto(colours, _PAINT + paint, where=paint > 0)
    colours[~shown] = _FOG
    colours[~layers.inside[part]] = _NOTHING
    if layers.is_blocks:
        is_seen = _grown(shown)
        colours[layers.solid[part] & is_seen] = _BLOCK
        colours[layers.off_limits[part] & is_seen] = _OFF_LIMITS
    return colours


def _walled(colours: Any, is_wall: Mask) -> Any:
    """Put `_WALL` where there is a wall. It has every bit set, and this is faster than `where`."""
    return colours | is_wall.view(np.uint8) * np.uint8(_WALL)


def _grown(mask: Mask) -> Mask:
    """Return the mask with the eight neighbours of each of its cells."""
    framed = _framed(mask)
    taller = framed[:-2] | framed[1:-1] | framed[2:]
    return taller[:, :-2] | taller[:, 1:-1] | taller[:, 2:]


def _framed(cells: Any) -> Any:
    """Add a border of zeros, as `np.pad` does but ten times as fast."""
    framed = np.zeros((len(cells) + 2, cells.shape[1] + 2), cells.dtype)
    framed[1:-1, 1:-1] = cells
    return framed
