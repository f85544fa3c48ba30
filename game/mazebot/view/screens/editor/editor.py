"""The maze editor's screen."""

import sys
from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path

from pygame import Rect

from mazebot.algorithms.dijkstra import DIJKSTRA
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.core.errors import BadInputError
from mazebot.maze.files import load
from mazebot.maze.formats.wall_code import code_of
from mazebot.maze.writing import as_text
from mazebot.play.cell_layers import CellLayers
from mazebot.play.drive_options import DriveOptions
from mazebot.play.editor.draft import Draft, is_cell
from mazebot.play.free_play.game import Rules
from mazebot.play.runner import Fog
from mazebot.sim.run_settings import RunSettings
from mazebot.view.grid.sprites import middle_of
from mazebot.view.screen import Action, App, Caption, Card, arrows
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.editor.drawing_board import DrawingBoard
from mazebot.view.screens.free_play.drive_game import DriveGame
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour

_PENS_A_ROW = 3
_START = [(theme.BACKGROUND, shapes.disc(0.3)), (theme.ROBOT, shapes.disc(0.25))]


class Pen(Enum):
    """The editor's drawing tool. Each value is the instruction for the user."""

    WALLS = "Click a wall, or drag along it. A gap in the outer wall is an exit."
    START = "Click the cell to start in."
    GOAL = "Click a cell to set or clear a goal. With none, any exit will do."
    MUD = "Click a cell to add or clear mud. A step into mud costs as much as five steps."
    STAIRS = "Click a cell to add stairs to the floor above, or to take them away."


class Editor(DrawingBoard):
    """The screen on which the player draws a maze, and can try it at once."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app, draft)
        self.pen = Pen.WALLS

    @property
    def draws_walls(self) -> bool:
        return self.pen is Pen.WALLS

    def actions(self) -> list[Action]:
        return [
            arrows("move"),
            Action("Space", "draw", self.apply, "A"),
            Action("T", "tool", self._next_pen, "X"),
            Action("Z", "undo", self.draft.undo, "LB"),
            Action("Y", "redo", self.draft.redo, "RB"),
            Action("S", "save", self._save, "Back"),
            Action("P", "play", self._play, "Start"),
            Action("W", "watch", self._watch, "LS"),
            Action("R", "robot", self._run_robot, "Y"),
            Action("C", "code", self._show_code),
            self.back_key,
        ]

    def layers_of_draft(self) -> CellLayers:
        layers = super().layers_of_draft()
        layers.draw_route(self.draft.solution.route)
        return layers

    def apply(self) -> None:
        super().apply()
        draft = self.draft
        on_cells = {
            Pen.START: draft.set_start,
            Pen.GOAL: draft.toggle_goal,
            Pen.MUD: draft.toggle_mud,
            Pen.STAIRS: draft.toggle_stairs,
        }
        if is_cell(self.cursor) and draft.holds(self.cursor) and self.pen in on_cells:
            on_cells[self.pen](self.cursor)

    def open_file(self, path: str) -> bool:
        editor = Editor(self.app, Draft(load(path)))
        self.app.back_to(self)
        self.app.replace(editor)
        return True

    def close(self) -> None:
        """Save unsaved work to a new file, so that it is not lost and replaces nothing."""
        try:
            if not self.draft.is_saved:
                self._save(self.app.saves.new_maze_path())
        except BadInputError as error:
            drawing = as_text(self.draft.maze)
            print(f"mazebot: {error}; the drawing was:\n{drawing}", file=sys.stderr)
            self.app.notices.append(f"{error}; the drawing is printed in the terminal")

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, "Editor")
        self._fill_panel(canvas, panel)
        tiles = self.draw_board(canvas, panel.rest, seconds)
        tiles.mark(middle_of(self._layers, self.draft.maze.start), _START)

    def _fill_panel(self, canvas: Canvas, panel: Panel) -> None:
        draft = self.draft
        text, colour = self._solvability()
        panel.paragraph(text, colour, theme.BODY_SIZE)
        panel.paragraph(draft.path.name if draft.path and draft.is_saved else "Not saved", lines=1)
        self._add_pens(canvas, panel)
        panel.reserve(6)
        panel.paragraph(self.pen.value, lines=3, keep_room=True)
        _add_stepper(canvas, panel, "Width", draft.maze.width, lambda by: draft.grow(by, 0))
        _add_stepper(canvas, panel, "Height", draft.maze.height, lambda by: draft.grow(0, by))
        _add_stepper(canvas, panel, "Floors", draft.floors, lambda by: draft.grow(0, 0, by))

    def _solvability(self) -> tuple[str, Colour]:
        length = self.draft.solution.length
        if length:
            return f"Solvable in {length} moves", theme.GOOD
        if length == 0:
            return "It starts at an exit", theme.BAD
        if self.draft.maze.ends():
            return "No way through", theme.BAD
        return "No exit or goal yet", theme.BAD

    def _add_pens(self, canvas: Canvas, panel: Panel) -> None:
        for number, pen in enumerate(Pen):
            if number % _PENS_A_ROW == 0:
                row = panel.reserve(40).inflate(0, -6)
            button, row = split(row, "left", 80)
            button.width -= 6
            choose = partial(self._choose_pen, pen)
            canvas.button(button, pen.name.capitalize(), choose, is_chosen=pen is self.pen)

    def _choose_pen(self, pen: Pen) -> None:
        self.pen = pen

    def _next_pen(self) -> None:
        pens = list(Pen)
        self.pen = pens[(pens.index(self.pen) + 1) % len(pens)]

    def _save(self, path: Path | None = None) -> None:
        self.draft.save(path or self.draft.path or self.app.saves.new_maze_path())
        self.app.notices.append(f"Saved as {self.draft.path}")

    def _show_code(self) -> None:
        code = code_of(self.draft.maze)
        text = ["A friend can paste this into Challenge a friend, or give it to any command.", code]
        close = Action("Esc", "close", self.close_card, "B")
        actions = [self.copy_key("C", "the code", code, "X"), close]
        self.show_card(Card("Its code", text, actions, stressed=slice(1, None)))

    def _play(self) -> None:
        rules = Rules(self.draft.maze, TREMAUX, Fog.LIFTS)
        self.app.open(WalkScreen(self.app, rules, Caption("Your maze")))

    def _run_robot(self) -> None:
        options = DriveOptions(RunSettings(self.draft.maze))
        drive = DriveGame(self.app, options, Caption("Your maze"))
        self.app.open(drive)
        drive.hand_back()

    def _watch(self) -> None:
        maze = self.draft.maze
        self.app.open(Watch(self.app, [(maze, TREMAUX), (maze, DIJKSTRA)]))


def _add_stepper(
    canvas: Canvas, panel: Panel, label: str, value: int, change: Callable[[int], object]
) -> None:
    """Add a row with a number between a minus button and a plus button."""
    row = panel.reserve(34).inflate(0, -4)
    canvas.text(label, theme.FAINT, midleft=row.midleft)
    plus, row = split(row, "right", 34)
    middle, row = split(row, "right", 46)
    minus, _ = split(row, "right", 34)
    canvas.text(str(value), center=middle.center)
    canvas.button(plus, "+", partial(change, 1))
    canvas.button(minus, "\N{MINUS SIGN}", partial(change, -1))
