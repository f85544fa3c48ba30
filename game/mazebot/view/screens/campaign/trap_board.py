"""The screen on which the player changes a maze until it beats their own program."""

from functools import partial

from pygame import Rect

from mazebot.core.geometry import rectangle
from mazebot.play.campaign.puzzle import Goal
from mazebot.play.campaign.shelf import stored_maze
from mazebot.play.campaign.trap import MAZES_SEARCHED, Trap, Wall, goals_of_a_trap
from mazebot.play.editor.draft import Spot
from mazebot.play.saves import MOST_STARS
from mazebot.system.worker import WorkerError
from mazebot.view.grid.sprites import middle_of
from mazebot.view.screen import Action, App, Card, Figure, capitalised
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.workshop import card_face
from mazebot.view.screens.workshop.program_board import ProgramBoard
from mazebot.view.sources.trap_search import TrapSearch
from mazebot.view.sources.worker import link_to
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import ROW, draw_goals
from mazebot.view.ui.sounds import Sound
from mazebot.view.ui.theme import Colour

_NONE_FOUND = f"The game tried {MAZES_SEARCHED} mazes, and found none that beats your program."


class TrapBoard(ProgramBoard):
    """A board whose outer wall is fixed. Meanwhile the game searches for an answer of its own."""

    def __init__(self, app: App, trap: Trap, setting: Setting) -> None:
        maze = stored_maze(app.saves, trap.name) or trap.room
        program = trap.puzzle.slot.load(app.saves)
        super().__init__(app, maze, program, trap.name, setting.look, trap.clock)
        self.trap = trap
        self.has_searched = False
        self.answer: list[Wall] | None = None  # that the search has found
        self._setting = setting
        self._hints = 0
        self._hinted_in: object = None  # the maze as it was then
        self._was_beaten = False
        self._recorded: object = None
        self._search = link_to(partial(TrapSearch, trap), in_real_time=app.in_real_time)
        self._search.send(program)

    def actions(self) -> list[Action]:
        return [
            *self.drawing_keys,
            Action("R", "start again", lambda: self.draft.take(self.trap.room), "Start"),
            Action("H", "hint", self._ask_for_hint, "Y"),
            *([self._go_on] if self._may_go_on else []),
            self.back_key,
        ]

    def may_change(self, wall: Spot) -> bool:
        room = self.trap.room
        is_inner = 0 < wall[0] < 2 * room.width and 0 < wall[1] < 2 * room.height
        return is_inner and super().may_change(wall)

    def advance(self, seconds: float) -> None:
        self._look_for_the_answer()
        super().advance(seconds)
        if self.is_beaten and not self._was_beaten:
            self.app.sounds.play(Sound.WIN)
            self._hints = 0
        self._was_beaten = self.is_beaten

    def keep(self) -> None:
        """Store the stars too, as soon as they are won."""
        super().keep()
        saves = self.app.saves
        if self._recorded == (self.maze, self.has_searched):
            return
        self._recorded = (self.maze, self.has_searched)
        if self.is_beaten:
            saves.record(self.trap.name, self.trap.changes_in(self.maze))
        stars = MOST_STARS if self._is_unbeaten else sum(goal.is_won for goal in self._goals())
        if stars > saves.stars(self.trap.name):
            saves.record(self.trap.name, stars=stars)

    def close(self) -> None:
        self._search.close()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = card_face.panel_for_cards(canvas, area, self.trap.title)
        action = self._go_on
        assert action.do
        button = panel.reserve_at_bottom(card_face.BUTTON).inflate(0, -4)
        if self._may_go_on:
            canvas.button(button, action.label, action.do, is_chosen=True)
        draw_goals(canvas, panel.reserve_at_bottom(MOST_STARS * ROW), self._goals())
        panel.row("Walls changed", str(self.trap.changes_in(self.maze)))
        if self.trap.clock:
            panel.row("Its moves", f"{self.run.moves} of {self.trap.clock}")
        self.draw_all(canvas, panel, self._message(), seconds)
        self._draw_hints()

    @property
    def _is_unbeaten(self) -> bool:
        return self.has_searched and self.answer is None

    @property
    def _may_go_on(self) -> bool:
        return self.is_beaten or self._is_unbeaten

    @property
    def _go_on(self) -> Action:
        text = "take your new cards" if len(self.trap.prize) > 1 else "take your new card"
        return Action("Enter", text if self.trap.prize else "go on", self._finish, "X")

    def _goals(self) -> list[Goal]:
        fewest = None if self.answer is None else len(self.answer)
        return goals_of_a_trap(self.app.saves.best(self.trap.name), fewest)

    def _message(self) -> tuple[str, Colour]:
        if self._hinted_in is self.maze or (self._hints and self.is_fair and not self.is_beaten):
            return self._hint(), theme.ACCENT
        if not self.is_fair:
            limit = f" in {self.trap.clock} moves" if self.trap.clock else ""
            return f"Now there is no way to the ring{limit}. You must leave one.", theme.BAD
        if self.is_beaten:
            assert self.run.verdict
            return f"You beat it! {capitalised(self.run.verdict.reason)}.", theme.GOOD
        return (_NONE_FOUND if self._is_unbeaten else self.trap.brief), theme.TEXT

    def _hint(self) -> str:
        if self._is_unbeaten:
            return _NONE_FOUND
        if self._hints == 1 or not self.answer:
            return f"{self.trap.hint} Press «H» for more."
        return "Press «R» to start again. Then click in each yellow box."

    def _ask_for_hint(self) -> None:
        self._hints += 1
        self._hinted_in = self.maze

    def _draw_hints(self) -> None:
        """The second hint marks the game's own answer."""
        assert self._tiles
        for cell, side in self.answer if self.answer and self._hints > 1 else ():
            middle = middle_of(self._layers, cell) + side.direction / 2
            outline = rectangle(0.45, 0.16) if side.direction.imag else rectangle(0.16, 0.45)
            self._tiles.frame(middle, outline, theme.ACCENT)

    def _look_for_the_answer(self) -> None:
        if self.has_searched:
            return
        try:
            reply = self._search.receive(0.0 if self.app.in_real_time else None)
        except WorkerError:
            return  # the player can still beat the program, or leave
        if reply is not None:
            (self.answer,) = reply
            self.has_searched = True

    def _finish(self) -> None:
        self.keep()
        title = "You beat it" if self.is_beaten else "Not beaten"
        prize = self.trap.prize
        text = [self.trap.lesson if self.is_beaten else _NONE_FOUND]
        if prize:
            text.append("This is yours for the next chapter:")
        figure = Figure(len(prize) * card_face.TALLEST, self._draw_prize)
        actions = [self._setting.onward, Action("Esc", "back to the walls", self.close_card, "B")]
        stars = self.app.saves.stars(self.trap.name)
        self.show_card(Card(title, text, actions, stars, figure))

    def _draw_prize(self, canvas: Canvas, area: Rect) -> None:
        for card in self.trap.prize:
            row, area = split(area, "top", card_face.TALLEST)
            card_face.draw_rule_card(canvas, row, card)
