"""The screen of a level on foot, where the player follows an algorithm's rule."""

from functools import partial
from typing import Any

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.core.geometry import rectangle
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Heading, Turn
from mazebot.maze.cells.tower import Tower
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import Level
from mazebot.play.runner import move_of
from mazebot.view.grid.sprites import Character, middle_of
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.campaign import lesson_parts as parts
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.free_play.walk import CHEERING, show_tools
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.controls import headings_towards
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.sounds import Sound

_MESSAGE_HEIGHT = 82
_CHORE_TIME = {Work.PICK: 0.05, Work.MOVE: 0.11}  # s for each, once the game does them itself
_CURSOR = rectangle(0.44, 0.44)


class LessonOnFoot(Screen):
    """The screen on which the player moves, counts, chalks and picks, and is judged."""

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        super().__init__(app)
        self._level = level
        self._setting = setting
        self.attempt = LessonAttempt(level.fresh_maze(parts.new_seed()), level.algorithm, level.fog)
        runner = self.attempt.runner
        self.lenses = [grid_lens(runner.layers)]
        self._layers = runner.layers
        self._you = Character(runner, runner.layers, theme.ROBOT)
        self.cursor: Any = min(runner.maze.ends())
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
        is_ahead = lesson.allowed().keys() == {Act(Work.MOVE, runner.last_move)}
        return is_ahead and len(runner.ways()) == 2

    def actions(self) -> list[Action]:
        attempt = self.attempt
        act = self._act
        actions = [arrows("choose a cell" if self._is_picking else "walk")]
        if self._is_picking:
            actions.append(Action("Space", "pick it", lambda: act(Work.PICK, self.cursor), "A"))
        elif isinstance(attempt.runner.maze, Tower):
            actions += [
                Action("U", "", partial(act, Work.MOVE, (0, 0, 1)), "RB"),
                Action("D", "stairs", partial(act, Work.MOVE, (0, 0, -1)), "LB"),
            ]
        if Tool.COUNTER in attempt.runner.tools:
            actions += [
                Action("-", "", partial(act, Work.COUNT, Turn.LEFT), "LB"),
                Action("+", "count a turn", partial(act, Work.COUNT, Turn.RIGHT), "RB"),
            ]
        if Tool.CHALK in attempt.runner.tools:
            actions.append(Action("C", "chalk", partial(act, Work.CHALK), "A"))
        return [
            *actions,
            Action("Backspace", "take back", attempt.take_back, "X"),
            parts.hint_key(attempt, attempt.faults),
            parts.demonstration(self._level, self.app),
            self._again,
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        if not self._is_picking:
            self._walk(heading)
            return
        row, column = self._layers.at(self.cursor)
        across, down = heading.value
        neighbour = self._layers.place_at(row + down, column + across)
        on_the_next_floor = self._layers.place_at(row + down, column + 2 * across)
        self.cursor = neighbour or on_the_next_floor or self.cursor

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
            result = partial(parts.result_of, self.app, self._level, attempt, self._setting)
            self.app.replace(result(self._again, walk=attempt.runner.walk, faults=attempt.faults))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        attempt = self.attempt
        look = self._setting.look
        you = self._you
        panel = Panel(canvas, area, self._level.title)
        panel.paragraph(self._level.rule, theme.TEXT)
        panel.reserve(10)
        parts.add_tally(panel, attempt.faults, stars_after(attempt.faults))
        show_tools(panel, attempt.runner)
        strip, board = split(panel.rest, "bottom", _MESSAGE_HEIGHT)
        canvas.box(strip, look.background)
        text, colour = parts.message_of(attempt, "«Backspace» takes it back.")
        canvas.paragraph(text, strip.inflate(-36, -8), colour, theme.BODY_SIZE)
        you.strayed_to = attempt.strayed_to
        if attempt.slip:
            you.feel(Mood.DIZZY)
        elif you.mood is Mood.DIZZY:
            you.feel(Mood.CALM)
        you.glide(seconds)
        tiles = Tiles(canvas.part(board), self._layers, self.lenses[0], you.position, seconds, look)
        self._tiles = tiles.draw()
        self._draw_cursors(tiles)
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
            duration = _CHORE_TIME.get(lesson.due, 0)
            if self._since_chore < duration or not self.attempt.do_a_chore():
                return
            self._since_chore -= duration

    def _draw_cursors(self, tiles: Tiles) -> None:
        attempt = self.attempt
        at = partial(middle_of, self._layers)
        here = at(attempt.runner.cell)
        if attempt.strayed_to is not None:
            tiles.frame(here, _CURSOR, theme.TEXT)
        if attempt.slip:
            tiles.frame(at(attempt.slip.cell), _CURSOR, theme.BAD)
        elif self._is_picking and not attempt.lesson.is_shown:
            tiles.frame(at(self.cursor), _CURSOR, theme.TRAIL)
        if attempt.hint and attempt.hint[0].work is Work.PICK:
            tiles.frame(at(attempt.hint[0].what), 0.8 * _CURSOR, theme.ACCENT)
        elif attempt.hint and attempt.hint[0].work is Work.MOVE:
            across, down, _ = attempt.hint[0].what
            tiles.point_the_way(here, across, down)

    def _walk(self, heading: Heading) -> None:
        attempt = self.attempt
        move = move_of(heading)
        if attempt.strayed_to is not None:
            is_barred = moved(attempt.strayed_to, move) != attempt.runner.cell
        else:
            is_barred = move not in attempt.runner.ways().values()
        if is_barred and not attempt.lesson.is_over:
            self.app.sounds.play(Sound.BUMP)
            self._you.bump(heading)
        self._act(Work.MOVE, move)

    def _act(self, work: Work, what: Move | Turn | None = None) -> None:
        attempt = self.attempt
        slips = len(self.attempt.slips)
        if attempt.lesson.is_shown:
            return  # the game is at work, and a late key must not count against the player
        if attempt.act(Act(work, what)):
            self.app.sounds.play(Sound.STEP)
        elif len(attempt.slips) > slips:
            self.app.sounds.play(Sound.LOSE)
