"""Turn part of a sheet into a small image of palette indices: one pixel a cell, wall or post."""

import math
from functools import cache
from typing import Any

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.play.cell_layers import PAINTS, CellLayers, Tint
from mazebot.view.ui import theme
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.theme import Colour

Region = tuple[slice, slice]  # rows and columns

# A passage takes the lower index of its two cells, so the plainer colours come first.
_NOTHING, _FOG, _FLOOR, _LIT, _TINTS = range(5)
_FRONTIER = 16
_BLOCK = 17
_TERRAIN = 64
_HEAT = 128
_PAINT = 192
_WALL = 255
_SHADES = 64  # of terrain, and of a search's numbers


def mosaic(sheet: CellLayers, part: Region, *, is_near: bool, has_bare_posts: bool) -> Any:
    """Return the palette indices for `part` of the sheet. `is_near` means zoomed in."""
    cells = _framed(_cell_colours(sheet, part, is_near))
    shown = _framed(sheet.shown[part])
    rows, columns = (side - 2 for side in cells.shape)
    top = part[0].start
    left = part[1].start
    level = shown[:-1] | shown[1:]
    upright = shown[:, :-1] | shown[:, 1:]
    level[:, 1:-1] &= sheet.horizontal[top : top + rows + 1, left : left + columns]
    upright[1:-1] &= sheet.vertical[top : top + rows, left : left + columns + 1]
    is_post = level[:, :-1] | level[:, 1:] | upright[:-1] | upright[1:] | has_bare_posts

    across = np.minimum(cells[:-1], cells[1:])
    down = np.minimum(cells[:, :-1], cells[:, 1:])
    picture = np.empty((2 * rows + 1, 2 * columns + 1), np.uint8)
    picture[1::2, 1::2] = cells[1:-1, 1:-1]
    picture[::2, 1::2] = _walled(across, level)[:, 1:-1]
    picture[1::2, ::2] = _walled(down, upright)[1:-1]
    picture[::2, ::2] = _walled(np.minimum(across[:, :-1], across[:, 1:]), is_post)
    if is_near:  # draw grid lines in the fog, so that its cells can be counted
        for lines in (picture[::2], picture[:, ::2]):
            lines[lines == _FOG] = _NOTHING
    return picture


@cache
def palette(is_near: bool, look: Look) -> list[Colour]:
    """Return the colour for each index.

    Zoomed out, only the floor's colour shows, so it is brighter. Zoomed in, lines are drawn on it.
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
    colours[_WALL] = theme.blend(look.wall, look.background, vivid * (look is USUAL))
    colours[_BLOCK] = theme.blend(look.wall, look.background, 0.4)
    colours[_PAINT + 1 : _PAINT + 1 + len(PAINTS)] = PAINTS
    for shade in range(_SHADES):
        share = shade / (_SHADES - 1)
        colours[_TERRAIN + shade] = theme.blend(look.floor, theme.TERRAIN, share)
        colours[_HEAT + shade] = theme.blend(theme.KEY, theme.MAPPED_WALL, 0.25 + 0.75 * share)
    return colours


def _cell_colours(sheet: CellLayers, part: Region, is_near: bool) -> Any:
    shown = sheet.shown[part]
    tint = sheet.tint[part]
    numbers = sheet.numbers[part]
    colours = _FLOOR + sheet.lit[part].view(np.uint8)
    if (is_numbered := numbers >= 0).any():
        shade = np.fmax(numbers, 0) * ((_SHADES - 1) / sheet.highest_number)
        np.copyto(colours, _HEAT + shade.astype(np.uint8), where=is_numbered)
    np.copyto(colours, _TINTS + tint, where=tint > 0)
    if sheet.costs is not None and sheet.highest_cost > 1:
        shade = np.log(np.clip(sheet.costs[part], 1, sheet.highest_cost)) / math.log(
            sheet.highest_cost
        )
        is_rough = (shade > 0) & ((tint != Tint.ROUTE) | is_near)
        np.copyto(colours, _TERRAIN + (shade * (_SHADES - 1)).astype(np.uint8), where=is_rough)
    colours[sheet.frontier[part]] = _FRONTIER
    np.copyto(colours, _PAINT + sheet.paint[part], where=sheet.paint[part] > 0)
    np.copyto(colours, _FOG * sheet.inside[part].view(np.uint8), where=~shown)
    if sheet.is_blocks:
        near = _framed(shown)
        near = near[:-2] | near[1:-1] | near[2:]
        colours[sheet.solid[part] & (near[:, :-2] | near[:, 1:-1] | near[:, 2:])] = _BLOCK
    return colours


def _walled(colours: Any, is_wall: Mask) -> Any:
    return colours | is_wall.view(np.uint8) * np.uint8(_WALL)


def _framed(cells: Any) -> Any:
    """Add a border of zeros, as `np.pad` does but ten times as fast."""
    framed = np.zeros((len(cells) + 2, cells.shape[1] + 2), cells.dtype)
    framed[1:-1, 1:-1] = cells
    return framed
