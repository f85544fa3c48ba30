"""Draw a run's events: as marks on the floor or on a timeline, and as a list in words."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from mazebot.robot.events import Event, EventCause
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import clock

Marks = Sequence[tuple[Event, complex]]  # each with its pixel; `scale` is that of the canvas

_COLOURS = {
    EventCause.CHOICE: theme.FAINT,
    EventCause.ENTRANCE: theme.ENTRANCE,
    EventCause.FINISH: theme.GOAL,
    EventCause.RECOVERY: theme.TWICE,
    EventCause.BARRED: theme.BAD,
    EventCause.STALL: theme.BAD,
    EventCause.SENSOR: theme.LIDAR,
    EventCause.HOLD: theme.BAD,
    EventCause.VERDICT: theme.TEXT,
}
_DIAMOND = np.array([1, 1j, -1, -1j])
_MARK = 7  # units from a mark's middle to its corner
_REACH = 10  # units within which the mouse is on a mark
_SIZE = theme.TINY_SIZE
_LINE = 18
_PAD = 8
_TIME_WIDTH = 44
_CAUSE_WIDTH = 80


def draw_marks(surface: pygame.Surface, marks: Marks, scale: float) -> None:
    """Draw each event's mark at its pixel. Choices are many, so they lie under the others."""
    in_order = sorted(marks, key=lambda mark: mark[0].cause is not EventCause.CHOICE)
    for event, pixel in in_order:
        image = _mark(event.cause, scale)
        surface.blit(image, image.get_rect(center=(round(pixel.real), round(pixel.imag))))


def draw_rings(surface: pygame.Surface, marks: Marks, scale: float) -> None:
    """Draw a ring round an event's mark, to show which one the words are about."""
    ring = shapes.ring(2 * _MARK + 1, 2 * _MARK - 1) * scale
    for event, pixel in marks:
        shapes.draw(surface, [(_COLOURS[event.cause], ring)], pixel)


def event_at(pixel: complex, marks: Marks, scale: float) -> Event | None:
    """Return the event whose mark is at that pixel. Of several at one place, it is the newest."""
    near = [mark for mark in marks if abs(mark[1] - pixel) < _REACH * scale]
    if not near:
        return None
    event, _ = min(reversed(near), key=lambda mark: abs(mark[1] - pixel))
    return event


def height_of_list(lines: int) -> int:
    return lines * _LINE + 2 * _PAD


def draw_list(canvas: Canvas, area: Rect, events: Sequence[Event]) -> None:
    """List as many of the last events as fit. The last one is at the bottom, and is brighter."""
    canvas.box(area, theme.PANEL)
    free = area.inflate(-2 * _PAD, -2 * _PAD)
    width = max(1, free.width - _TIME_WIDTH - _CAUSE_WIDTH)
    for age, event in enumerate(reversed(events)):
        height = canvas.height_of(event.text, width, _SIZE)
        if age and height > free.height:
            return
        row, free = split(free, "bottom", min(height, free.height))
        ink = theme.FAINT if age else theme.TEXT
        time, row = split(row, "left", _TIME_WIDTH)
        cause, words = split(row, "left", _CAUSE_WIDTH)
        canvas.text(clock(max(event.time, 0)), ink, _SIZE, topright=(time.right - _PAD, time.top))
        canvas.text(event.cause.capitalize(), _COLOURS[event.cause], _SIZE, topleft=cause.topleft)
        canvas.paragraph(event.text[:1].upper() + event.text[1:], words, ink, _SIZE)


@lru_cache(maxsize=2 * len(EventCause))
def _mark(cause: EventCause, scale: float) -> pygame.Surface:
    outline = shapes.disc(0.6) if cause is EventCause.CHOICE else _DIAMOND
    half = round(_MARK * scale) + 1
    parts = (theme.BACKGROUND, half), (_COLOURS[cause], 0.75 * half)
    shape = [(colour, outline * radius + complex(half, half)) for colour, radius in parts]
    return shapes.sprite(shape, (2 * half, 2 * half))
