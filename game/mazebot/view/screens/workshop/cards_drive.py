"""The screen on which a program of cards drives the simulated robot."""

import math
from collections import Counter

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.core.outcome import Cause, Outcome
from mazebot.maze.cells.grid import Heading
from mazebot.play.workshop.cards import CardProgram, tools_in
from mazebot.runs.make_run import RunRequest
from mazebot.runs.simulated_run import FinishedRun
from mazebot.view.screen import Action, App, Card, capitalised
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.screens.workshop.card_face import add_program, panel_for_cards
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import chrome, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.panel import ROW, Panel, clock

_SPEED = 4  # times real time
_CARD_DELAY = 1.2  # s from the end of the run until the card is shown


class CardsDrive(Overhead):
    """The robot from above, beside its program. The cards that it has just played are lit."""

    source: SimulationSource

    def __init__(self, app: App, title: str, program: CardProgram, request: RunRequest) -> None:
        self.program = program
        self._title = title
        super().__init__(app, self._source_for(app, request))

    def drive(self, request: RunRequest) -> None:
        """Put the robot back, and make another run."""
        self.source.close()
        self.close_card()
        self.begin(self._source_for(self.app, request), self._sight)

    def actions(self) -> list[Action]:
        text = "go on" if self.source.scene.is_paused else "pause"
        first = Action("Space", text, self.toggle_pause, "X")
        if self.source.result:
            first = Action("Enter", "the result", self._show_result, "A")
        return [
            first,
            *self.speed_keys,
            *self.view_keys[:1],
            self.again,
            self.back_key,
        ]

    @property
    def again(self) -> Action:
        return Action("R", "again", lambda: self.drive(self._request), "Start")

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self.source.scene.events = ()  # their marks would only puzzle a child
        if self.source.result and self._time_over <= _CARD_DELAY:
            self._time_over += seconds
            if self._time_over > _CARD_DELAY:
                self._show_result()

    def result_card(self, result: FinishedRun) -> Card:
        title = "Your program did it" if result.outcome is Outcome.SOLVED else "Not this time"
        back = Action("Enter", "back", self.app.back, "A")
        return Card(title, [in_plain_words(result)], [back, self.look_key])

    @property
    def look_key(self) -> Action:
        return Action("Esc", "look", self.close_card, "B")

    @property
    def time_limit(self) -> float | None:
        return None

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        scene = self.source.scene
        panel = panel_for_cards(canvas, area, self._title)
        limit = f" of {clock(self.time_limit)}" if self.time_limit else ""
        panel.row("The robot's time", clock(scene.time) + limit)
        panel.reserve(6)
        if self._request.algorithm.is_users:
            cards = {card.rule: card for card in self.program}
            played = [cards[rule] for rule in scene.notes.rules]
            add_program(canvas, panel, self.program, played, below=4 * ROW)
            self._add_tools(panel)
        floor = chrome.draw_message(canvas, panel.rest, self._doing(), theme.TEXT, lines=2)
        self.floor.draw(canvas.part(floor), scene, seconds, canvas.scale)

    def _show_result(self) -> None:
        assert self.source.result
        self._time_over = math.inf
        self.show_card(self.result_card(self.source.result))

    def _doing(self) -> str:
        scene = self.source.scene
        if scene.is_paused:
            return "Paused. Press «Space» to go on."
        if self.source.result:
            return in_plain_words(self.source.result)
        if scene.notes.rules:
            return "The yellow card chooses the way, and the robot drives there."
        if scene.notes.counter is not None:  # the cards have led it, and now the pilot does
            return "Your cards have done their part. The robot makes sure that it has arrived."
        return f"{capitalised(scene.status.reason)}." if scene.trail else "It is waking up."

    def _add_tools(self, panel: Panel) -> None:
        notes = self.source.scene.notes
        tools = tools_in(self.program)
        counter = notes.counter or 0
        if Tool.CHALK in tools:
            counts = Counter(mark.times for mark in notes.marks)
            panel.chalk(counts[1], counts[2])
        if Tool.COUNTER in tools:
            panel.counter(counter)
        if Tool.COMPASS in tools:
            panel.compass(list(Heading)[round(counter / 90) % 4], Heading.NORTH)

    def _source_for(self, app: App, request: RunRequest) -> SimulationSource:
        self._request = request
        self._time_over = 0.0  # s
        return SimulationSource(
            request.world, request.algorithm, _SPEED, in_real_time=app.in_real_time
        )


def in_plain_words(result: FinishedRun) -> str:
    if result.cause is Cause.OUT_OF_TIME:
        return "Its time ran out."
    if result.outcome is not Outcome.SOLVED:
        return f"{capitalised(result.reason)}."
    where = "found the ring" if result.cause is Cause.REACHED_GOAL else "got out"
    return f"It {where} in {clock(result.sim_time)}, and drove {result.distance:.0f} m."
