"""Draw smooth shapes and plain areas. A point is x + iy in pixels, with y downwards."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pygame

from mazebot.core.geometry import Ints, Points, as_columns
from mazebot.view.ui.theme import Colour

Shape = Sequence[tuple[Colour, Points]]  # polygons, the lowest first

_ROUND = np.exp(1j * np.linspace(0, 2 * np.pi, 41))
_SMALL = 90  # pixels across; a larger shape would take too long to draw at three times its size

# These fit roughly in a unit circle. The chevron and the nose point right.
TRIANGLE: Points = -1j * np.exp(2j * np.pi * np.arange(3) / 3)  # pointing up
STAR: Points = -1j * np.exp(2j * np.pi * np.arange(10) / 10) * np.tile([1, 0.45], 5)
CHEVRON: Points = np.array([1, -0.2 + 1.1j, -0.7 + 0.65j, 0.05, -0.7 - 0.65j, -0.2 - 1.1j])
NOSE: Points = np.array([0.8, -0.15 + 0.5j, 0.05, -0.15 - 0.5j])


def disc(radius: float, centre: complex = 0j) -> Points:
    return centre + radius * _ROUND


def ring(outer: float, inner: float, centre: complex = 0j) -> Points:
    return centre + np.append(outer * _ROUND, inner * _ROUND[::-1])


def stroke(line: Points, width: float) -> Points:
    """Return the outline of a smooth line of that width."""
    across = 1j * np.exp(1j * np.angle(np.gradient(line))) * width / 2
    return np.append(line + across, (line - across)[::-1])


def bar(start: complex, end: complex, width: float) -> Points:
    return stroke(np.array([start, end]), width)


def point_to(surface: pygame.Surface, colour: Colour, target: complex) -> None:
    """Draw an arrow at the surface's edge that points to `target`, if that is out of sight."""
    half = complex(*surface.get_size()) / 2
    off = target - half
    beyond = max(abs(off.real) / max(half.real, 1), abs(off.imag) / max(half.imag, 1))
    if beyond > 1:
        way = off / abs(off)
        draw(surface, [(colour, half + off / beyond + way * (11 * CHEVRON - 22))])


def fill(surface: pygame.Surface, colour: Colour) -> None:
    """Fill the surface by copying a cached one. SDL copies several times as fast as it fills."""
    surface.blit(_plain(colour, surface.get_size()), (0, 0))


def fill_around(surface: pygame.Surface, colour: Colour, spared: pygame.Rect) -> None:
    """Fill the whole surface except `spared`."""
    width, height = surface.get_size()
    plain = _plain(colour, surface.get_size())
    for strip in (
        (0, 0, width, spared.top),
        (0, spared.bottom, width, height - spared.bottom),
        (0, spared.top, spared.left, spared.height),
        (spared.right, spared.top, width - spared.right, spared.height),
    ):
        surface.blit(plain, strip[:2], strip)


def magnified(picture: Any, rows: Ints, columns: Ints, palette: list[Colour]) -> pygame.Surface:
    """Return an image of `picture`, which is an array of palette indices.

    `rows` and `columns` give, for each pixel, the row and column of `picture` that it shows.
    """
    pixels = picture.take(columns, axis=1).take(rows, axis=0)
    image = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "P")
    image.set_palette(palette)
    return image


def sprite(shape: Shape, size: tuple[int, int]) -> pygame.Surface:
    """Return an image of the shape. It is drawn too large and scaled down, to smooth its edges."""
    if max(size) < _SMALL:
        times = 3
    elif max(size) < 3 * _SMALL:
        times = 2
    else:
        times = 1
    large = pygame.Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
    lowest_colour, _ = shape[0]
    large.fill((*lowest_colour, 0))  # clear, but black would darken the smoothed edges
    for colour, corners in shape:
        pygame.draw.polygon(large, colour, as_columns(corners * times).tolist())
    return pygame.transform.smoothscale(large, size)


def draw(surface: pygame.Surface, shape: Shape, at: complex = 0j) -> None:
    points = np.concatenate([corners for _, corners in shape]) + at
    low = complex(math.floor(points.real.min()), math.floor(points.imag.min()))
    size = int(points.real.max() - low.real) + 2, int(points.imag.max() - low.imag) + 2
    moved = [(colour, corners + (at - low)) for colour, corners in shape]
    surface.blit(sprite(moved, size), (low.real, low.imag))


@lru_cache(maxsize=12)
def _plain(colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    plain = pygame.Surface(size)
    plain.fill(colour)
    return plain
