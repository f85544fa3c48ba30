"""The workshop's column of cards: the program above, and the spare cards below."""

from functools import partial

from pygame import Rect

from mazebot.play.workshop.cards import RuleCard
from mazebot.play.workshop.program_draft import ProgramDraft
from mazebot.view.screen import Action, arrows
from mazebot.view.screens.workshop.card_face import card_height, draw_rule_card
from mazebot.view.ui import icons, theme
from mazebot.view.ui.canvas import Canvas, split

_LABEL = 22
_A_DRAG = 6  # pixels that the mouse moves, where a click would not


class CardRack:
    """The cards, which are dragged with the mouse, or moved with a cursor."""

    def __init__(self, draft: ProgramDraft) -> None:
        self.draft = draft
        self.row = 0  # of the cursor, counted through the program and then the spare cards
        self._rows: dict[RuleCard, Rect] = {}  # in pixels, as last drawn
        self._program_area = Rect(0, 0, 0, 0)  # likewise
        self._held: RuleCard | None = None
        self._pressed_at = 0j
        self._dragged_to: complex | None = None

    @property
    def chosen(self) -> RuleCard:
        cards = self.draft.program + self.draft.spare
        return cards[min(self.row, len(cards) - 1)]

    @property
    def toggle_key(self) -> Action:
        text = "take it out" if self.chosen in self.draft.program else "add it"
        return Action("Enter", text, self._toggle, "A")

    def keys(self, enter: Action) -> list[Action]:
        return [
            arrows("choose"),
            enter,
            Action("-", "", partial(self._shift, -1), "LB"),
            Action("+", "move it up, down", partial(self._shift, 1), "RB"),
            Action("Z", "", self.draft.undo, "LS"),
            Action("Y", "undo, redo", self.draft.redo),
        ]

    def move_cursor(self, rows: int) -> None:
        self.row = (self.row + rows) % len(self.draft.program + self.draft.spare)

    def press(self, pixel: complex) -> None:
        under = (card for card, row in self._rows.items() if _holds(row, pixel))
        self._held = next(under, None)
        self._pressed_at = pixel
        self._dragged_to = None

    def drag(self, pixel: complex) -> None:
        if self._held and (self._dragged_to or abs(pixel - self._pressed_at) > _A_DRAG):
            self._dragged_to = pixel

    def release(self, pixel: complex) -> None:
        """A click adds a spare card. A drag places a card, or takes it down among the spare."""
        self.drag(pixel)
        card = self._held
        draft = self.draft
        if card is None:
            return
        if self._dragged_to is None:
            if card in draft.spare:
                draft.place(card, len(draft.program))
        elif (row := self._row_at(pixel)) is not None:
            draft.place(card, row)
        elif pixel.imag > self._program_area.bottom and pixel.real > self._program_area.left:
            draft.remove(card)
        self.row = (draft.program + draft.spare).index(card)
        self.let_go()

    def let_go(self) -> None:
        self._held = None
        self._dragged_to = None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        program = self.draft.program
        spare = self.draft.spare
        height = card_height(area.height - 2 * _LABEL, max(len(program), 1) + len(spare))
        self._rows = {}
        label, rest = split(area, "top", _LABEL)
        _draw_label(canvas, label, "Your program. It uses the top card that fits")
        for card in program:
            row, rest = split(rest, "top", height)
            self._draw_card(canvas, row, card)
        if not program:
            row, rest = split(rest, "top", height)
            canvas.outline(row.inflate(0, -4), theme.KEY)
            canvas.text(
                "Click or drag a card to here", theme.FAINT, theme.TINY_SIZE, center=row.center
            )
        label, rest = split(rest, "top", _LABEL)
        bottom = label.bottom if spare else area.bottom
        self._program_area = canvas.pixels(Rect(area.left - 40, 0, area.width + 80, bottom))
        if spare:
            _draw_label(canvas, label, "Spare cards")
        for card in spare:
            row, rest = split(rest, "top", height)
            self._draw_card(canvas, row, card)
        if self._held and self._dragged_to:
            self._draw_drag(canvas, self._held, self._dragged_to, area, height)

    def _draw_card(self, canvas: Canvas, row: Rect, card: RuleCard) -> None:
        self._rows[card] = canvas.pixels(row)
        if self._dragged_to and card == self._held:
            canvas.outline(row.inflate(0, -4), theme.KEY)
            return
        is_spare = card not in self.draft.program
        draw_rule_card(canvas, row, card, is_spare=is_spare)
        if card == self.chosen or canvas.is_pointed_at(row):
            canvas.outline(row.inflate(4, -2), theme.ACCENT if card == self.chosen else theme.FAINT)
        if not is_spare:
            button, _ = split(row, "right", 24)
            is_hovered = canvas.clickable(button, partial(self.draft.remove, card))
            icons.draw(canvas, "slip" if is_hovered else "cross", button.center, 24)

    def _draw_drag(
        self, canvas: Canvas, card: RuleCard, pixel: complex, area: Rect, height: int
    ) -> None:
        """Draw the card under the mouse, and a line where it would go."""
        row = self._row_at(pixel)
        if row is not None:
            is_below = card in self.draft.program[:row]
            top = area.top + _LABEL + (row + 1 if is_below else row) * height
            canvas.box(Rect(area.left - 10, top - 2, area.width + 20, 4), theme.ACCENT, 2)
        floating = Rect(area.left - 24, 0, area.width, height)
        floating.centery = round(pixel.imag / canvas.scale)
        canvas.cover(floating)
        draw_rule_card(canvas, floating, card, is_lit=True)

    def _row_at(self, pixel: complex) -> int | None:
        """Return the row of the program that the held card would get, if it were dropped there."""
        if not _holds(self._program_area, pixel):
            return None
        others = [card for card in self.draft.program if card != self._held and card in self._rows]
        return sum(self._rows[card].centery < pixel.imag for card in others)

    def _toggle(self) -> None:
        card = self.chosen
        if card in self.draft.program:
            self.draft.remove(card)
        else:
            self.draft.place(card, len(self.draft.program))
            self.row = min(self.row + 1, len(self.draft.program + self.draft.spare) - 1)

    def _shift(self, rows: int) -> None:
        """A spare card that is moved joins the program."""
        card = self.chosen
        program = self.draft.program
        self.draft.place(card, program.index(card) + rows if card in program else len(program))
        self.row = self.draft.program.index(card)


def _holds(rect: Rect, pixel: complex) -> bool:
    return bool(rect.collidepoint(pixel.real, pixel.imag))


def _draw_label(canvas: Canvas, row: Rect, text: str) -> None:
    canvas.text(text, theme.FAINT, theme.TINY_SIZE, midleft=row.midleft)
