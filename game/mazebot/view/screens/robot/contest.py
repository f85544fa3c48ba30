"""The Drive screen over ROS: one run after another, with their settings and their table."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from pygame import Rect

from mazebot.algorithms.registry import FOR_ROBOTS
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.core.outcome import Outcome
from mazebot.play.algorithms import title_of
from mazebot.robot.node_status import MadeMap
from mazebot.robot.signals import Driver
from mazebot.runs.run_table import BOTH, Run
from mazebot.view.screen import Action, App
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.scene import ContestSource
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.theme import Colour

T = TypeVar("T")

_SPEEDS = (0.0, 0.05, 0.1, 0.15, 0.2)  # m/s; 0 for the robot's own limit
_MADE_MAPS = {MadeMap.NONE: "none", MadeMap.SOLVED: "just made", MadeMap.UNSOLVED: "not solved"}
_PAD = 12
_BUTTON = 28
_LINE = 21
_MOST_ROWS = 5
_FOR_THE_FLOOR = 356  # the height that is kept for the maze and the panel beside it
# Each column's heading, its share of the width, and whether it is a number.
_COLUMNS = (
    ("Run", 5, False),
    ("Driver", 21, False),
    ("Outcome", 14, False),
    ("Time", 10, True),
    ("Distance", 12, True),
    ("Contacts", 12, True),
    ("", 3, False),
    ("Finish", 23, False),
)


class Contest(Drive):
    """The Drive screen for a series of runs over ROS.

    Below the maze it shows the settings of the next run, and the last few rows of the table.
    """

    source: ContestSource
    how_to_mark = "to mark a finish in a room, press G, B or F"

    def __init__(self, app: App, source: ContestSource) -> None:
        super().__init__(app, source)
        self._shows_table = True
        self._has_stopped = False  # by X, which the guard may not have confirmed yet
        # What can be chosen: those that come with mazebot, and the files that it has been given.
        self._algorithms = list(FOR_ROBOTS)
        self._maps = {"": ""}  # each map's path, and its start; "" is the map just made

    @property
    def run_keys(self) -> list[Action]:
        again = "put back" if self.source.scene.is_simulated else "next run"
        return [
            Action("R", again, partial(self._end_run, self.source.reset), "LS"),
            Action("S", "speed run", partial(self._end_run, self.source.speed_run)),
            Action("T", "table", self._toggle_table),
        ]

    def typed(self, key: str) -> None:
        for action in self._settings():
            if action.key == key and action.do:
                action.do()

    def open_file(self, path: str) -> bool:
        if is_user_algorithm(path):
            self.source.change(algorithm=path)
        else:
            self.source.change(map=path, start="")
        return True

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        setup = self.source.setup
        if setup.algorithm and setup.algorithm not in self._algorithms:
            self._algorithms.append(setup.algorithm)
        if setup.map_file:
            self._maps[setup.map_file] = setup.parameters.get("start", "")

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        self.footer = 0
        if self._shows_table and not self.floor.marking:
            table = self.source.table
            above_rows = 2 * _PAD + _BUTTON + _LINE + 8
            room = (area.height - _FOR_THE_FLOOR - above_rows) // _LINE
            runs = table.latest(min(max(room, 1), _MOST_ROWS))
            self.footer = above_rows + len(runs) * _LINE if runs else 2 * _PAD + _BUTTON
            strip, area = split(area, "bottom", min(self.footer, area.height))
            canvas.box(strip, theme.PANEL)
            canvas.box(Rect(strip.topleft, (strip.width, 1)), theme.KEY)
            buttons, rows = split(strip.inflate(-2 * _PAD, -2 * _PAD), "top", _BUTTON + 10)
            self._draw_settings(canvas, buttons)
            _draw_table(canvas, rows, runs, table.best)
        super().draw(canvas, area, seconds)

    def toggle_pause(self) -> None:
        if self.source.scene.is_ready:
            self._let_solver_drive()
        super().toggle_pause()

    def hand_back(self) -> None:
        self._has_stopped = False
        super().hand_back()

    def _stop(self) -> None:
        self._has_stopped = True
        super()._stop()

    def _end_run(self, by: Callable[[], object]) -> None:
        """End the run by calling `by`.

        A simulated robot goes back to the solver. A real one stays with its driver until Space.
        """
        if self.source.scene.is_simulated:
            self._let_solver_drive()
        by()

    def _let_solver_drive(self) -> None:
        """Hand the robot back to the solver, unless there is an emergency stop.

        Handing back also releases an emergency stop, and only Enter may do that.
        """
        scene = self.source.scene
        is_stopped = self._has_stopped or scene.guard.is_emergency_stop
        if (self._has_wheel or scene.driver is Driver.PLAYER) and not is_stopped:
            self.hand_back()

    def _toggle_table(self) -> None:
        self._shows_table = not self._shows_table

    def _settings(self) -> list[Action]:
        setup = self.source.setup
        map_name = Path(setup.map_file).name or _MADE_MAPS[setup.made_map]
        return [
            Action("A", title_of(setup.algorithm) or "No solver", self._next_algorithm),
            Action("K", f"Speed: {self._speed_limit()}", self._next_speed),
            Action("O", f"Map: {map_name}", self._next_map),
            Action("E", "Save as CSV", self._save),
        ]

    def _speed_limit(self) -> str:
        """Describe the lower of the solver's limit and the guard's."""
        solvers = self.source.setup.max_speed
        guards = self.source.scene.guard.max_speed
        if guards and (solvers is None or guards < solvers):
            return f"{guards:g} m/s (guard)"
        return f"{solvers:g} m/s" if solvers else "no limit"

    def _draw_settings(self, canvas: Canvas, strip: Rect) -> None:
        actions = self._settings()
        gap = 8
        width = min((strip.width + gap) // len(actions), 260)
        for number, action in enumerate(actions):
            rect = Rect(strip.left + number * width, strip.top, width - gap, _BUTTON)
            assert action.do
            is_hovered = canvas.clickable(rect, action.do)
            canvas.box(rect, theme.blend(theme.KEY, theme.TEXT, 0.2 if is_hovered else 0.0), 6)
            middle = rect.centery + 1
            size = theme.SMALL_SIZE
            canvas.text(action.key, theme.ACCENT, size, center=(rect.left + 14, middle))
            canvas.text(
                action.text, theme.TEXT, size, rect.width - 30, midleft=(rect.left + 27, middle)
            )

    def _next_algorithm(self) -> None:
        self.source.change(algorithm=_after(self.source.setup.algorithm, self._algorithms))

    def _next_speed(self) -> None:
        self.source.change(max_speed=str(_after(self.source.setup.max_speed or 0.0, _SPEEDS)))

    def _next_map(self) -> None:
        if len(self._maps) == 1:
            self.app.notices.append("To drive by another map, drop its .yaml file on this window")
            return
        path = _after(self.source.setup.map_file, list(self._maps))
        self.source.change(map=path, start=self._maps[path])

    def _save(self) -> None:
        self.app.notices.append(f"Saved as {self.source.table.save(Path())}")


def _after(present: object, choices: Sequence[T]) -> T:
    """Return the choice after `present`, or the first if `present` is last or not among them."""
    index = next((n for n, choice in enumerate(choices) if choice == present), -1)
    return choices[(index + 1) % len(choices)]


def _draw_table(canvas: Canvas, area: Rect, runs: list[Run], best: Run | None) -> None:
    rows = [([heading for heading, *_ in _COLUMNS], theme.FAINT)] if runs else []
    rows += [(_cells_of(run), theme.GOOD if run is best else _colour_of(run)) for run in runs]
    unit = min(area.width, 1030) / 100
    size = theme.SMALL_SIZE
    for number, (cells, colour) in enumerate(rows):
        left = float(area.left)
        top = area.top + number * _LINE
        for text, (_, share, is_number) in zip(cells, _COLUMNS, strict=True):
            right = left + share * unit
            room = round(share * unit) - 4
            anchor = {"topright": (right, top)} if is_number else {"topleft": (left, top)}
            if text:
                canvas.text(text, colour, size, room, **anchor)
            left = right


def _cells_of(run: Run) -> list[str]:
    return [
        str(run.run),
        BOTH.join(map(title_of, run.drivers)),
        run.outcome.replace("_", " ").capitalize() or "Under way",
        f"{run.time:.1f} s",
        f"{run.distance:.1f} m",
        "" if run.contacts is None else str(run.contacts),
        "",
        run.finish.capitalize(),
    ]


def _colour_of(run: Run) -> Colour:
    return theme.TEXT if run.outcome in ("", Outcome.SOLVED) else theme.BAD
