"""Run a program of cards in one maze, a card at a time, and keep a record of its steps."""

from collections import Counter
from enum import Enum
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.engine.grid_walk import moved, open_moves_from, ways_of
from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.user.user_chooser import UserWay
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import Location, Move
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.play.debugger.record import RecordedStep, StepRecord
from mazebot.play.runner import move_of
from mazebot.play.workshop.cards import CardProgram, RuleCard, tools_in
from mazebot.play.workshop.senses import Senses

_CLOCKWISE = list(Heading)


class Ending(Enum):
    """The verdicts with which a run of cards can end."""

    OUT = Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, "It got there.")
    STUCK = Verdict(Outcome.FAULT, Cause.STUCK, "No card fits here.")
    SPINS = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "It turns on the spot for ever.")
    LOOPS = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "It goes round this loop for ever.")


class _Tally(NamedTuple):
    """The moves and the turn counter after a number of cards."""

    moves: int
    counter: int


class CardRun(StepRecord):
    """One run of a program. It always ends: a loop is proved by a state that comes again."""

    def __init__(self, maze: Maze, program: CardProgram) -> None:
        tools = tuple(tools_in(program))
        super().__init__(maze, Algorithm(name="cards", title="Your cards", tools=tools))
        self.program = program
        self.walk: list[Any] = [maze.start]
        self.heading = maze.start_heading
        self.ending: Ending | None = None
        self._cards: list[RuleCard] = []  # as they were played
        self._tallies = [_Tally(0, 0)]
        self._first_side = _CLOCKWISE.index(maze.start_heading)
        self._ends = maze.ends()
        self._moves_from = open_moves_from(maze)
        self._me = Senses()
        self._times = Counter[object]()
        self._chalk_marks = 0  # up to two for each passage, as no card tells more apart
        self._seen: dict[object, int] = {}  # after how many cards it was last in each state
        self._arrive(move_of(maze.start_heading))

    @property
    def moves(self) -> int:
        return len(self.walk) - 1

    def card_at(self, progress: int) -> RuleCard | None:
        """Return the card that led to this progress. At the start, or if none fits, it is None."""
        return self._cards[progress - 1] if 0 < progress <= len(self._cards) else None

    def finish(self) -> "CardRun":
        while not self.ending:
            self.step()
        return self

    def step(self) -> None:
        me = self._me
        card = next((card for card in self.program if card.play(me)), None)
        if card is None:
            self.steps.append(RecordedStep(Ending.STUCK.value.reason))
            self._end(Ending.STUCK)
            return
        if me.taken:
            self._walk_along(me.taken)
        self.heading = _CLOCKWISE[(self._first_side + me.counter) % 4]
        self._cards.append(card)
        self._tallies.append(_Tally(self.moves, me.counter))
        heading = self.heading.name.lower()
        self.steps.append(RecordedStep(card.then, self.walk[-1], (), heading, me.counter))
        if self.walk[-1] in self._ends:
            self._end(Ending.OUT)
        elif loop := self._endless_loop():
            self._end(Ending.LOOPS if len(loop) > 1 else Ending.SPINS, loop)

    def _end(self, ending: Ending, loop: list[Location] | None = None) -> None:
        self.ending = ending
        solution = Solution(ending.value, self.walk, [])
        solution.loop = loop or ()
        self.steps[-1] = self.steps[-1]._replace(solution=solution)

    def _walk_along(self, way: UserWay) -> None:
        there, move = self._leads_to[way]
        passage = frozenset((self.walk[-1], there))
        self._times[passage] += 1
        if self._times[passage] <= 2:
            self._chalk_marks += 1
        self.walk.append(there)
        self._arrive(move)

    def _arrive(self, facing: Move) -> None:
        cell = self.walk[-1]
        came_from = self.walk[-2] if self.moves else None
        moves = {moved(cell, move): move for move in self._moves_from(cell)}
        self._leads_to: dict[UserWay, tuple[Any, Move]] = {}
        for way in sorted(ways_of(cell, moves.values(), facing), key=lambda way: way.turn):
            offered = UserWay(way.turn, None, self._times[way.passage], way.to == came_from)
            self._leads_to[offered] = (way.to, moves[way.to])
        self._me.arrive(cell, list(self._leads_to))

    def _endless_loop(self) -> list[Location]:
        """Return the cells of a lap that has just ended and will repeat for ever, or none."""
        tools = self.algorithm.tools
        counter = self._me.counter
        chalk_marks = self._chalk_marks if Tool.CHALK in tools else 0
        state = (tuple(self.walk[-2:]), counter % 4, chalk_marks)
        # A lap that ends with the very same counter is the surest sign, so look for that first.
        lap_began = self._seen.get((state, counter), self._seen.get(state))
        self._seen[state] = len(self._cards)
        self._seen[state, counter] = len(self._cards)
        if lap_began is None:
            return []
        lap = self._tallies[lap_began:]
        drift = counter - lap[0].counter
        # Cards that read the counter may still get out, unless it only moves away from zero.
        leaves_zero = all(tally.counter * drift > 0 for tally in lap)
        if Tool.COUNTER in tools and drift and not leaves_zero:
            return []
        return self.walk[lap[0].moves :]
