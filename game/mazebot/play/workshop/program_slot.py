"""Where a program is kept in the player's progress."""

from typing import NamedTuple

from mazebot.play.saves import Saves
from mazebot.play.workshop.cards import CARDS, CardProgram, names_of, program_of

SUFFIX = "/program"


class ProgramSlot(NamedTuple):
    """A place for one program, with the cards that it may use."""

    name: str
    title: str
    hand: CardProgram = tuple(CARDS.values())
    grows_from: "ProgramSlot | None" = None  # whose program it holds, until it is given its own
    model: CardProgram = ()  # what the next slot begins with, if the player has left this one out

    def is_used(self, saves: Saves) -> bool:
        return self.name + SUFFIX in saves.settings

    def load(self, saves: Saves) -> CardProgram:
        earlier = self.grows_from
        if self.is_used(saves) or earlier is None:
            cards = program_of(saves.setting(self.name + SUFFIX, ""))
            return tuple(card for card in cards if card in self.hand)
        return earlier.load(saves) if earlier.is_used(saves) else earlier.model

    def store(self, saves: Saves, program: CardProgram) -> None:
        saves.remember({self.name + SUFFIX: names_of(program)})
