"""Let a user's algorithm colour and label cells. Only `mazebot watch` shows them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
_targets: list[tuple[Tracer, Callable[[Any], Any]]] = []


@contextmanager
def onto(tracer: Tracer, cell_of: Callable[[Any], Any]) -> Iterator[None]:
    """Within the block, `colour` and `label` draw in this tracer."""
    _targets.append((tracer, cell_of))
    try:
        yield
    finally:
        _targets.pop()


def colour(where: Any, name: str | None) -> None:
    """Colour a place of `choose`, or a cell of `plan`. None takes the colour away."""
    if name is None:
        _paint(Layer.COLOUR, where, None)
    elif str(name).lower() in COLOURS:
        _paint(Layer.COLOUR, where, COLOURS[str(name).lower()])
    else:
        raise ValueError(unknown("colour", str(name), COLOURS))


def label(where: Any, text: object) -> None:
    """Write a short text on a place of `choose`, or on a cell of `plan`. None takes it away."""
    _paint(Layer.LABEL, where, None if text is None else str(text)[:10])


def _paint(layer: Layer, where: Any, value: object) -> None:
    if not _targets:
        return
    tracer, cell_of = _targets[-1]
    cell = cell_of(where)
    if cell is not None:
        tracer.draw(layer, cell, value)
