"""The icons that are drawn on a maze and beside it. Each is cached for each size."""

import cmath
import math
from functools import lru_cache

import numpy as np
import pygame

from mazebot.core.geometry import Points, rectangle
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, render_text
from mazebot.view.ui.theme import Colour

_FACINGS = 32  # the number of directions in which a runner is drawn
_ON_CELLS: dict[str, shapes.Shape] = {  # in cells from the middle, with y downwards
    "up": [(theme.UP, 0.22 * shapes.TRIANGLE + 0.16 + 0.24j)],
    "down": [(theme.DOWN, -0.22 * shapes.TRIANGLE - 0.14 + 0.16j)],
    # A route's diagonal moves, two cells large and centred on the post that they cross.
    "falling": [(theme.PATH, rectangle(0.37, 0.025) * 1j**0.5)],
    "rising": [(theme.PATH, rectangle(0.37, 0.025) * 1j**-0.5)],
    "slip": [(theme.BAD, rectangle(0.26, 0.045) * turn) for turn in (1j**0.5, 1j**-0.5)],
    "flag": [
        (theme.TEXT, rectangle(0.02, 0.34) - 0.24),
        *(
            (
                theme.BACKGROUND if (x + y) % 2 else theme.TEXT,
                rectangle(0.065, 0.065) + complex(x - 1.2, y - 2.1) * 0.13,
            )
            for x in range(4)
            for y in range(3)
        ),
    ],
    "star": [(theme.GOAL, 0.5 * shapes.STAR)],
    "hollow-star": [(theme.FILLED, 0.5 * shapes.STAR), (theme.BACKGROUND, 0.34 * shapes.STAR)],
    "cross": [(theme.FAINT, rectangle(0.3, 0.04) * turn) for turn in (1j**0.5, 1j**-0.5)],
    "start": [(theme.FAINT, shapes.ring(0.2, 0.14))],
    "end": [(theme.GOAL, shapes.ring(0.32, 0.24)), (theme.GOAL, shapes.disc(0.12))],
}
_ON_PASSAGES = {  # for a passage that runs east
    "string": (theme.TRAIL, [rectangle(0.54, 0.04)]),
    "route": (theme.PATH, [rectangle(0.55, 0.05)]),
    "once": (theme.ONCE, [rectangle(0.035, 0.22)]),
    "twice": (theme.TWICE, [rectangle(0.035, 0.22) + side for side in (-0.08, 0.08)]),
}


@lru_cache(maxsize=32)
def on_cell(kind: str, size: int) -> pygame.Surface:
    return _in_square(_ON_CELLS[kind], size)


def draw(canvas: Canvas, kind: str, centre: tuple[float, float], size: int) -> None:
    """Draw an icon in a square of that size. It is faster than drawing its shape again."""
    image = on_cell(kind, max(round(size * canvas.scale), 1))
    x, y = (round(part * canvas.scale) for part in centre)
    canvas.surface.blit(image, image.get_rect(center=(x, y)))


def runner(colour: Colour, yaw: float, size: int) -> pygame.Surface:
    return _runner(colour, round(yaw / math.tau * _FACINGS) % _FACINGS, size)


@lru_cache(maxsize=64)
def on_passage(kind: str, runs_south: bool, pitch: int) -> pygame.Surface:
    """Return the icon for a passage. It needs no smoothing, as its edges lie along the pixels."""
    colour, bars = _ON_PASSAGES[kind]
    corners: Points = np.array(bars) * (1j if runs_south else 1) * pitch
    size = [round(np.ptp(part)) for part in (corners.real, corners.imag)]
    image = pygame.Surface(size, pygame.SRCALPHA)
    for bar in corners - complex(corners.real.min(), corners.imag.min()):
        edges = bar.real.min(), bar.imag.min(), np.ptp(bar.real), np.ptp(bar.imag)
        image.fill(colour, [round(edge) for edge in edges])
    return image


@lru_cache(maxsize=4096)
def number_image(number: int, colour: Colour, size: int) -> pygame.Surface:
    """Return an image of `number`, put together from cached digits.

    Rendering hundreds of numbers as text would delay a frame.
    """
    digits = [render_text(digit, colour, size) for digit in str(number)]
    width, height = digits[0].get_size()
    image = pygame.Surface((width * len(digits), height), pygame.SRCALPHA)
    image.blits([(digit, (place * width, 0)) for place, digit in enumerate(digits)], False)
    return image


@lru_cache(maxsize=4 * _FACINGS)
def _runner(colour: Colour, facing: int, size: int) -> pygame.Surface:
    nose = 0.27 * shapes.NOSE * cmath.exp(-1j * math.tau * facing / _FACINGS)
    rim = shapes.disc(0.36)
    body = shapes.disc(0.31)
    return _in_square([(theme.BACKGROUND, rim), (colour, body), (theme.BACKGROUND, nose)], size)


def _in_square(shape: shapes.Shape, size: int) -> pygame.Surface:
    placed = [(colour, (part + 0.5 + 0.5j) * size) for colour, part in shape]
    return shapes.sprite(placed, (size, size))
