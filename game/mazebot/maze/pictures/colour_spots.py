"""Find the green, red and blue marks in a picture, of whatever shape."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask

RED, GREEN, BLUE = COLOURS = "red", "green", "blue"

_TINTED = 35  # out of 255, by which one channel exceeds both others


class Palette(NamedTuple):
    """How a mark's colour differs from that of the walls and the paper."""

    vivid: int  # as `_TINTED`, for a part of the mark
    rare: float  # the greatest share of the ink, and of the paper, that has the colour
    most_on_walls: float  # patches of it that may lie on the ink


PRINTED = Palette(70, 0.5, math.inf)
# A camera takes some of a pen's colour away, so blue walls look blue only here and there.
PHOTOGRAPHED = Palette(45, 0.2, 4)


class ColourSpot(NamedTuple):
    """A patch of one colour. Its measures are in pixels."""

    colour: str
    centre: complex  # across + 1j * down
    length: float
    area: float

    @property
    def is_dot(self) -> bool:
        return self.area > 0.3 * self.length**2

    def moved(self, by: complex, scale: float = 1.0) -> "ColourSpot":
        centre = (self.centre + by) * scale
        return ColourSpot(self.colour, centre, self.length * scale, self.area * scale**2)


def marks_in(
    pixels: Any, ink: Mask, palette: Palette = PRINTED, within: Mask | None = None
) -> tuple[list[ColourSpot], Mask]:
    """Return the marks, largest first, and all the pixels that have their colours.

    `within` is where the maze is, since a wooden table beside it is tinged with red.
    """
    paper = ~ink if within is None else within & ~ink
    vivid, rare, most_on_walls = palette
    channels = [pixels[..., channel].astype(np.int16) for channel in range(3)]
    marks = list[ColourSpot]()
    coloured = np.zeros_like(ink)
    for number, colour in enumerate(COLOURS):
        excess = channels[number] - np.maximum(channels[number - 1], channels[number - 2])
        tinted = excess > _TINTED
        if not tinted.any():
            continue
        has_a_tinge = excess > _TINTED // 2
        if all(np.count_nonzero(has_a_tinge & part) < rare * part.sum() for part in (ink, paper)):
            patches, _ = ndimage.label(tinted, np.ones((3, 3)))
            if len(np.unique(patches[tinted & ink])) > most_on_walls:
                continue
            is_vivid = np.zeros(patches.max() + 1, bool)
            is_vivid[patches[excess > vivid]] = True
            coloured |= is_vivid[patches]
            marks += _patches(colour, excess > vivid)
    return sorted(marks, key=lambda mark: -mark.area), coloured


def _patches(colour: str, pixels: Mask) -> list[ColourSpot]:
    labels, _ = ndimage.label(pixels, np.ones((3, 3)))
    areas = np.bincount(labels[pixels]).tolist()
    marks = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        centre = complex(columns.start + columns.stop - 1, rows.start + rows.stop - 1) / 2
        length = max(rows.stop - rows.start, columns.stop - columns.start)
        marks.append(ColourSpot(colour, centre, length, areas[label]))
    return marks
