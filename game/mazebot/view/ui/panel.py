"""The side panel beside a maze, with its texts, numbers and dials."""

import math
from collections.abc import Sequence

import numpy as np
from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.saves import MOST_STARS
from mazebot.view.ui import icons, shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.theme import Colour

WIDTH = 270
ROW = 24

_PAD = 18
_DIAL = 34
_COLUMN = 68


class Panel:
    """The column on the right of a screen, which is filled from the top.

    `rest` is the part of `area` that is left for the maze.
    """

    def __init__(self, canvas: Canvas, area: Rect, title: str, width: int = WIDTH) -> None:
        strip, self.rest = split(area, "right", width)
        canvas.box(strip, theme.PANEL)
        self._canvas = canvas
        self.free = strip.inflate(-2 * _PAD, -_PAD).move(0, _PAD // 4)
        fits = canvas.width_of(title, theme.TITLE_SIZE) <= self.free.width
        self.paragraph(title, theme.TEXT, theme.TITLE_SIZE if fits else theme.HEADING_SIZE, lines=2)

    def reserve(self, height: int) -> Rect:
        """Return the next `height` of free space, and move down past it."""
        strip, self.free = split(self.free, "top", height)
        return strip

    def reserve_at_bottom(self, height: int) -> Rect:
        strip, self.free = split(self.free, "bottom", height)
        return strip

    def paragraph(
        self,
        text: str,
        colour: Colour = theme.FAINT,
        size: int = theme.SMALL_SIZE,
        lines: int = 8,
        *,
        keep_room: bool = False,
    ) -> None:
        """Add wrapped text.

        `keep_room` reserves all of `lines`, so that what is below a changing text does not move.
        """
        room = Rect(self.free.topleft, (self.free.width, lines * size))
        bottom = self._canvas.paragraph(text, room, colour, size)
        self.reserve(room.height if keep_room else bottom - room.top + 6)

    def row(
        self,
        label: str,
        value: str,
        colour: Colour = theme.FAINT,
        indent: int = 0,
        ink: Colour = theme.TEXT,
    ) -> Rect:
        row = self.reserve(ROW)
        self._canvas.text(label, colour, topleft=(row.left + indent, row.top))
        self._canvas.text(value, ink, topright=row.topright)
        return row

    def columns(self, label: str, first: str, second: str, colour: Colour) -> None:
        row = self.row(label, second, colour, ink=colour)
        self._canvas.text(first, colour, topright=(row.right - _COLUMN, row.top))

    def stars(self, count: int) -> None:
        row = self.reserve(ROW + 8)
        self._canvas.text("Stars", theme.FAINT, topleft=row.topleft)
        stars(self._canvas, count, (row.right - 55, row.top + 8), 10)

    def compass(self, facing: Heading, bearing: Heading) -> None:
        """Add a dial whose needle shows the way that is faced, and a dot the way to keep to."""
        needle = np.array([0.75, 0.2j, -0.2j]) * _DIAL * facing.direction.conjugate()
        dot = shapes.disc(4, 0.87 * _DIAL * bearing.direction.conjugate())
        face = [(theme.FAINT, -needle / 2), (theme.LIDAR, needle), (theme.TEXT, dot)]
        self._dial(face, "Facing", facing.name.capitalize())

    def counter(self, degrees: float) -> None:
        """Add a dial for the turn counter. It is a spiral, so a full turn differs from none."""
        turned = np.radians(np.linspace(0, degrees, 80))
        spiral = -1j * (_DIAL - 6) / (1 + np.abs(turned) / 14) * np.exp(1j * turned)
        lines = [
            (theme.FAINT, shapes.stroke(np.array([0, -1j * _DIAL]), 1)),
            (theme.PATH, shapes.stroke(spiral, 3)),
            (theme.TEXT, shapes.stroke(np.array([0, spiral[-1]]), 2)),
        ]
        self._dial(lines, "Turn counter", signed(round(degrees / 90)), "right is +")

    def chalk(self, once: int, twice: int) -> None:
        kinds = (("Marked once", theme.ONCE, once), ("Marked twice", theme.TWICE, twice))
        for times, (label, colour, count) in enumerate(kinds, 1):
            row = self.row(label, str(count), indent=20)
            for stroke in range(times):
                self._canvas.box(Rect(row.left + 6 * stroke, row.top, 3, 15), colour)

    def stairs(self, floor: int) -> None:
        self.row("Floor", str(floor))
        for label, colour, sign in (("Stairs up", theme.UP, 1), ("Stairs down", theme.DOWN, -1)):
            row = self.row(label, "", indent=20)
            self._canvas.shape([(colour, 8 * sign * shapes.TRIANGLE)], (row.left + 6, row.top + 8))

    def _dial(self, face: shapes.Shape, label: str, value: str, note: str = "") -> None:
        if self.free.height < 2 * _DIAL + ROW:  # or there would be no room for another
            self.row(label, value)
            return
        canvas = self._canvas
        row = self.reserve(2 * _DIAL + 10)
        canvas.shape([(theme.KEY, shapes.disc(_DIAL)), *face], (row.left + _DIAL, row.top + _DIAL))
        left = row.left + 2 * _DIAL + 16
        canvas.text(label, theme.FAINT, topleft=(left, row.top + 10))
        number_rect = canvas.text(value, size=theme.TITLE_SIZE, topleft=(left, row.top + 34))
        if note:
            canvas.text(
                note, theme.FAINT, theme.SMALL_SIZE, midright=(row.right, number_rect.centery)
            )


def stars(canvas: Canvas, count: int, first: tuple[int, int], radius: int) -> None:
    """Draw a row of stars, of which `count` are won. The others are hollow, not only dimmer."""
    for number in range(MOST_STARS):
        centre = first[0] + 2.25 * radius * number, first[1]
        icons.draw(canvas, "star" if number < count else "hollow-star", centre, 2 * radius)


def draw_goals(canvas: Canvas, area: Rect, goals: Sequence[tuple[str, bool]]) -> None:
    """Draw each star beside what it asks for: in a column, or side by side if `area` is low."""
    is_column = area.height >= MOST_STARS * ROW
    left, top = area.topleft
    for text, is_won in goals:
        middle = top + ROW // 2
        icons.draw(canvas, "star" if is_won else "hollow-star", (left + 9, middle - 1), 18)
        colour = theme.TEXT if is_won else theme.FAINT
        drawn = canvas.text(text, colour, theme.SMALL_SIZE, midleft=(left + 26, middle))
        if is_column:
            top += ROW
        else:
            left = drawn.right + 28


def clock(seconds: float) -> str:
    minutes, rest = divmod(math.floor(seconds), 60)
    return f"{minutes}:{rest:02}"


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"
