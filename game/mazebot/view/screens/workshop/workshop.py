"""The workshop's screen, on which the player builds a program from cards."""

from functools import partial

from pygame import Rect

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Heading
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram, RuleCard
from mazebot.play.workshop.export import python_of
from mazebot.play.workshop.puzzles import Puzzle
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.workshop.card_face import draw_rule_card
from mazebot.view.screens.workshop.cards_drive import CardsDrive, save_as_python
from mazebot.view.screens.workshop.step_through import StepThrough
from mazebot.view.screens.workshop.wall_of_mazes import WallOfMazes
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import stars
from mazebot.view.ui.sounds import Sound

_COLUMN = 214
_HEAD = 84
_LABEL = 28
_PAD = 12
_TALLEST_CARD = 52
_BUTTON = 40
_PAUSE = 0.9  # s from the end of a run until a failure opens


class Workshop(Screen):
    """The hand, the program and the wall, side by side."""

    def __init__(self, app: App, puzzle: Puzzle, setting: Setting) -> None:
        super().__init__(app)
        self.puzzle = puzzle
        self._setting = setting
        self.program = puzzle.stored_program(app.saves)
        self.wall = WallOfMazes(puzzle.mazes, setting.look)
        # The cursor: its column, which is the program or else the hand, and its row.
        self.is_in_program = False
        self.row = 0
        self._time_over: float | None = None  # s since the runs ended; None once that is dealt with
        self._is_won = False

    def actions(self) -> list[Action]:
        use = "take it out" if self.is_in_program or self._chosen in self.program else "add it"
        choose = Action("Enter", use, lambda: self._toggle(self._chosen), "A")
        return [
            arrows("choose a card"),
            self._onward if self._is_won else choose,
            Action("-", "", lambda: self._shift(self._chosen, -1), "LB"),
            Action("+", "earlier, later", lambda: self._shift(self._chosen, 1), "RB"),
            self._run_key,
            Action("V", "step through", self._open_first, "LS"),
            Action("D", "drive the robot", self._drive, "Y"),
            Action("S", "save as Python", lambda: save_as_python(self, self._source), "Start"),
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        self._is_won = False
        self._point(across > 0 if across else self.is_in_program, self.row + down)
        self.app.sounds.play(Sound.STEP)

    def advance(self, seconds: float) -> None:
        self.wall.advance(seconds)
        if self._time_over is None or not self.wall.is_over:
            return
        if not self.wall.failures:
            self._time_over = None
            self._is_won = True
            self.puzzle.record(self.app.saves, len(self.program), self._moves)
            self.app.sounds.play(Sound.WIN)
        elif self._time_over < _PAUSE:
            self._time_over += seconds
        else:
            self.app.sounds.play(Sound.LOSE)
            self._open_first()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        head, body = split(area, "top", _HEAD)
        cards, wall = split(body, "left", 2 * _COLUMN + _PAD)
        canvas.box(head, theme.PANEL)
        canvas.box(cards, theme.PANEL)
        canvas.box(wall, self._setting.look.background)
        self._draw_head(canvas, head.inflate(-2 * _PAD, -_PAD))
        hand, program = split(cards.inflate(-_PAD, 0), "left", _COLUMN)
        height = min((hand.height - _LABEL) // len(self.puzzle.hand), _TALLEST_CARD)
        self._draw_hand(canvas, hand.inflate(-_PAD, 0), height)
        self._draw_program(canvas, program.inflate(-_PAD, 0), height)
        status, wall = split(wall, "top", _LABEL + 6)
        count = len(self.puzzle.mazes)
        text = f"{self.wall.solved} of {count} solved" if self.wall.runs else f"{count} mazes"
        colour = theme.GOOD if self.wall.is_over else theme.FAINT
        if self.wall.failures:
            colour = theme.BAD
        canvas.text(text, colour, center=status.center)
        self.wall.draw(canvas, wall.inflate(-_PAD, -6), self._open)

    @property
    def _chosen(self) -> RuleCard:
        return (self.program if self.is_in_program else self.puzzle.hand)[self.row]

    @property
    def _run_key(self) -> Action:
        return Action("Space", "run", self._run, "X")

    @property
    def _onward(self) -> Action:
        drive = Action("Enter", "let it drive", self._drive, "A")
        return drive if self.puzzle.is_finale else self._setting.onward

    @property
    def _moves(self) -> int:
        return sum(run.moves for run in self.wall.runs)

    @property
    def _source(self) -> str:
        return python_of(self._whole_program())

    def _draw_head(self, canvas: Canvas, head: Rect) -> None:
        puzzle = self.puzzle
        title, text = split(head, "top", 30)
        canvas.text(puzzle.title, size=theme.TITLE_SIZE, midleft=title.midleft)
        stars(canvas, self.app.saves.stars(puzzle.name), (title.right - 66, title.centery), 12)
        if self.wall.is_over and not self.wall.failures:
            canvas.paragraph(puzzle.lesson, text, theme.GOOD)
        else:
            canvas.paragraph(puzzle.brief, text, theme.TEXT)

    def _draw_hand(self, canvas: Canvas, column: Rect, height: int) -> None:
        label, column = split(column, "top", _LABEL)
        canvas.text("Cards", theme.FAINT, theme.SMALL_SIZE, midleft=label.midleft)
        for row, card in enumerate(self.puzzle.hand):
            rect, column = split(column, "top", height)
            self._place(canvas, rect, card, is_chosen=not self.is_in_program and row == self.row)
            draw_rule_card(canvas, rect.inflate(0, -5), card, is_spent=card in self.program)

    def _draw_program(self, canvas: Canvas, column: Rect, height: int) -> None:
        label, column = split(column, "top", _LABEL)
        canvas.text("Your program", theme.FAINT, theme.SMALL_SIZE, midleft=label.midleft)
        for row in range(self.puzzle.slots):
            rect, column = split(column, "top", min(height, 44))
            if row >= len(self.program):
                canvas.outline(rect.inflate(0, -5), theme.KEY)
                continue
            card = self.program[row]
            self._place(canvas, rect, card, is_chosen=self.is_in_program and row == self.row)
            draw_rule_card(canvas, rect.inflate(0, -5), card)
            if row:
                up = Rect(rect.right - 26, rect.centery - 2, 24, 20)
                is_hovered = canvas.clickable(up.inflate(4, 4), partial(self._shift, card, -1))
                ink = theme.ACCENT if is_hovered else theme.FAINT
                canvas.shape([(ink, 7 * shapes.TRIANGLE)], up.center)
        button, column = split(column, "top", _BUTTON + 6)
        action = self._onward if self._is_won else self._run_key
        assert action.do
        canvas.button(button.inflate(0, -8), action.label, action.do, is_chosen=bool(self.program))
        self._draw_scores(canvas, column)

    def _draw_scores(self, canvas: Canvas, column: Rect) -> None:
        cards, moves = self.puzzle.scores(self.app.saves)
        if not cards:
            return
        rows = [("", "Yours", "Best", theme.FAINT)]
        fewest_cards, fewest_moves = self.puzzle.best
        for label, own, best in (("Cards", cards, fewest_cards), ("Moves", moves, fewest_moves)):
            colour = theme.GOOD if own and own <= best else theme.TEXT
            rows.append((label, f"{own:g}" if own else "", str(best), colour))
        for label, yours, known, colour in rows:
            row, column = split(column, "top", 22)
            canvas.text(label, theme.FAINT, theme.SMALL_SIZE, midleft=row.midleft)
            canvas.text(yours, colour, theme.SMALL_SIZE, midright=(row.right - 60, row.centery))
            canvas.text(known, theme.FAINT, theme.SMALL_SIZE, midright=row.midright)

    def _place(self, canvas: Canvas, rect: Rect, card: RuleCard, *, is_chosen: bool) -> None:
        is_hovered = canvas.clickable(rect, partial(self._toggle, card))
        if (is_chosen and not self._is_won) or is_hovered:
            canvas.box(rect.inflate(4, -1), theme.ACCENT if is_chosen else theme.FAINT, 8)

    def _point(self, is_in_program: bool, row: int) -> None:
        self.is_in_program = is_in_program and bool(self.program)
        cards = self.program if self.is_in_program else self.puzzle.hand
        self.row = min(max(row, 0), len(cards) - 1)

    def _toggle(self, card: RuleCard) -> None:
        if card in self.program:
            self._change(tuple(other for other in self.program if other is not card))
        elif len(self.program) < self.puzzle.slots:
            self._change((*self.program, card))
        else:
            raise BadInputError(f"There is room for {self.puzzle.slots} cards. Take one out first")

    def _shift(self, card: RuleCard, by: int) -> None:
        if card in self.program:
            cards = [other for other in self.program if other is not card]
            cards.insert(max(self.program.index(card) + by, 0), card)
            self._change(tuple(cards))
            self._point(True, cards.index(card))

    def _change(self, program: CardProgram) -> None:
        self.program = program
        self._is_won = False
        self._time_over = None
        self._point(self.is_in_program, self.row)
        self.wall.clear()
        self.puzzle.store(self.app.saves, program)

    def _whole_program(self) -> CardProgram:
        if not self.program:
            raise BadInputError("Your program is empty. Choose a card for it first")
        return self.program

    def _run(self) -> None:
        self.wall.run(self._whole_program())
        self._time_over = 0.0
        self._is_won = False

    def _open_first(self) -> None:
        failures = self.wall.failures
        self._open(self.wall.runs.index(failures[0]) if failures else 0)

    def _open(self, number: int) -> None:
        run = CardRun(self.puzzle.mazes[number], self._whole_program()).finish()
        if self.wall.failures:
            self._time_over = None
        self.app.open(StepThrough(self.app, run, self._setting.look))

    def _drive(self) -> None:
        self.app.open(CardsDrive(self.app, self.puzzle, self._source))
