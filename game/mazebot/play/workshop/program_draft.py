"""The program that is being built in the workshop."""

from mazebot.play.workshop.cards import CardProgram, RuleCard


class ProgramDraft:
    """A program, the cards that it may use, and its undo history."""

    def __init__(self, program: CardProgram, hand: CardProgram) -> None:
        self.program = program
        self._hand = hand
        self._undo_stack: list[CardProgram] = []
        self._redo_stack: list[CardProgram] = []

    @property
    def spare(self) -> CardProgram:
        return tuple(card for card in self._hand if card not in self.program)

    def place(self, card: RuleCard, row: int) -> None:
        """Add a card or move it, so that it has this row of the program, or else the last."""
        cards = list(self._without(card))
        cards.insert(max(row, 0), card)
        self._edit(tuple(cards))

    def remove(self, card: RuleCard) -> None:
        self._edit(self._without(card))

    def undo(self) -> None:
        self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore(self._redo_stack, self._undo_stack)

    def _without(self, card: RuleCard) -> CardProgram:
        return tuple(other for other in self.program if other != card)

    def _edit(self, program: CardProgram) -> None:
        if program != self.program:
            self._undo_stack.append(self.program)
            self._redo_stack.clear()
            self.program = program

    def _restore(self, source: list[CardProgram], other: list[CardProgram]) -> None:
        if source:
            other.append(self.program)
            self.program = source.pop()
