"""The maze editor's screen."""

import sys
from collections.abc import Iterator
from enum import Enum
from functools import partial
from pathlib import Path

import numpy as np
from pygame import Rect

from mazebot.errors import BadInputError
from mazebot.geometry import rectangle
from mazebot.maze.files import load
from mazebot.maze.grid import Heading
from mazebot.maze.writing import as_text
from mazebot.play.draft import Draft, Spot, is_cell, is_wall
from mazebot.play.drive_options import DriveOptions
from mazebot.play.game import Rules
from mazebot.play.runner import Fog
from mazebot.play.sheet import Sheet
from mazebot.sim.settings import Settings
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Caption, Screen, arrows
from mazebot.view.screens.drive_game import DriveGame
from mazebot.view.screens.walk import Walk
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel


class Pen(Enum):
    """The editor's drawing tool. Each value is the instruction for the user."""

    WALLS = "Click a wall, or drag along it. A gap in the outer wall is an exit."
    START = "Click the cell to start in."
    GOAL = "Click a cell to set or clear a goal. With none, any exit will do."


class Editor(Screen):
    """The screen on which the player draws a maze, and can try it at once."""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self.pen, self.lenses = draft, Pen.WALLS, [grid_lens()]
        self.cursor: Spot = 2 * draft.maze.start[0] + 1, 2 * draft.maze.start[1] + 1
        self._post: Spot | None = None  # the post that the stroke has reached
        self._builds: bool | None = None  # False if the stroke erases; None until it has moved
        self._sheet: Sheet | None = None
        self._tiles: Tiles | None = None
        self._follows = complex(self.cursor[0], -self.cursor[1]) / 2

    def actions(self) -> list[Action]:
        return [
            arrows("move"),
            Action("Space", "draw", self._apply, "A"),
            Action("T", "tool", self._next_pen, "X"),
            Action("Z", "undo", self.draft.undo, "LB"),
            Action("Y", "redo", self.draft.redo, "RB"),
            Action("S", "save", self._save, "Back"),
            Action("P", "play", self._play, "Start"),
            Action("R", "robot", self._run_robot, "Y"),
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        self.cursor = self._within(heading.step_from(self.cursor))
        self._follows = complex(self.cursor[0], -self.cursor[1]) / 2

    def mouse_down(self, pixel: complex) -> None:
        self._post, self._builds, spot = None, None, self._under(pixel)
        if spot is None:
            return
        if self.pen is Pen.WALLS:
            self._post = self._nearest(spot, 0, 0)
        else:
            self.cursor = self._nearest(spot, 1, 1)
            self._apply()

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        """Draw or erase walls from post to post, so that the walls it crosses do not change."""
        if self._post is None or (spot := self._under(pixel)) is None:
            return
        post = self._nearest(spot, 0, 0)
        for wall in _walls_between(self._post, post):
            has_begun, self.cursor = self._builds is not None, wall
            if self._builds is None:
                self._builds = not self.draft.has_wall(wall)
            self.draft.set_wall(wall, self._builds, same_stroke=has_begun)
        self._post = post

    def mouse_up(self, pixel: complex) -> None:
        if self._post and self._builds is None and (spot := self._under(pixel)) is not None:
            walls = self._nearest(spot, 0, 1), self._nearest(spot, 1, 0)
            self.cursor = min(walls, key=lambda wall: abs(complex(*wall) - spot))
            self._apply()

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
            print(
                f"mazebot: {error}; the drawing was:",
                as_text(self.draft.maze),
                sep="\n",
                file=sys.stderr,
            )
            self.app.notices.append(f"{error}; the drawing is printed in the terminal")

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        draft, panel = self.draft, Panel(canvas, area, "Editor")
        self._fill_panel(canvas, panel)
        if self._sheet is None or self._sheet.maze is not draft.maze:
            self._sheet, self.cursor = Sheet(draft.maze), self._within(self.cursor)
            self._sheet.draw_route(draft.solution.route)
        part = canvas.part(panel.rest)
        self._tiles = Tiles(part, self._sheet, self.lenses[0], self._follows, seconds)
        self._tiles.draw(has_bare_posts=True)
        self._tiles.mark(complex(*draft.maze.start).conjugate() + 0.5 - 0.5j, _START)
        halves = (0.4 if part % 2 else 0.13 for part in self.cursor)
        outline = rectangle(*halves)
        inner = outline - 0.05 * (np.sign(outline.real) + 1j * np.sign(outline.imag))
        frame = np.concatenate([outline, outline[:1], inner[:1], inner[::-1]])
        self._tiles.mark(complex(self.cursor[0], -self.cursor[1]) / 2, [(theme.TRAIL, frame)])

    def _fill_panel(self, canvas: Canvas, panel: Panel) -> None:
        draft, maze, length = self.draft, self.draft.maze, self.draft.solution.length
        if length:
            panel.paragraph(f"Solvable in {length} moves", theme.GOOD, theme.BODY_SIZE)
        else:
            trouble = "No way through" if maze.ends() else "No exit or goal yet"
            panel.paragraph(
                "It starts at an exit" if length == 0 else trouble, theme.BAD, theme.BODY_SIZE
            )
        panel.paragraph(draft.path.name if draft.path and draft.is_saved else "Not saved", lines=1)
        panel.reserve(14)
        row = panel.reserve(34)
        for pen in Pen:
            button, row = split(row, "left", 80)
            choose = partial(setattr, self, "pen", pen)
            button.width -= 6
            canvas.button(button, pen.name.capitalize(), choose, is_chosen=pen is self.pen)
        panel.reserve(12)
        panel.paragraph(self.pen.value, lines=4, keep_room=True)
        for label, size, (across, down) in (
            ("Width", maze.width, (1, 0)),
            ("Height", maze.height, (0, 1)),
        ):
            row = panel.reserve(38).inflate(0, -6)
            canvas.text(label, theme.FAINT, midleft=row.midleft)
            more, row = split(row, "right", 34)
            number_rect, row = split(row, "right", 46)
            canvas.text(str(size), center=number_rect.center)
            canvas.button(more, "+", partial(draft.grow, across, down))
            canvas.button(
                split(row, "right", 34)[0], "\N{MINUS SIGN}", partial(draft.grow, -across, -down)
            )

    def _apply(self) -> None:
        if is_wall(self.cursor):
            self.draft.set_wall(self.cursor, not self.draft.has_wall(self.cursor))
        elif is_cell(self.cursor) and self.pen is Pen.START:
            self.draft.set_start(self.cursor)
        elif is_cell(self.cursor) and self.pen is Pen.GOAL:
            self.draft.toggle_goal(self.cursor)

    def _next_pen(self) -> None:
        pens = list(Pen)
        self.pen = pens[(pens.index(self.pen) + 1) % len(pens)]

    def _save(self, path: Path | None = None) -> None:
        self.draft.save(path or self.draft.path or self.app.saves.new_maze_path())
        self.app.notices.append(f"Saved as {self.draft.path}")

    def _play(self) -> None:
        rules = Rules(self.draft.maze, DEFAULT_ALGORITHM, Fog.LIFTS)
        self.app.open(Walk(self.app, rules, Caption("Your maze")))

    def _run_robot(self) -> None:
        drive = DriveGame(self.app, DriveOptions(Settings(self.draft.maze)), Caption("Your maze"))
        self.app.open(drive)
        drive.hand_back()

    def _under(self, pixel: complex) -> complex | None:
        """Return the unrounded spot under `pixel`, or None if that is outside the maze."""
        if self._tiles is None or not self._tiles.holds(pixel):
            return None
        spot = 2 * self._tiles.camera.on_floor(pixel).conjugate()
        is_near = abs(complex(*self._within((round(spot.real), round(spot.imag)))) - spot) < 1
        return spot if is_near else None

    def _nearest(self, spot: complex, odd_x: int, odd_y: int) -> Spot:
        """Return the nearest spot whose x and y are odd (1) or even (0), as given.

        That selects the nearest post, wall or cell.
        """
        maze = self.draft.maze
        x, y = (
            2 * min(max(round((part - odd) / 2), 0), side - odd) + odd
            for part, odd, side in ((spot.real, odd_x, maze.width), (spot.imag, odd_y, maze.height))
        )
        return x, y

    def _within(self, spot: Spot) -> Spot:
        maze = self.draft.maze
        return min(max(spot[0], 0), 2 * maze.width), min(max(spot[1], 0), 2 * maze.height)


_START = [(theme.BACKGROUND, shapes.disc(0.3)), (theme.ROBOT, shapes.disc(0.25))]


def _walls_between(post: Spot, other: Spot) -> Iterator[Spot]:
    while post != other:
        across, down = other[0] - post[0], other[1] - post[1]
        step = (np.sign(across), 0) if abs(across) > abs(down) else (0, np.sign(down))
        yield post[0] + int(step[0]), post[1] + int(step[1])
        post = post[0] + 2 * int(step[0]), post[1] + 2 * int(step[1])
