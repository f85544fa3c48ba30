"""The screen that opens one maze of the workshop large, and lights each card as it is played."""

from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.algorithms import Tool
from mazebot.play.runner import Runner, move_between
from mazebot.play.workshop.card_run import CardRun, Ending
from mazebot.play.workshop.cards import tools_in
from mazebot.view.grid.annotations import Annotations
from mazebot.view.grid.sprites import Character
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen
from mazebot.view.screens.workshop.card_face import draw_rule_card
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import Look
from mazebot.view.ui.panel import Panel, signed

_PACE, _LONGEST = 4.0, 10.0  # cards a second, unless the whole run would take over so many s
_MESSAGE_HEIGHT = 50


class StepThrough(Screen):
    """A finished run, which can be played and stepped both ways."""

    def __init__(self, app: App, run: CardRun, look: Look) -> None:
        super().__init__(app)
        self.run = run
        self._look = look
        self.lenses = [grid_lens()]
        self.is_paused, self._pending = False, 0.0  # cards
        self._tools = tools_in(run.program)
        self._rewind()

    def actions(self) -> list[Action]:
        return [
            Action("Enter", "back to the cards", self.app.back, "A"),
            Action("Space", "play" if self.is_paused else "pause", self._toggle_pause, "X"),
            Action("Left", "", lambda: self.arrow(Heading.WEST), "LB"),
            Action("Right", "one card", lambda: self.arrow(Heading.EAST), "RB"),
            Action("E", "end", lambda: self._go_to(self._last), "Y"),
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        self.is_paused = True
        self._go_to(self.played + heading.value[0])

    def advance(self, seconds: float) -> None:
        if not self.is_paused:
            due, self._pending = divmod(
                self._pending + seconds * max(_PACE, self._last / _LONGEST), 1
            )
            self._go_to(self.played + int(due))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        run = self.run
        step = self.run.steps[self.played]
        is_over = self.played == self._last
        is_out = run.ending is Ending.OUT
        panel = Panel(canvas, area, "It solves this one" if is_out else "This one beats it")
        for card in run.program:
            is_lit = card is step.card and not (is_over and run.ending is Ending.STUCK)
            draw_rule_card(canvas, panel.reserve(50).inflate(0, -6), card, is_lit=is_lit)
        panel.reserve(10)
        panel.row("Moves", str(step.moves))
        if self._tools & {Tool.COMPASS, Tool.COUNTER}:
            panel.row("Facing", run.heading_at(step).name.lower())
        if Tool.COUNTER in self._tools:
            panel.row("Counter", signed(step.counter))
        strip, board = split(panel.rest, "bottom", _MESSAGE_HEIGHT)
        canvas.box(strip, self._look.background)
        if is_over and run.ending:
            canvas.text(
                run.ending.value,
                theme.GOOD if is_out else theme.BAD,
                theme.HEADING_SIZE,
                center=strip.center,
            )
        self._mouse.feel(Mood.CALM if not is_over else Mood.GLAD if is_out else Mood.DIZZY)
        self._mouse.glide(seconds)
        sheet = self._runner.sheet
        surface = canvas.part(board)
        tiles = Tiles(surface, sheet, self.lenses[0], self._mouse.position, seconds, self._look)
        tiles.draw()
        if is_over and run.ending is Ending.LOOPS:
            Annotations(surface, tiles, sheet).loop(run.loop)
        tiles.draw_runner(self._mouse)

    @property
    def _last(self) -> int:
        return len(self.run.steps) - 1

    def _toggle_pause(self) -> None:
        self.is_paused ^= True
        if not self.is_paused and self.played == self._last:
            self._rewind()

    def _rewind(self) -> None:
        self.played, self._runner = 0, Runner(self.run.maze, self._tools)
        self._mouse = Character(self._runner, self._runner.sheet, theme.ROBOT)

    def _go_to(self, played: int) -> None:
        played = min(max(played, 0), self._last)
        before = self._mouse
        if played < self.played:
            self._rewind()
            self._mouse.position = before.position
            self._mouse.yaw = before.yaw
        runner = self._runner
        step = self.run.steps[played]
        self.played = played
        for cell in self.run.walk[runner.moves + 1 : step.moves + 1]:
            runner.step(move_between(runner.cell, cell))
        runner.heading = self.run.heading_at(step)
        self.is_paused |= played == self._last
