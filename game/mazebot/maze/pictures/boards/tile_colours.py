"""Make a maze of a board of tiles, by what each colour is: wall, floor, paint or an end."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.cells.default_ends import for_blocks
from mazebot.maze.cells.grid import Cell, Maze, cells_of
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.formats.wall_or_floor import Fit, is_the_reverse, share_of_rim
from mazebot.maze.pictures.colours import VIVID, chroma_of, is_near
from mazebot.maze.pictures.ink import WALLED, colour_of, dark_in, grey_of, has_contrast
from mazebot.maze.pictures.marks.colour_spots import BLUE, GREEN, ODD, RED, name_of
from mazebot.maze.pictures.marks.ends import starts_and_goals, with_unclear_ends
from mazebot.maze.pictures.pieces import has_only_corridors

_ALIKE = 40  # out of 255, in each channel
_MOST_COLOURS = 12
_RARE = 0.1  # share of the tiles that marks of one colour may take
_WIDEST_MARK = 4  # tiles
_MANY = 5  # pieces of floor; within an outer wall, they may be rooms
_WALLS = 0.15  # the least share of the tiles


class _Colour(NamedTuple):
    """A colour that stands out, and the tiles that have it."""

    rgb: tuple[int, int, int]
    tiles: Mask

    @property
    def name(self) -> str:
        """Blue stands for any colour that is neither red nor green."""
        name = name_of(*self.rgb)
        return BLUE if name == ODD else name

    @property
    def chroma(self) -> int:
        return max(self.rgb) - min(self.rgb)

    @property
    def is_mark(self) -> bool:
        """Whether its tiles are few, and stand alone or make one square."""
        count = int(self.tiles.sum())
        pieces: int = ndimage.label(self.tiles)[1]
        is_few = count <= max(2, _RARE * self.tiles.size)
        return is_few and (pieces == count or self.is_square)

    @property
    def is_square(self) -> bool:
        patch = self.tiles[box_round(self.tiles)]
        return bool(patch.all()) and len(patch) == patch.shape[1] <= _WIDEST_MARK

    @property
    def cells(self) -> list[Cell]:
        """Return its tiles, or the middle one of its square."""
        cells = cells_of(self.tiles)
        return [cells[len(cells) // 2]] if self.is_square else cells


def of_tiles(tiles: Pixels) -> Maze:
    """Make a block of each pixel. A dark one is a wall, and a lone coloured one is an end."""
    marks: list[_Colour] = []
    common: list[_Colour] = []
    for colour in _odd_colours(tiles):
        (marks if colour.is_mark else common).append(colour)
    if sum(len(mark.cells) for mark in marks) != 2:  # a grey may then be a letter on its tile
        marks = [mark for mark in marks if mark.chroma > VIVID]
    is_mark = np.logical_or.reduce([np.zeros(tiles.shape[:2], bool), *(m.tiles for m in marks)])
    walls = _dark_tiles(tiles, common, is_mark)
    notes = {"cells": f"it shows {walls.shape[1]}x{len(walls)} tiles"}
    light = _light_tiles(tiles, ~walls & ~is_mark)
    if why := _why_the_light_are_walls(walls, light, is_mark):
        walls = light
        notes["walls"] = f"its light tiles {why}, so they are taken as the walls"
    cells = _cells_by_colour(marks)
    starts, goals = starts_and_goals(cells, has_doors=False)
    maze = Maze.of_blocks(walls)
    start = starts[0] if starts else maze.start
    maze = replace(maze, start=start, goals=frozenset(goals), assumed=notes)
    maze = for_blocks(maze, bool(starts))
    # An end may lie under paint, or be a patch of several tiles.
    is_painted = any(colour.tiles.mean() < _RARE for colour in common)
    if len(starts) > 1 or (is_painted and not (starts and goals)):
        why = "its coloured tiles are not plainly one start and its goals"
        return with_unclear_ends(maze, why)
    return maze


def _odd_colours(tiles: Pixels) -> Iterator[_Colour]:
    """Yield the vivid colours, and any grey that just one or two tiles have."""
    grey = grey_of(tiles)
    alike = np.convolve(np.bincount(grey.ravel(), minlength=256), np.ones(_ALIKE), "same")
    left = (chroma_of(tiles) > VIVID) | (alike <= 2)[grey]
    for _ in range(_MOST_COLOURS):
        if not left.any():
            return
        red, green, blue = map(int, tiles.reshape(-1, 3)[left.argmax()])
        is_alike = is_near(tiles, np.array([red, green, blue]), _ALIKE)
        yield _Colour((red, green, blue), left & is_alike)
        left = left & ~is_alike


def _dark_tiles(tiles: Pixels, common: list[_Colour], is_mark: Mask) -> Mask:
    """Return the dark tiles. Beside darker walls, a colour is a route or a search that is drawn."""
    grey = grey_of(tiles)
    plain = tiles.copy()
    for colour in common:
        if np.mean(grey < np.median(grey[colour.tiles]) - _ALIKE / 2) > _WALLS:
            plain[colour.tiles] = 255
    plain[is_mark] = plain.reshape(-1, 3)[np.where(is_mark, -1, grey_of(plain)).argmax()]
    return dark_in(plain) if has_contrast(plain) else np.zeros_like(is_mark)


def _light_tiles(tiles: Pixels, rest: Mask) -> Mask:
    """Return the rest of the tiles without any paint, which is vivid and rarer than they are."""
    if not rest.any():
        return rest
    usual = colour_of(tiles, rest)
    return rest & (is_near(tiles, usual, _ALIKE) | (chroma_of(tiles) <= VIVID))


def _why_the_light_are_walls(dark: Mask, light: Mask, is_mark: Mask) -> str | None:
    if is_the_reverse(dark, light, Fit.CORRIDORS):
        return "make the outer wall"
    is_shattered = ndimage.label(~dark)[1] > _MANY and share_of_rim(dark) < WALLED
    is_whole = ndimage.label(~light)[1] == 1 and has_only_corridors(~light)
    if is_shattered and is_whole and is_mark.any():
        return "are in many pieces and its dark ones in one"
    return None


def _cells_by_colour(marks: list[_Colour]) -> dict[str, list[Cell]]:
    """Of two reds or two greens, the paler is a tile that a search has visited."""
    cells: dict[str, list[Cell]] = {RED: [], GREEN: [], BLUE: []}
    is_a_pair = sum(len(mark.cells) for mark in marks) == 2
    for mark in marks:
        deepest = max(other.chroma for other in marks if other.name == mark.name)
        if is_a_pair or mark.name == BLUE or mark.chroma > deepest - _ALIKE:
            cells[mark.name] += mark.cells
    return cells
