"""Search for a maze that beats a program. A second process imports this, so it has no pygame."""

from mazebot.play.campaign.trap import Trap, Wall
from mazebot.play.workshop.cards import CardProgram


class TrapSearch:
    """The worker that does the search, which may take seconds."""

    def __init__(self, trap: Trap) -> None:
        self._trap = trap

    def handle(self, program: CardProgram, _budget: float) -> tuple[list[Wall] | None]:
        """The answer is in a tuple, because None would be taken for no reply."""
        return (self._trap.search(program),)
