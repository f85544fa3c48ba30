"""Find the green, red and blue spots, of any shape, that show a picture's start and goal."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage
from skimage.measure import regionprops

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.pictures.pieces import ALL_EIGHT

RED = "red"
GREEN = "green"
BLUE = "blue"
COLOURS = (RED, GREEN, BLUE)  # in the order of a pixel's channels

_TINTED = 35  # out of 255, by which one channel exceeds both others


class Palette(NamedTuple):
    """How a spot's colour differs from that of the walls and the paper."""

    vivid: int  # out of 255; in a part of the spot, its channel exceeds both others by this
    rare: float  # the greatest share of the ink, and of the paper, that has the colour
    most_on_walls: float  # if more patches of a colour lie on the ink, it is the walls' own colour


PRINTED = Palette(70, 0.5, math.inf)
# A camera takes some of a pen's colour away, so blue walls look blue only here and there.
PHOTOGRAPHED = Palette(45, 0.2, 4)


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
    for number, colour in enumerate(COLOURS):
        excess = channels[number] - np.maximum(channels[number - 1], channels[number - 2])
        tinted = excess > _TINTED
        if not tinted.any():
            continue
        has_a_tinge = excess > _TINTED // 2
        is_rare = all(
            np.count_nonzero(has_a_tinge & part) < palette.rare * part.sum()
            for part in (ink, paper)
        )
        if not is_rare:
            continue
        patches, _ = ndimage.label(tinted, ALL_EIGHT)
        if len(np.unique(patches[tinted & ink])) > palette.most_on_walls:
            continue
        vivid = excess > palette.vivid
        is_vivid = np.zeros(patches.max() + 1, bool)
        is_vivid[patches[vivid]] = True
        coloured |= is_vivid[patches]
        spots += _spots_of(colour, patches * vivid)
    return sorted(spots, key=lambda spot: -spot.area), coloured


def _spots_of(colour: str, labels: Ints) -> list[ColourSpot]:
    spots = []
    for patch in regionprops(labels):
        top, left, bottom, right = patch.bbox
        centre = complex(left + right - 1, top + bottom - 1) / 2
        length = max(bottom - top, right - left)
        spots.append(
            ColourSpot(colour, centre, length, float(patch.area), bool(patch.extent > 0.7))
        )
    return spots
