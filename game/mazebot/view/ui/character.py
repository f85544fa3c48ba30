"""The player's character: a mouse, seen from above, that runs and shows how it feels."""

import cmath
import math
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np
import pygame

from mazebot.core.geometry import Points
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.theme import Colour

_FACINGS = 16  # the directions in which it is drawn
_STRIDES = 4  # the pictures of one cycle of its legs and tail
_PINK: Colour = (240, 150, 160)
_INK: Colour = (20, 22, 30)
_ROOM = 1.3  # cells across its picture


class Mood(Enum):
    """How the character feels, and for how many seconds."""

    CALM = 0.0
    BUMPED = 0.35
    DIZZY = math.inf
    GLAD = 60.0


def image_of(
    colour: Colour, facing: complex, size: int, mood: Mood, stride: float
) -> pygame.Surface:
    """Return a picture of the mouse, for a cell of `size` pixels.

    `stride` grows by one with each cycle of its legs and tail.
    """
    nearest = round(cmath.phase(facing) / math.tau * _FACINGS) % _FACINGS
    return _image(colour, nearest, size, mood, int(stride * _STRIDES) % _STRIDES)


@lru_cache(maxsize=512)
def _image(colour: Colour, facing: int, size: int, mood: Mood, stride: int) -> pygame.Surface:
    swing = math.sin(math.tau * stride / _STRIDES)
    turn = cmath.exp(-1j * math.tau * facing / _FACINGS)
    length = 1.0
    width = 1.0
    if mood is Mood.BUMPED:
        length = 0.8
        width = 1 / length
    elif mood is Mood.GLAD:
        length = 1 + 0.12 * swing
        width = length
    shape = [
        (ink, turn * (part.real * length + 1j * part.imag * width))
        for ink, part in _mouse(colour, swing, mood)
    ]
    if mood is Mood.DIZZY:
        round_its_head = 0.42 * np.exp(1j * math.tau * (np.arange(3) / 3 + stride / _STRIDES / 3))
        shape += [(theme.ACCENT, 0.1 * shapes.STAR + spot) for spot in round_its_head]
    side = round(_ROOM * size)
    middle = complex(side, side) / 2
    return shapes.sprite([(ink, middle + size * part) for ink, part in shape], (side, side))


def _mouse(colour: Colour, swing: float, mood: Mood) -> shapes.Shape:
    """Return its parts, in cells, with its nose to the right."""
    along = np.linspace(0, 1, 12)
    tail: Any = -0.26 - 0.3 * along + 1j * along * (0.1 * swing + 0.06 * np.sin(5 * along))
    body = _oval(-0.07, 0.25, 0.19)
    head = _oval(0.19, 0.18, 0.125)
    shade = theme.blend(colour, _INK, 0.25)
    sides = (1, -1)
    eye = _oval(0, 0.03, 0.03) if mood is Mood.CALM else _oval(0, 0.012, 0.036)
    hind_paws = [-0.18 + side * (0.06 * swing + 0.185j) for side in sides]
    front_paws = [0.02 + side * (-0.06 * swing + 0.185j) for side in sides]
    return [
        (_PINK, shapes.stroke(tail, 0.04)),
        *((_PINK, shapes.disc(0.045, paw)) for paw in hind_paws + front_paws),
        (_INK, _oval(-0.07, 0.27, 0.21)),
        (_INK, _oval(0.19, 0.2, 0.145)),
        (colour, body),
        (colour, head),
        *((shade, shapes.disc(0.105, 0.09 + 0.165j * side)) for side in sides),
        *((_PINK, shapes.disc(0.068, 0.1 + 0.17j * side)) for side in sides),
        *((_INK, eye + 0.245 + 0.058j * side) for side in sides),
        (_PINK, shapes.disc(0.036, 0.37)),
    ]


def _oval(centre: complex, half_length: float, half_width: float) -> Points:
    circle = shapes.disc(1)
    return centre + half_length * circle.real + 1j * half_width * circle.imag
