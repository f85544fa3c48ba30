"""The workshop's screen, on which the player builds a program from cards and runs it."""

from pygame import Rect

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Heading
from mazebot.play.workshop.cards import CardProgram
from mazebot.play.workshop.program_draft import ProgramDraft
from mazebot.play.workshop.program_slot import ProgramSlot
from mazebot.view.screen import Action, App, Screen
from mazebot.view.screens.workshop.card_face import BUTTON, panel_for_cards
from mazebot.view.screens.workshop.card_rack import CardRack
from mazebot.view.screens.workshop.saved_program import save_key
from mazebot.view.screens.workshop.step_through import StepThrough
from mazebot.view.screens.workshop.wall_of_mazes import WallOfMazes
from mazebot.view.ui import chrome, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.sounds import Sound
from mazebot.view.ui.theme import Colour

_PAUSE = 0.9  # s from the end of a run until a failure opens


class Workshop(Screen):
    """A wall of mazes, beside the cards. Each change of the program is stored."""

    def __init__(
        self,
        app: App,
        title: str,
        slot: ProgramSlot,
        wall: WallOfMazes,
        look: Look = USUAL,
    ) -> None:
        super().__init__(app)
        self.wall = wall
        self.rack = CardRack(ProgramDraft(slot.load(app.saves), slot.hand))
        self.program = self.rack.draft.program  # as it is stored
        self._title = title
        self._slot = slot
        self._look = look
        self._time_over: float | None = None  # s since the runs ended; None once that is dealt with

    def actions(self) -> list[Action]:
        return [*self.rack.keys(self.enter_key), self.run_key, *self.other_keys, self.back_key]

    @property
    def enter_key(self) -> Action:
        return self.rack.toggle_key

    @property
    def run_key(self) -> Action:
        return Action("Space", "run", self._run, "X")

    @property
    def main_button(self) -> Action:
        return self.run_key

    @property
    def other_keys(self) -> list[Action]:
        return [
            Action("V", "step through", self._open_first, "Back"),
            save_key(self, self._whole_program, self.wall.mazes[0]),
        ]

    def message(self) -> tuple[str, Colour]:
        return "Click a card to add it, and drag it into place. Then run it.", theme.TEXT

    def note_change(self) -> None:
        """Called when the program has changed."""

    def note_win(self) -> None:
        """Called when the program has solved every maze."""

    def draw_below_the_wall(self, canvas: Canvas, area: Rect) -> Rect:
        """Draw anything else, and return the part of `area` that is left."""
        return area

    def arrow(self, heading: Heading) -> None:
        _, down = heading.value
        self.rack.move_cursor(down)
        self.app.sounds.play(Sound.STEP)

    def mouse_down(self, pixel: complex) -> None:
        self.rack.press(pixel)

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        self.rack.drag(pixel)

    def mouse_up(self, pixel: complex) -> None:
        self.rack.release(pixel)

    def leave(self) -> None:
        self._take_changes()

    def advance(self, seconds: float) -> None:
        self._take_changes()
        if not self.app.controls.is_mouse_held:
            self.rack.let_go()
        self.wall.advance(seconds)
        if self._time_over is None or not self.wall.is_over:
            return
        if not self.wall.failures:
            self._time_over = None
            self._slot.store(self.app.saves, self.program)
            self.note_win()
            self.app.sounds.play(Sound.WIN)
        elif self._time_over < _PAUSE:
            self._time_over += seconds
        else:
            self.app.sounds.play(Sound.LOSE)
            self._open_first()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = panel_for_cards(canvas, area, self._title)
        rest = chrome.draw_message(canvas, panel.rest, *self.message(), self._look, side="top")
        self.wall.draw(canvas, self.draw_below_the_wall(canvas, rest), self._open)
        button, cards = split(panel.free, "bottom", BUTTON)
        action = self.main_button
        assert action.do
        canvas.button(button.inflate(0, -4), action.label, action.do, is_chosen=bool(self.program))
        self.rack.draw(canvas, cards)

    def _take_changes(self) -> None:
        if self.rack.draft.program != self.program:
            self.program = self.rack.draft.program
            self._time_over = None
            self.wall.clear()
            self._slot.store(self.app.saves, self.program)
            self.note_change()

    def _whole_program(self) -> CardProgram:
        self._take_changes()
        if not self.program:
            raise BadInputError("Your program is empty. Click a spare card to add it")
        return self.program

    def _run(self) -> None:
        self.wall.run(self._whole_program())
        self._time_over = 0.0

    def _open_first(self) -> None:
        failures = self.wall.failures
        self._open(self.wall.runs.index(failures[0]) if failures else 0)

    def _open(self, number: int) -> None:
        run = self.wall.new_run(number, self._whole_program()).finish()
        if self.wall.failures:
            self._time_over = None
        self.app.open(StepThrough(self.app, run, self._look))
