"""The screen of a level in which the player drives the robot by an algorithm's rule."""

from functools import partial

from pygame import Rect

from mazebot.core.outcome import Outcome
from mazebot.maze.cells.grid import Maze
from mazebot.maze.floor.layout import Layout
from mazebot.play.algorithms import Tool
from mazebot.play.campaign.lessons.attempt import stars_after
from mazebot.play.campaign.lessons.driven import DrivenAttempt
from mazebot.play.campaign.level import Level
from mazebot.play.drive_options import DriveOptions, Sight
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import Action, App, Caption, arrows
from mazebot.view.screens.campaign import lesson_parts as parts
from mazebot.view.screens.campaign.stop import Setting
from mazebot.view.screens.free_play.drive_game import DriveGame
from mazebot.view.screens.free_play.walk import show_tools
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel

_CELL_SIZE = 0.6  # m; wide enough to steer through with keys
_MESSAGE_HEIGHT = 82
_CHALK = {1: theme.ONCE, 2: theme.TWICE}


class LessonInRobot(DriveGame):
    """The Drive screen with a judge. Touching a wall is a slip too."""

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        self._level = level
        self._setting = setting
        seed = parts.new_seed()
        maze = level.fresh_maze(seed)
        assert isinstance(maze, Maze)
        self.attempt = DrivenAttempt(Layout(maze, _CELL_SIZE, level.shape, seed), level.algorithm)
        settings = RunSettings(
            maze, level.algorithm, seed=seed, cell_size=_CELL_SIZE, shape=level.shape, max_time=3600
        )
        super().__init__(
            app, DriveOptions(settings, level.sight or Sight.TRUTH), Caption(level.title)
        )

    @property
    def again(self) -> Action:
        fresh = partial(LessonInRobot, self.app, self._level, self._setting)
        return Action("R", "a new maze", lambda: self.app.replace(fresh()), "Start")

    def actions(self) -> list[Action]:
        has_chalk = Tool.CHALK in self.attempt.runner.tools
        return [
            arrows("drive"),
            *[Action("C", "chalk", self.attempt.chalk, "A")] * has_chalk,
            parts.hint_key(self.attempt, self._faults),
            Action("G", "give up the wheel (no stars)", self.hand_back, "X"),
            *self.speed_keys,
            self.again,
            self.back_key,
        ]

    def advance(self, seconds: float) -> None:
        self.attempt.is_judged = not self.has_had_help
        self.attempt.drive_to(self.source.scene.pose.position)
        super().advance(seconds)

    def show_result(self, result: RunResult) -> None:
        attempt = self.attempt
        shortfall = None
        if result.outcome is not Outcome.SOLVED:
            super().show_result(result)
            return
        if self.has_had_help:
            shortfall = 0, "The solver drove. For stars, follow its rule yourself."
        elif attempt.slip:
            shortfall = 1, "You got there, but left the rule behind."
        ending = partial(parts.result_of, self.app, self._level, attempt, self._setting, self.again)
        self.app.replace(ending(walk=attempt.driven, faults=self._faults, shortfall=shortfall))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, self.title)
        panel.paragraph(self._level.rule, theme.TEXT)
        panel.reserve(10)
        parts.add_tally(panel, self._faults, 0 if self.has_had_help else stars_after(self._faults))
        show_tools(panel, self.attempt.runner)
        strip, floor = split(panel.rest, "bottom", _MESSAGE_HEIGHT)
        canvas.box(strip, theme.BACKGROUND)
        text, colour = parts.message_of(self.attempt, "Drive back to the white ring.")
        if self.has_had_help or not self.has_begun:
            text = self.headline()[2]
            colour = theme.TEXT
        elif self.attempt.lesson.is_over and self._world.goal is None:
            text = "That is the door. Drive out, well clear of the walls."
            colour = theme.GOOD
        canvas.paragraph(text, strip.inflate(-36, -8), colour, theme.BODY_SIZE)
        self.floor.draw(canvas.part(floor), self.source.scene, seconds)
        if not self.has_had_help:
            self._draw_marks(canvas, floor)

    @property
    def _faults(self) -> int:
        return self.attempt.faults + (self.source.scene.contacts or 0)

    def _draw_marks(self, canvas: Canvas, floor: Rect) -> None:
        """Draw a ring on the cell that the judge has it in, the chalk, and any hint."""
        attempt = self.attempt
        camera = self.floor.lens.camera
        centres = self.attempt.centres
        runner = attempt.runner
        here = attempt.centres[attempt.runner.cell]
        assert camera
        ink = theme.TEXT if attempt.slip else theme.FILLED
        marks = [(ink, shapes.ring(0.17, 0.155, here))]
        for passage in runner.marks if Tool.CHALK in runner.tools else ():
            one, other = (centres[cell] for cell in passage)
            along = (other - one) / abs(other - one)
            times = runner.sheet.chalk_on(*passage)
            for offset in {0: (), 1: (0.0,), 2: (-0.025, 0.025)}[times]:
                bar = shapes.bar(offset - 0.1j, offset + 0.1j, 0.02)
                marks.append((_CHALK[times], (one + other) / 2 + along * bar))
        for cell, move in runner.ways().items():
            if attempt.hint and attempt.hint[0].what == move:
                marks.append(
                    (theme.ACCENT, here + (centres[cell] - here) * (0.6 + 0.12 * shapes.CHEVRON))
                )
        for colour, corners in marks:
            shapes.draw(canvas.part(floor), [(colour, camera.on_screen(corners))])
