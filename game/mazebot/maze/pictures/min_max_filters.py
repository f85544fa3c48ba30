"""Minimum and maximum filters with wide windows, which take SciPy several times as long."""

from typing import Any

import numpy as np


def brightest(pixels: Any, size: int) -> Any:
    """Return the greatest value in a square round each pixel. Small integers are fastest."""
    return _filtered(np.maximum, pixels, size)


def darkest(pixels: Any, size: int) -> Any:
    return _filtered(np.minimum, pixels, size)


def _filtered(extreme: np.ufunc, pixels: Any, size: int) -> Any:
    """Each pass joins two overlapping windows, which doubles their width."""
    margins = [(size // 2, (size - 1) // 2)] * 2 + [(0, 0)] * (pixels.ndim - 2)
    pixels = np.pad(pixels, margins, "edge")
    width = 1
    while shift := min(width, size - width):
        pixels = extreme(pixels[:-shift], pixels[shift:])
        pixels = extreme(pixels[:, :-shift], pixels[:, shift:])
        width += shift
    return pixels
