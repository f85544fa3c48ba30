"""A program of cards as an algorithm, for the mouse on the grid and for the robot."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from mazebot.algorithms.engine.algorithm import ByJunctions, Tool
from mazebot.algorithms.engine.chooser import Way
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.user.offered_ways import OfferingChooser
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.play.workshop.cards import CARDS, CardProgram, RuleCard, tools_in
from mazebot.play.workshop.senses import Senses

NO_CARD_FITS = Verdict(Outcome.FAULT, Cause.STUCK, "no card fits here, so it stands still")
SPINS = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it turns on the spot for ever")
LOOPS = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it goes round the same loop for ever")
_NO_WAY_OUT = Verdict(Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it has tried every way")


class _Tally(NamedTuple):
    """The moves and the turn counter after a number of cards."""

    moves: int
    counter: int


class CardChooser(OfferingChooser):
    """A chooser that plays cards. It always ends: a loop is proved by a state that comes again."""

    def __init__(self, program: CardProgram, rng: SeededRandom, state: State) -> None:
        super().__init__(rng, state)
        self.lap = 0  # the moves of the loop that it is stuck in
        self.is_told_goal = CARDS["towards"] in program  # it takes time to work out
        self._program = program
        self._tools = tools_in(program)
        self._me = Senses()
        self._marks: dict[Hashable, int] = {}  # up to two, as no card tells more apart
        self._strokes = 0  # of chalk, in all
        self._left: int | None = None  # the last place
        self._tallies = [_Tally(0, 0)]
        self._seen: dict[object, int] = {}  # after how many cards it was last in each state
        state.marks = self._marks
        state.counter = 0

    def look_round(self, ways: Sequence[Way]) -> None:
        """Take in the ways of the place that it has come to."""
        self._offered = self._offer(ways)
        self._me.arrive(self._here, list(self._offered))

    def play_a_card(self) -> tuple[RuleCard | None, Way | None, Verdict | None]:
        """Return the card that fits, the way that it takes if any, and the verdict if it ends."""
        me = self._me
        card = next((card for card in self._program if card.play(me)), None)
        if card is None:
            return None, None, NO_CARD_FITS
        way = self._offered[me.taken] if me.taken else None
        if way:
            self._walk(way)
        self.state.counter = me.counter
        self._tallies.append(_Tally(self._tallies[-1].moves + (1 if way else 0), me.counter))
        if not self._has_ended_a_lap():
            return card, way, None
        return card, way, LOOPS if self.lap else SPINS

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        self.look_round(ways)
        state = self.state
        state.applied_here = ()
        while True:
            card, way, verdict = self.play_a_card()
            if card:
                state.apply(card.rule)
                state.applied_here += (card.rule,)
            if verdict:
                return _NO_WAY_OUT if self._me.has_been_everywhere() else verdict
            if way:
                return way

    def _walk(self, way: Way) -> None:
        self._left = self._here
        self._came_by = way.passage
        self._times[way.passage] += 1
        if Tool.CHALK in self._tools and self._times[way.passage] <= 2:
            self._marks[way.passage] = self._times[way.passage]
            self._strokes += 1

    def _has_ended_a_lap(self) -> bool:
        """Whether a lap has just ended that will repeat for ever."""
        counter = self._me.counter
        # A robot finds more ways as it goes, so a lap counts only if it took no new passage.
        state = (self._left, self._came_by, counter % 4, self._strokes, len(self._times))
        # A lap that ends with the very same counter is the surest sign, so look for that first.
        lap_began = self._seen.get((state, counter), self._seen.get(state))
        self._seen[state] = len(self._tallies) - 1
        self._seen[state, counter] = len(self._tallies) - 1
        if lap_began is None:
            return False
        lap = self._tallies[lap_began:]
        drift = counter - lap[0].counter
        # Cards that read the counter may still get out, unless it only moves away from zero.
        leaves_zero = all(tally.counter * drift > 0 for tally in lap)
        if Tool.COUNTER in self._tools and drift and not leaves_zero:
            return False
        self.lap = lap[-1].moves - lap[0].moves
        return True


def algorithm_of(program: CardProgram) -> ByJunctions:
    """Return the program's record. As a user's algorithm, it gets no help from the pilot."""
    return ByJunctions(
        partial(CardChooser, program),
        name="cards",
        title="Your program",
        tools=tuple(tools_in(program)),
        is_users=True,
    )
