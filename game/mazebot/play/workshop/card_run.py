"""Run a program of cards in one maze, a card at a time."""

from collections import Counter
from enum import Enum
from typing import Any, NamedTuple

from mazebot.algorithms.engine.walking import moved, open_moves_from, ways_of
from mazebot.algorithms.user.user_chooser import UserWay
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.play.algorithms import Tool
from mazebot.play.runner import move_of
from mazebot.play.workshop.cards import CardProgram, RuleCard, tools_in
from mazebot.play.workshop.senses import Senses

_CLOCKWISE = list(Heading)


class Ending(Enum):
    """How a run ended, as the player is told."""

    OUT = "It got there."
    STUCK = "No card fits here."
    SPINS = "It turns on the spot for ever."
    LOOPS = "It goes round this loop for ever."


class CardStep(NamedTuple):
    """The card that has just been played, and the state after it."""

    card: RuleCard | None  # None at the start
    moves: int
    counter: int


class CardRun:
    """One run of a program. It always ends: a loop is proved by a state that comes again."""

    def __init__(self, maze: Maze, program: CardProgram) -> None:
        self.maze = maze
        self.program = program
        self.walk = [maze.start]
        self.steps = [CardStep(None, 0, 0)]
        self.ending: Ending | None = None
        self.loop: list[Cell] = []
        self._ends = maze.ends()
        self._moves_from = open_moves_from(maze)
        self._reads_chalk = Tool.CHALK in tools_in(program)
        self._me = Senses()
        self._times = Counter[object]()
        self._marks = 0  # up to two for each passage, as no card tells more apart
        self._seen: dict[object, int] = {}  # the step at which it was last in each state
        self._arrive(move_of(maze.start_heading))

    @property
    def moves(self) -> int:
        return len(self.walk) - 1

    def heading_at(self, step: CardStep) -> Heading:
        return _CLOCKWISE[(_CLOCKWISE.index(self.maze.start_heading) + step.counter) % 4]

    def finish(self) -> "CardRun":
        while not self.ending:
            self.step()
        return self

    def step(self) -> None:
        me = self._me
        card = next((card for card in self.program if card.play(me)), None)
        if card is None:
            self.ending = Ending.STUCK
            return
        if me.taken:
            here = self.walk[-1]
            (there, move) = self._leads_to[me.taken]
            self._times[passage := frozenset((here, there))] += 1
            self._marks += self._times[passage] <= 2
            self.walk.append(there)
            self._arrive(move)
        self.steps.append(CardStep(card, self.moves, me.counter))
        if self.walk[-1] in self._ends:
            self.ending = Ending.OUT
        else:
            self._look_for_loop()

    def _arrive(self, facing: Move) -> None:
        cell = self.walk[-1]
        came_from = self.walk[-2:-1]
        moves = {moved(cell, move): move for move in self._moves_from(cell)}
        self._leads_to: dict[UserWay, tuple[Any, Move]] = {
            UserWay(way.turn, None, self._times[way.passage], way.to in came_from): (
                way.to,
                moves[way.to],
            )
            for way in sorted(ways_of(cell, moves, facing), key=lambda way: way.turn)
        }
        self._me.arrive(cell, list(self._leads_to))

    def _look_for_loop(self) -> None:
        """A lap repeats for ever unless it is on its way to a counter of zero, or passed one."""
        now = self.steps[-1]
        state = tuple(self.walk[-2:]), now.counter % 4, self._marks * self._reads_chalk
        first = self._seen.get((state, now.counter), self._seen.get(state))
        self._seen[state] = self._seen[state, now.counter] = len(self.steps) - 1
        if first is None:
            return
        lap = self.steps[first:]
        drift = now.counter - lap[0].counter
        reads_counter = Tool.COUNTER in tools_in(self.program)
        if not (drift and reads_counter) or all(step.counter * drift > 0 for step in lap):
            self.loop = self.walk[lap[0].moves :]
            self.ending = Ending.LOOPS if self.loop[1:] else Ending.SPINS
