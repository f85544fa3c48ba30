"""The screen of a level in which the player drives the robot by an algorithm's rule."""

from functools import partial

import numpy as np
import pygame
from pygame import Rect

from mazebot.algorithms.engine.grid_walk import moved
from mazebot.core.outcome import Outcome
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
from mazebot.view.ui import chrome, shapes, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.panel import Panel, clock
from mazebot.view.ui.theme import Colour

_CELL_SIZE = 0.6  # m; wide enough to steer through with keys
_SHAPE = "crooked"
_TOUCH_SHOWN = 3.0  # s


class LessonInRobot(DriveGame):
    """The Drive screen with a judge. Touching a wall is a slip too."""

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        self._level = level
        self._setting = setting
        seed = parts.new_seed()
        maze = level.fresh_maze(seed)
        self.attempt = DrivenAttempt(Layout(maze, _CELL_SIZE, _SHAPE, seed), level.algorithm)
        name = level.algorithm.name
        settings = RunSettings(
            maze, name, seed=seed, cell_size=_CELL_SIZE, shape=_SHAPE, max_time=3600
        )
        self._since_touch = _TOUCH_SHOWN  # s
        super().__init__(app, DriveOptions(settings, Sight.MAP), Caption(level.title))

    @property
    def again(self) -> Action:
        fresh = partial(LessonInRobot, self.app, self._level, self._setting)
        return Action("R", "a new maze", lambda: self.app.replace(fresh()), "Start")

    def actions(self) -> list[Action]:
        return [
            arrows("drive"),
            parts.hint_key(self.attempt, self._faults),
            Action("G", "let the solver drive (no stars)", self.hand_back, "X"),
            *self.speed_keys,
            self.again,
            self.back_key,
        ]

    def advance(self, seconds: float) -> None:
        contacts = self.source.scene.contacts or 0
        self.attempt.drive_to(self.source.scene.pose.position)
        super().advance(seconds)
        self._since_touch += seconds
        if (self.source.scene.contacts or 0) > contacts:
            self._since_touch = 0.0

    def show_result(self, result: RunResult) -> None:
        if result.outcome is not Outcome.SOLVED:
            super().show_result(result)
            return
        actions = [self._setting.onward, self.again]
        ending = partial(parts.result_of, self.app, self._level, self.attempt, actions)
        self.app.replace(ending(self._setting.look, None if self.has_had_help else self._faults))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        scene = self.source.scene
        panel = Panel(canvas, area, self.title)
        panel.paragraph(self._level.rule, theme.TEXT)
        panel.row("Time", clock(scene.time))
        if self.has_had_help:
            panel.counter(scene.notes.counter or 0)
        else:
            parts.add_tally(panel, self._faults, stars_after(self._faults))
            show_tools(panel, self.attempt.runner)
        floor = chrome.draw_message(canvas, panel.rest, *self._message())
        self.floor.draw(canvas.part(floor), scene, seconds)
        if not self.has_had_help:
            self._draw_lesson(canvas, floor)

    @property
    def _faults(self) -> int:
        return self.attempt.faults + (self.source.scene.contacts or 0)

    def _message(self) -> tuple[str, Colour]:
        if self.has_had_help or not self.has_begun:
            _, _, text = self.headline()
            return text, theme.TEXT
        if self._since_touch < _TOUCH_SHOWN:
            return "The robot touched a wall. That counts as a mistake.", theme.BAD
        if self.attempt.lesson.is_over:
            return "That is the exit. Drive out, far away from the walls.", theme.GOOD
        return parts.message_of(self.attempt)

    def _draw_lesson(self, canvas: Canvas, floor: Rect) -> None:
        """Draw a ring on the cell that the judge has the robot in, and any hint or lost way."""
        attempt = self.attempt
        camera = self.floor.lens.camera
        assert camera
        here = attempt.centres[attempt.runner.cell]
        ink = theme.BAD if attempt.slip else theme.FILLED
        polygons = [(ink, shapes.ring(0.17, 0.155, here))]
        if attempt.arrow:
            cell, move = attempt.arrow
            start = attempt.centres[cell]
            way = attempt.centres[moved(cell, move)] - start
            polygons.append((theme.ACCENT, start + way * (0.6 + 0.12 * shapes.CHEVRON)))
        for colour, corners in polygons:
            shapes.draw(canvas.part(floor), [(colour, camera.on_screen(corners))])
        if attempt.slip and attempt.slip.astray[1:]:
            lost = np.array([attempt.centres[cell] for cell in attempt.slip.astray])
            pygame.draw.lines(canvas.part(floor), theme.BAD, False, camera.pixels(lost), 2)
