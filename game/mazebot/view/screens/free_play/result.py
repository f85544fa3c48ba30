"""The screen after a walk: it shows the player's way beside another, without fog."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pygame import Rect

from mazebot.algorithms.on_grid import solve
from mazebot.maze.cells.tower import Grid
from mazebot.play.cell_layers import CellLayers
from mazebot.view.grid.miniature import Miniature
from mazebot.view.screen import Action, App, Card, Screen
from mazebot.view.ui import character, icons, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.panel import Panel, stars
from mazebot.view.ui.theme import Colour

_DRAWN_IN = 2.0  # s that it takes to draw a walk
_STAR_EVERY = 0.35  # s
_HEAD = 34
_PAD = 16


class ShownWalk(NamedTuple):
    """A walk to be drawn, with its heading and the cells in which the walker slipped."""

    title: str
    maze: Grid
    walk: Sequence[Any]
    colour: Colour
    slips: Sequence[Any] = ()
    note: str = ""  # in place of the number of moves


def best_way(maze: Grid) -> ShownWalk:
    return ShownWalk("The best way", maze, solve(maze, "dijkstra").walk, theme.PATH)


class Result(Screen):
    """The screen that draws walks side by side, and has `outcome` in its panel."""

    def __init__(
        self, app: App, outcome: Card, walks: Sequence[ShownWalk], look: Look = USUAL
    ) -> None:
        """The first walk is always shown. T goes through the others."""
        super().__init__(app)
        self.outcome = outcome
        self._look = look
        self._own, *self._others = walks
        self._pictures: dict[str, Miniature] = {}
        self._rows, self._columns = CellLayers(self._own.maze).inside.shape
        self._age = 0.0  # s
        self._other_age = 0.0  # s since the other walk was chosen

    def actions(self) -> list[Action]:
        return [*self._buttons, self.back_key]

    def advance(self, seconds: float) -> None:
        self._age += seconds
        self._other_age += seconds

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, self.outcome.title)
        self._fill_panel(canvas, panel)
        rest = panel.rest
        canvas.box(rest, self._look.background)
        # The size of a cell if the two mazes lie side by side, and if one is above the other.
        beside = min(rest.width / 2 / self._columns, (rest.height - _HEAD) / self._rows)
        above = min(rest.width / self._columns, (rest.height / 2 - _HEAD) / self._rows)
        if beside >= above:
            rest.inflate_ip(0, min(0, round(beside * self._rows) + 2 * _HEAD - rest.height))
            own, other = split(rest, "left", rest.width // 2)
        else:
            own, other = split(rest, "top", rest.height // 2)
        self._draw_walk(canvas, own, self._own, self._age)
        self._draw_walk(canvas, other, self._others[0], self._other_age)

    @property
    def _buttons(self) -> list[Action]:
        buttons = list(self.outcome.actions)
        if len(self._others) > 1:
            buttons.append(Action("T", f"show: {self._others[1].title}", self._show_next, "X"))
        return buttons

    def _fill_panel(self, canvas: Canvas, panel: Panel) -> None:
        if self.outcome.stars is not None:
            row = panel.reserve(48)
            won = min(self.outcome.stars, int(self._age / _STAR_EVERY))
            stars(canvas, won, (row.left + 20, row.centery), 20)
        for number, text in enumerate(self.outcome.paragraphs):
            panel.paragraph(text, theme.FAINT if number else theme.TEXT, lines=9)
        for number, action in enumerate(self._buttons):
            assert action.do
            button = panel.reserve(42).inflate(0, -6)
            canvas.button(button, action.label, action.do, is_chosen=number == 0)

    def _draw_walk(self, canvas: Canvas, area: Rect, shown: ShownWalk, age: float) -> None:
        head, board = split(area.inflate(-_PAD, -_PAD // 2), "top", _HEAD)
        note = shown.note or f"{len(shown.walk) - 1} moves"
        text = f"{shown.title}: {note}"
        if canvas.width_of(text, theme.BODY_SIZE) <= head.width:
            canvas.text(text, shown.colour, center=head.center)
        else:
            canvas.paragraph(text, head.inflate(0, 4), shown.colour, theme.TINY_SIZE)
        part = canvas.part(board)
        picture = self._pictures.get(shown.title)
        if picture is None or picture.size != part.get_size():
            picture = Miniature(shown.maze, part.get_size(), self._look)
            self._pictures[shown.title] = picture
        count = max(1, round(len(shown.walk) * min(age / _DRAWN_IN, 1)))
        picture.draw_walk(shown.walk, count, shown.colour)
        part.blit(picture.surface, (0, 0))
        size = max(picture.pitch, 20)
        for cell in shown.slips:
            cross = icons.on_cell("slip", size)
            part.blit(cross, cross.get_rect(center=picture.pixel(cell)))
        mood = Mood.CALM
        if count == len(shown.walk):
            ends = shown.maze.ends()
            mood = Mood.GLAD if shown.walk[-1] in ends or not ends else Mood.DIZZY
        before = complex(*picture.pixel(shown.walk[max(count - 2, 0)]))
        facing = (complex(*picture.pixel(shown.walk[count - 1])) - before).conjugate() or 1j
        mouse = character.image_of(shown.colour, facing, size, mood, 2 * age)
        part.blit(mouse, mouse.get_rect(center=picture.pixel(shown.walk[count - 1])))

    def _show_next(self) -> None:
        self._others.append(self._others.pop(0))
        self._other_age = 0.0
