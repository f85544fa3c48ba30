"""Measure colours, and take the colour of the light out of a photograph."""

import numpy as np
from PIL import Image
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.pieces import odd, shrunk

VIVID = 60  # out of 255, between a colour's largest channel and its least

_COARSE = 300  # pixels a side, which are enough to show the light


def whiteness_of(pixels: Pixels) -> Pixels:
    """Return each pixel's least channel. Any colour makes it low, even yellow."""
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def chroma_of(pixels: Pixels) -> Pixels:
    """Return by how much each pixel's largest channel exceeds its least."""
    largest = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    return largest - whiteness_of(pixels)


def light_on(pixels: Pixels, widest_ink: float) -> Pixels:
    """Return a photograph of the paper alone: what is left when all the ink is wiped out.

    Anything wider than `widest_ink`, a share of the picture, is taken for paper.
    """
    small = shrunk(pixels, _COARSE)
    size = odd(widest_ink * max(small.shape))
    padded = np.pad(small, ((size, size), (size, size), (0, 0)), "edge")
    paper = ndimage.grey_closing(padded, (size, size, 1))[size:-size, size:-size]
    return np.asarray(Image.fromarray(paper).resize((pixels.shape[1], len(pixels))))


def in_white_light(pixels: Pixels, light: Pixels) -> Pixels:
    """Return a photograph as it would be on white paper in even, white light."""
    return np.minimum(pixels.astype(np.uint16) * 255 // np.maximum(light, 1), 255).astype(np.uint8)


def is_near(pixels: Pixels, colour: Pixels, within: int) -> Mask:
    """Return the pixels that differ from the colour by no more than that in any channel."""
    levels = np.arange(256)
    red, green, blue = (
        (np.abs(levels - colour[channel]) <= within)[pixels[..., channel]] for channel in range(3)
    )
    return np.asarray(red & green & blue)
