"""The screen that opens one maze of the workshop large, and lights each card as it is played."""

import math

from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.debugger.playback import Playback
from mazebot.play.debugger.timeline import END, Timeline
from mazebot.play.workshop.card_run import CardRun
from mazebot.view.grid.annotations import Annotations
from mazebot.view.grid.sprites import Character
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen, capitalised
from mazebot.view.screens.free_play.walk import show_tools
from mazebot.view.screens.workshop.card_face import BUTTON, add_program, panel_for_cards
from mazebot.view.ui import chrome, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import Look
from mazebot.view.ui.panel import ROW

_PACE = 4.0  # cards a second
_LONGEST = 10.0  # s; a run that would take longer is played faster


class StepThrough(Screen):
    """A finished run, which can be played and stepped both ways."""

    def __init__(self, app: App, run: CardRun, look: Look) -> None:
        super().__init__(app)
        self.run = run
        self.playback = Playback(run)
        self.lenses = [grid_lens()]
        self.is_paused = False
        self._look = look
        self._timeline = Timeline([self.playback])
        self._mouse = self._new_mouse()

    def actions(self) -> list[Action]:
        return [
            Action("Enter", "back to the cards", self.app.back, "A"),
            Action("Space", "play" if self.is_paused else "pause", self._toggle_pause, "X"),
            Action("Left", "", lambda: self.arrow(Heading.WEST), "LB"),
            Action("Right", "one card", lambda: self.arrow(Heading.EAST), "RB"),
            Action("E", "end", lambda: self._go_to(END), "Y"),
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        self.is_paused = True
        across, _ = heading.value
        self._go_to(self.playback.progress + across)

    def advance(self, seconds: float) -> None:
        if not self.is_paused:
            self._play(seconds * max(_PACE, self.run.length / _LONGEST))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        solution = self.playback.solution
        has_arrived = self.run.has_arrived
        panel = panel_for_cards(
            canvas, area, "It solves this one" if has_arrived else "It fails in this one"
        )
        limit = f" of {self.run.clock}" if self.run.clock else ""
        panel.row("Moves", f"{self.playback.runner.moves}{limit}")
        button = panel.reserve_at_bottom(BUTTON).inflate(0, -4)
        canvas.button(button, "Back to the cards", self.app.back, is_chosen=True)
        played = self.run.card_at(self.playback.progress)
        add_program(canvas, panel, self.run.program, [played], below=2 * ROW)
        show_tools(panel, self.playback.runner)
        text = "The yellow card is the one that it has just used."
        colour = theme.TEXT
        self._mouse.feel(Mood.CALM)
        if solution:
            text = f"{capitalised(solution.reason)}."
            colour = theme.GOOD if has_arrived else theme.BAD
            self._mouse.feel(Mood.GLAD if has_arrived else Mood.DIZZY)
        board = chrome.draw_message(canvas, panel.rest, text, colour, self._look, lines=2)
        self._mouse.glide(seconds)
        layers = self.playback.layers
        surface = canvas.part(board)
        tiles = Tiles(surface, layers, self.lenses[0], self._mouse.position, seconds, self._look)
        tiles.draw()
        if solution and solution.loop:
            Annotations(surface, tiles, layers).loop(solution.loop)
        tiles.draw_runner(self._mouse)

    def _toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        if not self.is_paused and self._timeline.is_over:
            self._go_to(0)

    def _go_to(self, position: int) -> None:
        runner = self.playback.runner
        self._timeline.seek(position)
        self._play(0)
        if self.playback.runner is not runner:  # it has been rewound
            before = self._mouse
            self._mouse = self._new_mouse()
            self._mouse.position = before.position
            self._mouse.yaw = before.yaw

    def _play(self, cards: float) -> None:
        self._timeline.play(cards, math.inf)
        if self._timeline.is_over:
            self.is_paused = True

    def _new_mouse(self) -> Character:
        return Character(self.playback.runner, self.playback.layers, theme.ROBOT)
