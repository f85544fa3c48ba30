"""Find the coloured spots, of any shape, that show a picture's start and goal."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage
from skimage.measure import regionprops

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.pictures.colours import VIVID, chroma_of
from mazebot.maze.pictures.pieces import ALL_EIGHT

RED = "red"
GREEN = "green"
BLUE = "blue"
COLOURS = (RED, GREEN, BLUE)  # in the order of a pixel's channels
ODD = "odd"  # any other colour, or the walls' own

_TINTED = 35  # out of 255, by which one channel exceeds both others


class Palette(NamedTuple):
    """How a spot's colour differs from that of the walls and the paper."""

    vivid: int  # out of 255; in a part of the spot, its channel exceeds both others by this
    rare: float  # the greatest share of the ink, and of the paper, that has the colour
    most_on_walls: float  # if more patches of a colour lie on the ink, it is the walls' own colour
    colours: tuple[str, ...]


PRINTED = Palette(70, 0.5, math.inf, (*COLOURS, ODD))
# A camera takes some of a pen's colour away, so blue walls look blue only here and there.
PHOTOGRAPHED = Palette(45, 0.2, 4, COLOURS)


class ColourSpot(NamedTuple):
    """A patch of one colour. Its measures are in pixels."""

    colour: str
    centre: complex  # across + 1j * down
    length: float
    area: float
    is_bar: bool  # it nearly fills the rectangle round it

    @property
    def is_dot(self) -> bool:
        return self.area > 0.3 * self.length**2

    @property
    def is_a_line(self) -> bool:
        return self.area < 0.1 * self.length**2

    def moved(self, by: complex, scale: float = 1.0) -> "ColourSpot":
        centre = (self.centre + by) * scale
        return self._replace(centre=centre, length=self.length * scale, area=self.area * scale**2)


def spots_in(
    pixels: Any, ink: Mask, palette: Palette = PRINTED, within: Mask | None = None
) -> tuple[list[ColourSpot], Mask]:
    """Return the spots, largest first, and all the pixels that have their colours.

    `within` is where the maze is, since a wooden table beside it is tinged with red.
    """
    paper = ~ink if within is None else within & ~ink
    channels = [pixels[..., channel].astype(np.int16) for channel in range(3)]
    spots = list[ColourSpot]()
    coloured = np.zeros_like(ink)
    for number, colour in enumerate(palette.colours):
        if colour == ODD:
            excess = np.where(_round(coloured), 0, chroma_of(pixels).astype(np.int16) - _TINTED)
        else:
            excess = channels[number] - np.maximum(channels[number - 1], channels[number - 2])
        tinted = excess > _TINTED
        if not tinted.any():
            continue
        has_a_tinge = excess > _TINTED // 2
        is_rare = all(
            np.count_nonzero(has_a_tinge & part) < palette.rare * part.sum()
            for part in (ink, paper)
        )
        patches, count = ndimage.label(tinted, ALL_EIGHT)
        if not (is_rare or (count == 1 and _is_one_cell(tinted))):
            continue
        if len(np.unique(patches[tinted & ink])) > palette.most_on_walls:
            continue
        vivid = tinted if colour == ODD else excess > palette.vivid
        is_vivid = np.zeros(patches.max() + 1, bool)
        is_vivid[patches[vivid]] = True
        coloured |= is_vivid[patches]
        spots += spots_of(colour, patches * vivid)
    return sorted(spots, key=lambda spot: -spot.area), coloured


def name_of(red: float, green: float, blue: float) -> str:
    """Return the name of a tile's colour. Orange is not red, and teal is green."""
    if red > max(green, blue) + VIVID and abs(green - blue) < VIVID:
        return RED
    if green > max(red + _TINTED, blue + _TINTED / 2):
        return GREEN
    return BLUE if blue > max(red, green) + VIVID else ODD


def _is_one_cell(patch: Mask) -> bool:
    """Whether it is a small, full rectangle. Among few thin walls, one may be most of the ink."""
    box = patch[box_round(patch)]
    return bool(box.mean() > 0.9 and max(box.shape) < min(patch.shape) / 4)


def _round(mask: Mask) -> Mask:
    """Return the mask with the soft edge that it may have."""
    return ndimage.maximum_filter(mask, 5) if mask.any() else mask


def spots_of(colour: str, labels: Ints) -> list[ColourSpot]:
    spots = []
    for patch in regionprops(labels):
        top, left, bottom, right = patch.bbox
        centre = complex(left + right - 1, top + bottom - 1) / 2
        length = max(bottom - top, right - left)
        spots.append(
            ColourSpot(colour, centre, length, float(patch.area), bool(patch.extent > 0.7))
        )
    return spots
