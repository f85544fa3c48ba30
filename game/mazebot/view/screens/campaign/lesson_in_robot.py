"""The screen of a level in which the player drives the robot by an algorithm's rule."""

from functools import partial

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.grid import Maze
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.lessons.attempt import stars_after
from mazebot.play.campaign.lessons.driven import DrivenAttempt
from mazebot.play.campaign.level import Level
from mazebot.play.drive_options import DriveOptions, Sight
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import Action, App, Caption, arrows
from mazebot.view.screens.campaign import lesson_parts as parts
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.free_play.drive_game import DriveGame
from mazebot.view.screens.free_play.walk import show_tools
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel

_CELL_SIZE = 0.6  # m; wide enough to steer through with keys
_MESSAGE_HEIGHT = 82
_CHALK = {1: theme.ONCE, 2: theme.TWICE}
_STROKES = {0: (), 1: (0.0,), 2: (-0.025, 0.025)}  # m from the middle of a passage


class LessonInRobot(DriveGame):
    """The Drive screen with a judge. Touching a wall is a slip too."""

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        self._level = level
        self._setting = setting
        seed = parts.new_seed()
        maze = level.fresh_maze(seed)
        assert isinstance(maze, Maze)
        self.attempt = DrivenAttempt(Layout(maze, _CELL_SIZE, level.shape, seed), level.algorithm)
        name = level.algorithm.name
        settings = RunSettings(
            maze, name, seed=seed, cell_size=_CELL_SIZE, shape=level.shape, max_time=3600
        )
        options = DriveOptions(settings, level.sight or Sight.TRUTH)
        super().__init__(app, options, Caption(level.title))

    @property
    def again(self) -> Action:
        fresh = partial(LessonInRobot, self.app, self._level, self._setting)
        return Action("R", "a new maze", lambda: self.app.replace(fresh()), "Start")

    def actions(self) -> list[Action]:
        actions = [arrows("drive")]
        if Tool.CHALK in self.attempt.runner.tools:
            actions.append(Action("C", "chalk", self.attempt.chalk, "A"))
        return [
            *actions,
            parts.hint_key(self.attempt, self._faults),
            Action("G", "let the solver drive (no stars)", self.hand_back, "X"),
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
            shortfall = 1, "You got there, but not by the rule."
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
            _, _, text = self.headline()
            colour = theme.TEXT
        elif self.attempt.lesson.is_over and self._world.goal is None:
            text = "That is the exit. Drive out, far away from the walls."
            colour = theme.GOOD
        canvas.paragraph(text, strip.inflate(-36, -8), colour, theme.BODY_SIZE)
        self.floor.draw(canvas.part(floor), self.source.scene, seconds)
        if not self.has_had_help:
            self._draw_lesson(canvas, floor)

    @property
    def _faults(self) -> int:
        return self.attempt.faults + (self.source.scene.contacts or 0)

    def _draw_lesson(self, canvas: Canvas, floor: Rect) -> None:
        """Draw a ring on the cell that the judge has the robot in, the chalk, and any hint."""
        attempt = self.attempt
        camera = self.floor.lens.camera
        assert camera
        here = attempt.centres[attempt.runner.cell]
        ink = theme.TEXT if attempt.slip else theme.FILLED
        polygons = [(ink, shapes.ring(0.17, 0.155, here))]
        if Tool.CHALK in attempt.runner.tools:
            polygons += self._chalk_strokes()
        for cell, move in attempt.runner.ways().items():
            if attempt.hint and attempt.hint[0].what == move:
                way = attempt.centres[cell] - here
                polygons.append((theme.ACCENT, here + way * (0.6 + 0.12 * shapes.CHEVRON)))
        for colour, corners in polygons:
            shapes.draw(canvas.part(floor), [(colour, camera.on_screen(corners))])

    def _chalk_strokes(self) -> shapes.Shape:
        runner = self.attempt.runner
        strokes = []
        for passage in runner.marks:
            one, other = (self.attempt.centres[cell] for cell in passage)
            along = (other - one) / abs(other - one)
            times = runner.layers.chalk_on(*passage)
            for offset in _STROKES[times]:
                bar = shapes.bar(offset - 0.1j, offset + 0.1j, 0.02)
                strokes.append((_CHALK[times], (one + other) / 2 + along * bar))
        return strokes
