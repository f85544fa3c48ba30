"""The workshop as a stop of the campaign, with its hints and its stars."""

from pygame import Rect

from mazebot.maze.cells.grid import Heading, Maze
from mazebot.play.campaign.puzzle import Puzzle
from mazebot.view.screen import Action, App
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.workshop.wall_of_mazes import WallOfMazes
from mazebot.view.screens.workshop.workshop import Workshop
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import ROW, draw_goals
from mazebot.view.ui.theme import Colour

_ROOM_FOR_A_ROW = 640  # of the three goals
_ONLY_THE_TOP_CARD = "A card is used only if no card above it fits. You can drag it higher."


class PuzzleWorkshop(Workshop):
    """The thirty mazes of a chapter, and the one with which the player beat the last program."""

    def __init__(self, app: App, puzzle: Puzzle, setting: Setting, own_maze: Maze | None) -> None:
        wall = WallOfMazes(puzzle.mazes, setting.look, puzzle.clock, own_maze)
        super().__init__(app, puzzle.title, puzzle.slot, wall, setting.look)
        self.puzzle = puzzle
        self._onward = setting.onward
        self._is_won = False  # by the program as it is now
        self._is_choosing = True  # after a win, Enter goes on, until an arrow is pressed
        self._hints: list[str] = []
        self._hints_given = 0
        self._shows_hint = False

    @property
    def enter_key(self) -> Action:
        return super().enter_key if self._is_choosing else self._onward

    @property
    def main_button(self) -> Action:
        return self._onward if self._is_won else self.run_key

    @property
    def other_keys(self) -> list[Action]:
        return [Action("H", "hint", self._ask_for_hint, "Y"), *super().other_keys]

    def arrow(self, heading: Heading) -> None:
        self._is_choosing = True
        super().arrow(heading)

    def message(self) -> tuple[str, Colour]:
        if self._shows_hint:
            more = " Press «H» for more." if self._hints_given < len(self._hints) else ""
            return self._hints[self._hints_given - 1] + more, theme.ACCENT
        if self._is_won:
            return self.puzzle.lesson, theme.GOOD
        if self.wall.failures and (unused := self.wall.unused):
            return f"It never used “{unused[0]}”. {_ONLY_THE_TOP_CARD}", theme.BAD
        return self.puzzle.brief, theme.TEXT

    def note_change(self) -> None:
        self._is_won = False
        self._is_choosing = True

    def resume(self) -> None:
        if self.wall.failures and self.wall.unused:
            self._shows_hint = False

    def note_win(self) -> None:
        self._is_won = True
        self._is_choosing = False
        self._shows_hint = False
        self.puzzle.record(self.app.saves, len(self.program), self.wall.moves)

    def draw_below_the_wall(self, canvas: Canvas, area: Rect) -> Rect:
        goals = self.puzzle.goals(self.app.saves)
        rows = 1 if area.width >= _ROOM_FOR_A_ROW else len(goals)
        strip, rest = split(area, "bottom", rows * ROW + 8)
        canvas.box(strip, self._look.background)
        draw_goals(canvas, strip.inflate(-36, -8), goals)
        return rest

    def _ask_for_hint(self) -> None:
        hints = self.puzzle.hints_for(self.app.saves)
        if hints != self._hints:
            self._hints = hints
            self._hints_given = 0
        self._hints_given = min(self._hints_given + 1, len(hints))
        self._shows_hint = True
