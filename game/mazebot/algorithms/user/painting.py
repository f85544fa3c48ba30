"""Let a user's algorithm colour and label cells. Only `mazebot watch` shows them."""

from collections.abc import Callable
from typing import Any

from mazebot.algorithms.user.tracing import Layer, Tracer
from mazebot.core.errors import unknown

COLOURS = {  # dark enough to write on
    "red": (140, 44, 48),
    "orange": (150, 86, 10),
    "yellow": (128, 120, 10),
    "green": (20, 110, 56),
    "cyan": (0, 108, 120),
    "blue": (40, 68, 160),
    "purple": (104, 52, 140),
    "white": (150, 155, 165),
    "grey": (76, 80, 90),
    "gray": (76, 80, 90),
    "black": (0, 0, 0),
}

# While a user's function is traced: its tracer, and how to find the cell that it means.
target: tuple[Tracer, Callable[[Any], Any]] | None = None


def colour(where: Any, name: str | None) -> None:
    """Colour a place of `choose`, or a cell of `plan`. None takes the colour away."""
    if name is not None and str(name).lower() not in COLOURS:
        raise ValueError(unknown("colour", str(name), COLOURS))
    _paint(Layer.COLOUR, where, name and COLOURS[name.lower()])


def label(where: Any, text: object) -> None:
    """Write a short text on a place of `choose`, or on a cell of `plan`. None takes it away."""
    _paint(Layer.LABEL, where, None if text is None else str(text)[:10])


def _paint(layer: Layer, where: Any, value: object) -> None:
    if target and (cell := target[1](where)) is not None:
        target[0].draw(layer, cell, value)
