"""Cut a light card out of a picture in which it lies on a dark mat."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.filters import threshold_otsu
from skimage.transform import estimate_transform, warp

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import box_round, corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import chroma_of, in_white_light, light_on, whiteness_of
from mazebot.maze.pictures.ink import dark_in, hull, hull_corners, without_letters
from mazebot.maze.pictures.photographs.straightening import four_corners
from mazebot.maze.pictures.pieces import framed, odd, shrunk
from mazebot.maze.run_length_encoding import RunLengths

_LARGEST = 1600  # pixels a side, at which the card is looked for
_SMALLEST = 60  # pixels a side of a card
_LEAST_PAPER = 0.6  # share of a card
_FILLS = 0.8  # share of the picture; a larger card has been cropped, and shows no mat
_MAT = 0.06  # share of a card's width, for which it is dark all round
_BLUR = 2  # pixels along its edge that are mixed with the mat
_EDGE = 0.01  # share of its width by which a bent edge may be off a straight line
_WIDEST_MARK = 0.2  # of a card
_NO_MARGIN = 0.4  # corridors; a narrower margin is no way round the maze
_DULLEST = 20  # out of 255, between the largest channel of a mark and its least
_PAGE = 0.15  # the margin that a card is given, as a share of its width


class Card(NamedTuple):
    """A card as seen from above, alone on a page of its own colour."""

    pixels: Pixels
    is_edge_a_wall: bool  # the walls run to its edge, so a wall has been drawn along that
    shows_its_mat: bool


def card_in(pixels: Pixels) -> Card | None:
    """Return the largest light patch with four corners, if it has a mat round it or no margin."""
    pixels = shrunk(pixels, _LARGEST)
    card = _from_above(pixels)
    if card is None:
        return None
    shows_its_mat = card.size < _FILLS * pixels.size
    card = card[_BLUR:-_BLUR, _BLUR:-_BLUR]
    card = in_white_light(card, light_on(card, _WIDEST_MARK))
    edge = round(_EDGE * max(card.shape)) + 1
    inner = card[edge:-edge, edge:-edge]
    walls = without_letters(dark_in(inner))
    thickness = int(np.median(RunLengths.of(walls).lengths))
    marks = ndimage.grey_opening(chroma_of(inner) > _DULLEST, odd(thickness + 3))
    inner[:] = _with_vivid(inner, marks)
    walls &= ~ndimage.maximum_filter(marks, odd(thickness + 3))
    if not walls.any():
        return None
    corridor = corridor_width(walls)
    rows, columns = box_round(walls)
    margins = [rows.start, columns.start, len(walls) - rows.stop, walls.shape[1] - columns.stop]
    # Without marks its ends are its doors, which a wall along the edge would shut.
    is_edge_a_wall = bool(marks.any()) and sorted(margins)[2] < _NO_MARGIN * corridor
    if is_edge_a_wall:
        card = _with_outer_wall(inner, walls, thickness, corridor, edge + _BLUR)
    elif not shows_its_mat:
        return None
    paper = np.median(inner[~walls], axis=0).astype(np.uint8)
    page = framed(card, round(_PAGE * max(card.shape)), paper)
    return Card(page, is_edge_a_wall, shows_its_mat)


def _from_above(pixels: Pixels) -> Pixels | None:
    whiteness = whiteness_of(pixels)  # a wooden table is bright, but not in blue
    if not np.ptp(whiteness):
        return None
    is_light = whiteness > threshold_otsu(whiteness)
    patches, _ = ndimage.label(is_light)
    paper = patches == 1 + np.bincount(patches.ravel())[1:].argmax()
    if paper.sum() < _SMALLEST**2:
        return None
    inside = hull(paper)
    mat = ndimage.maximum_filter(inside, odd(2 * _MAT * inside.sum() ** 0.5)) & ~inside
    is_on_a_mat = inside.mean() > _FILLS or is_light[mat].mean() < 1 - _LEAST_PAPER
    if paper.sum() < _LEAST_PAPER * inside.sum() or not is_on_a_mat:
        return None
    corners = four_corners(hull_corners(paper).view(complex).ravel())
    if corners is None:
        return None
    sides = np.abs(corners - np.roll(corners, -1))
    if sides.min() < _SMALLEST:
        return None
    width = int(max(sides[0], sides[2]))
    height = int(max(sides[1], sides[3]))
    square = np.array([(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)])
    to_slanted = estimate_transform("projective", square, np.c_[corners.real, corners.imag])
    card = warp(pixels, to_slanted, output_shape=(height, width), mode="edge", preserve_range=True)
    return card.astype(np.uint8)


def _with_vivid(card: Pixels, marks: Mask) -> Pixels:
    """Bring out the colour of each mark. A camera that is set for a white card makes it dull."""
    card = card.copy()
    patches, count = ndimage.label(marks)
    for number in range(1, count + 1):
        patch = patches == number
        colour = np.median(card[patch], axis=0)
        card[patch] = 255 * ((colour - colour.min()) / max(np.ptp(colour), 1)) ** 2
    return card


def _with_outer_wall(card: Pixels, walls: Mask, thickness: int, corridor: int, cut: int) -> Pixels:
    """Draw a wall along the edge, where a printed one cannot be told from the mat.

    `cut` is the pixels that were cut off each side, and are put back.
    """
    colour = np.percentile(card[walls], 25, axis=0).astype(np.uint8)
    width = odd(_NO_MARGIN * corridor)
    # A strip of paper between a printed outer wall and the edge is not a corridor.
    closed = ndimage.grey_closing(np.pad(walls, width, constant_values=True), width)
    is_strip = closed[width:-width, width:-width]
    is_strip[width:-width, width:-width] = False
    card = np.where(is_strip[..., None], colour, card)
    return framed(np.pad(card, ((cut, cut), (cut, cut), (0, 0)), "edge"), thickness, colour)
