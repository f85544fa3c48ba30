"""The screen of a level on foot, where the player follows an algorithm's rule."""

from functools import partial
from typing import Any

import numpy as np
from pygame import Rect, Surface

from mazebot.core.geometry import rectangle
from mazebot.maze.cells.grid import Heading
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import Level
from mazebot.play.runner import move_of
from mazebot.view.grid.miniature import draw_lanes
from mazebot.view.grid.sprites import Character, middle_of
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.campaign import lesson_parts as parts
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.free_play.walk import CHEERING, show_tools
from mazebot.view.ui import chrome, shapes, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.character import Mood
from mazebot.view.ui.controls import headings_towards
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.sounds import Sound

_CHORE_TIME = {Work.PICK: 0.05, Work.MOVE: 0.11}  # s for each, once the game does them itself
_CURSOR = rectangle(0.44, 0.44)
_PAW = (240, 150, 160)


class LessonOnFoot(Screen):
    """The screen on which the player walks or picks cells, and is judged."""

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        super().__init__(app)
        self._level = level
        self._setting = setting
        self.attempt = LessonAttempt(level.fresh_maze(parts.new_seed()), level.algorithm, level.fog)
        runner = self.attempt.runner
        self.lenses = [grid_lens(runner.layers)]
        self._layers = runner.layers
        self._you = Character(runner, runner.layers, theme.ROBOT)
        self.cursor: Any = next(iter(self.attempt.lesson.allowed())).what  # while cells are picked
        self._tiles: Tiles | None = None  # as last drawn
        self._since_chore = 0.0  # s
        self._time_over = 0.0  # s

    @property
    def repeats_arrows(self) -> bool:
        """A held arrow runs along a straight passage, and stops wherever there is a choice."""
        runner = self.attempt.runner
        lesson = self.attempt.lesson
        if self._is_picking or self.attempt.slip or lesson.is_over:
            return self._is_picking
        is_ahead = Act(Work.MOVE, runner.last_move) in lesson.allowed()
        return is_ahead and len(runner.ways()) == 2

    def actions(self) -> list[Action]:
        attempt = self.attempt
        actions = [arrows("choose a cell" if self._is_picking else "walk")]
        if self._is_picking:
            actions.append(
                Action("Space", "pick it", partial(self._act, Work.PICK, self.cursor), "A")
            )
        if attempt.lesson.has_rule:
            actions.append(parts.hint_key(attempt, attempt.faults))
        return [*actions, parts.demonstration(self._level, self.app), self._again, self.back_key]

    def arrow(self, heading: Heading) -> None:
        if not self._is_picking:
            self._walk(heading)
            return
        row, column = self._layers.at(self.cursor)
        across, down = heading.value
        self.cursor = self._layers.place_at(row + down, column + across) or self.cursor

    def mouse_down(self, pixel: complex) -> None:
        if not (self._tiles and self._tiles.holds(pixel)):
            return
        spot = self._tiles.camera.on_floor(pixel)
        off = spot - self._you.position
        cell = self._layers.place_at(-spot.imag, spot.real)
        if not self._is_picking and abs(off) > 0.5:
            self._walk(headings_towards(off)[0])
        elif self._is_picking and cell:
            self.cursor = cell
            self._act(Work.PICK, cell)

    def advance(self, seconds: float) -> None:
        attempt = self.attempt
        lesson = self.attempt.lesson
        self._do_chores(seconds)
        if lesson.is_over and self._you.mood is not Mood.GLAD:
            self.app.sounds.play(Sound.WIN)
            self._you.feel(Mood.GLAD)
        if lesson.is_over:
            self._time_over += seconds
        if self._time_over > CHEERING:
            actions = [self._setting.onward, self._again]
            result = partial(parts.result_of, self.app, self._level, attempt, actions)
            self.app.replace(result(self._setting.look, attempt.faults))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        attempt = self.attempt
        look = self._setting.look
        you = self._you
        panel = Panel(canvas, area, self._level.title)
        panel.paragraph(self._level.rule, theme.TEXT)
        if attempt.lesson.has_rule:
            parts.add_tally(panel, attempt.faults, stars_after(attempt.faults))
        show_tools(panel, attempt.runner)
        board = chrome.draw_message(canvas, panel.rest, *parts.message_of(attempt), look)
        you.glide(seconds)
        tiles = Tiles(canvas.part(board), self._layers, self.lenses[0], you.position, seconds, look)
        self._tiles = tiles.draw()
        self._draw_cursors(canvas.part(board), tiles)
        if hand := attempt.lesson.hand:
            paw = middle_of(self._layers, attempt.runner.cell) + 0.88 * hand
            tiles.line(np.array([you.position, paw]), _PAW, max(2, tiles.pitch // 16))
            tiles.mark(paw, [(_PAW, shapes.disc(0.09))])
        tiles.draw_runner(you)

    @property
    def _is_picking(self) -> bool:
        return self.attempt.lesson.due is Work.PICK

    @property
    def _again(self) -> Action:
        fresh = partial(LessonOnFoot, self.app, self._level, self._setting)
        return Action("R", "a new maze", lambda: self.app.replace(fresh()), "Start")

    def _do_chores(self, seconds: float) -> None:
        """Once the player has shown that they know the rule, the game goes on by itself."""
        lesson = self.attempt.lesson
        self._since_chore = self._since_chore + seconds if lesson.is_shown else 0.0
        while True:
            duration = _CHORE_TIME[lesson.due]
            if self._since_chore < duration or not self.attempt.do_a_chore():
                return
            self._since_chore -= duration

    def _draw_cursors(self, surface: Surface, tiles: Tiles) -> None:
        attempt = self.attempt
        at = partial(middle_of, self._layers)
        here = at(attempt.runner.cell)
        if attempt.lesson.is_over:
            tiles.icon(here, "end")
        if attempt.slip:
            tiles.frame(at(attempt.slip.cell), _CURSOR, theme.BAD)
            draw_lanes(surface, tiles, [at(cell) for cell in attempt.slip.astray], theme.BAD)
        if self._is_picking and not attempt.lesson.is_shown:
            tiles.frame(at(self.cursor), _CURSOR, theme.TRAIL)
        if attempt.hint and attempt.hint[0].work is Work.PICK:
            tiles.frame(at(attempt.hint[0].what), 0.8 * _CURSOR, theme.ACCENT)
        if attempt.arrow:
            cell, (across, down, _) = attempt.arrow
            tiles.point_the_way(at(cell), across, down)

    def _walk(self, heading: Heading) -> None:
        attempt = self.attempt
        move = move_of(heading)
        is_barred = move not in attempt.runner.ways().values()
        if is_barred and not attempt.lesson.is_over:
            self.app.sounds.play(Sound.BUMP)
            self._you.bump(heading)
        self._act(Work.MOVE, move)

    def _act(self, work: Work, what: Any) -> None:
        attempt = self.attempt
        slips = len(self.attempt.slips)
        if attempt.lesson.is_shown:
            return  # the game is at work, and a late key must not count against the player
        is_done = attempt.act(Act(work, what))
        if len(attempt.slips) > slips:
            self.app.sounds.play(Sound.LOSE)
        elif is_done:
            self.app.sounds.play(Sound.STEP)
