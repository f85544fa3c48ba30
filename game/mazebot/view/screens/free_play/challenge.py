"""Challenge a friend: one player's maze against the other's program, sent as codes."""

from pygame import Rect

from mazebot.core import short_code
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats import wall_code
from mazebot.maze.generate.recipe import Recipe
from mazebot.play.campaign import shelf
from mazebot.play.campaign.robot_trial import drive_by_cards
from mazebot.play.editor.draft import Spot
from mazebot.play.workshop.cards import CODE_KIND, CardProgram, code_of_program, program_of_code
from mazebot.play.workshop.program_slot import ProgramSlot
from mazebot.view.screen import Action, App, Card
from mazebot.view.screens.text_entry import TextEntry
from mazebot.view.screens.workshop.card_face import BUTTON, panel_for_cards
from mazebot.view.screens.workshop.cards_drive import CardsDrive
from mazebot.view.screens.workshop.program_board import ProgramBoard
from mazebot.view.screens.workshop.wall_of_mazes import WallOfMazes
from mazebot.view.screens.workshop.workshop import Workshop
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.theme import Colour

_STORED_AS = "challenge"
_FIRST_MAZE = Recipe("kruskal", 7, 7, 0, 3)
_AIM = "Click walls to draw or erase them. Then send the maze's code to a friend."
_TO_FIX = "Press «E» to change the cards."
_CODES = "Send one to a friend. They choose Challenge a friend, and then Paste."
_QUESTION = "Paste or type the code of your friend's maze, or of their program."


class Challenge(ProgramBoard):
    """The player's own maze or a friend's, walked by any of the player's programs."""

    def __init__(self, app: App, friends_maze: Maze | None = None) -> None:
        maze = friends_maze or shelf.stored_maze(app.saves, _STORED_AS) or _FIRST_MAZE.maze()
        if maze.start in maze.ends():
            raise BadInputError("That maze starts where it ends")
        self._is_friends = friends_maze is not None
        self._slot = shelf.programs_of(app.saves)[0]
        program = self._slot.load(app.saves)
        super().__init__(app, maze, program, None if self._is_friends else _STORED_AS)

    def actions(self) -> list[Action]:
        return [
            *([] if self._is_friends else self.drawing_keys),
            *self._code_keys,
            Action("P", "another program", self._next_program, "X"),
            Action("E", "edit the cards", self._edit, "Y"),
            Action("D", "robot", self._drive, "LS"),
            self.back_key,
        ]

    def may_change(self, wall: Spot) -> bool:
        """A door beside the start would end the maze before it began."""
        maze = self.maze
        column, row = maze.start
        is_outer = wall[0] in (0, 2 * maze.width) or wall[1] in (0, 2 * maze.height)
        is_at_start = abs(wall[0] - 2 * column - 1) + abs(wall[1] - 2 * row - 1) == 1
        return not (is_outer and is_at_start) and super().may_change(wall)

    def resume(self) -> None:
        self._use(self._slot)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = panel_for_cards(
            canvas, area, "A friend's maze" if self._is_friends else "Your maze"
        )
        row = panel.reserve_at_bottom(BUTTON).inflate(0, -4)
        for button, action in zip(split(row, "left", row.width // 2), self._code_keys, strict=True):
            assert action.do
            canvas.button(button.inflate(-6, 0), action.label, action.do)
        whose = (
            self._slot.title
            if self._slot == shelf.FRIENDS
            else f"Your program ({self._slot.title})"
        )
        panel.paragraph(whose, theme.NEUTRAL, lines=1)
        self.draw_all(canvas, panel, self._message(), seconds)

    @property
    def _code_keys(self) -> list[Action]:
        return [
            Action("C", "codes", self._show_codes, "Start"),
            Action("V", "paste", self._ask_for_a_code, "Back"),
        ]

    def _message(self) -> tuple[str, Colour]:
        assert self.run.verdict
        aim = "" if self._is_friends else _AIM
        if not self.is_fair:
            return "Nobody can solve this maze: it has no way through.", theme.BAD
        if not self.program:
            return f"You have no program yet: «E» builds one. {aim}", theme.TEXT
        if self.is_beaten:
            return f"The program fails: {self.run.verdict.reason}. {aim or _TO_FIX}", theme.ACCENT
        return f"The program gets there, in {self.run.moves} moves. {aim}", theme.TEXT

    def _use(self, slot: ProgramSlot) -> None:
        self._slot = slot
        self.program = slot.load(self.app.saves)

    def _whole_program(self) -> CardProgram:
        if not self.program:
            raise BadInputError("You have no program yet: «E» builds one")
        return self.program

    def _next_program(self) -> None:
        slots = shelf.programs_of(self.app.saves)
        if len(slots) == 1:
            raise BadInputError("You get another program with each chapter, or from a friend")
        after = slots.index(self._slot) + 1 if self._slot in slots else 0
        self._use(slots[after % len(slots)])

    def _edit(self) -> None:
        self.app.open(Workshop(self.app, self._slot.title, self._slot, WallOfMazes([self.maze])))

    def _drive(self) -> None:
        request = drive_by_cards(self.maze, self._whole_program())
        self.app.open(CardsDrive(self.app, "The cards drive", self.program, request))

    def _show_codes(self) -> None:
        maze = wall_code.code_of(self.maze)
        text = [_CODES, maze]
        actions = [self.copy_key("M", "the maze", maze, "X")]
        if self.program:
            text.append(code_of_program(self.program))
            actions.append(self.copy_key("P", "the program", text[-1], "Y"))
        self.show_card(
            Card(
                "Codes",
                text,
                [*actions, Action("Esc", "close", self.close_card, "B")],
                stressed=slice(1, None),
            )
        )

    def _ask_for_a_code(self) -> None:
        self.app.open(TextEntry(self.app, "A friend's code", _QUESTION, self._take_code))

    def _take_code(self, text: str) -> None:
        app = self.app
        if short_code.is_code(CODE_KIND, text):
            shelf.FRIENDS.store(app.saves, program_of_code(text))
            self._slot = shelf.FRIENDS
            app.back_to(self)
        elif short_code.is_code(wall_code.KIND, text):
            challenge = Challenge(app, wall_code.parse(text))
            app.back_to(self)
            (app.replace if self._is_friends else app.open)(challenge)
        else:
            raise BadInputError("That is no code. A code begins with maze1- or cards1-")
