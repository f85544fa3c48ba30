"""Run a program of cards in one maze, a card at a time, and keep a record of its steps."""

from typing import Any

from mazebot.algorithms.engine.grid_walk import name_of, open_moves_from, towards, ways_of
from mazebot.algorithms.engine.state import Solution, State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.play.debugger.record import RecordedStep, StepRecord
from mazebot.play.runner import move_of
from mazebot.play.workshop.card_chooser import CardChooser, algorithm_of
from mazebot.play.workshop.cards import CardProgram, RuleCard

ARRIVED = Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, "it got there")
TOO_SLOW = Verdict(Outcome.GAVE_UP, Cause.OUT_OF_MOVES, "it has used up all its moves")

_CLOCKWISE = list(Heading)
_NO_CHANCE = SeededRandom(0)  # no card draws from it


class CardRun(StepRecord):
    """One run of a program. With a `clock`, it may make only so many moves."""

    def __init__(self, maze: Maze, program: CardProgram, clock: int | None = None) -> None:
        super().__init__(maze, algorithm_of(program))
        self.program = program
        self.clock = clock
        self.walk: list[Any] = [maze.start]
        self.heading = maze.start_heading
        self.verdict: Verdict | None = None
        self.used: set[RuleCard | None] = set()
        self._cards: list[RuleCard | None] = []  # as they were played
        self._first_side = _CLOCKWISE.index(self.heading)
        self._ends = maze.ends()
        self._moves_from = open_moves_from(maze)
        self._chooser = CardChooser(program, _NO_CHANCE, State())
        self._goals = maze.goals if self._chooser.is_told_goal else ()
        self._arrive()

    @property
    def moves(self) -> int:
        return len(self.walk) - 1

    @property
    def has_arrived(self) -> bool:
        return self.verdict is ARRIVED

    @property
    def has_failed(self) -> bool:
        return self.verdict is not None and not self.has_arrived

    def card_at(self, progress: int) -> RuleCard | None:
        """Return the card that led to this progress. At the start, or if none fits, it is None."""
        return self._cards[progress - 1] if 0 < progress <= len(self._cards) else None

    def heading_at(self, step: int) -> Heading:
        """Return the way that it faced after the step of that number."""
        return self._heading_with(self.steps[step].counter or 0)

    def finish(self) -> "CardRun":
        while not self.verdict:
            self.step()
        return self

    def step(self) -> None:
        card, way, verdict = self._chooser.play_a_card()
        counter = self._chooser.state.counter or 0
        self.heading = self._heading_with(counter)
        if way:
            self.walk.append(way.to)
            self._arrive()
        if self.walk[-1] in self._ends:
            verdict = ARRIVED
        elif self.moves == self.clock:
            verdict = verdict or TOO_SLOW
        self.verdict = verdict
        self._cards.append(card)
        self.used.add(card)
        heading = name_of(move_of(self.heading))
        step = RecordedStep("", self.walk[-1], (), heading, counter, solution=self._solution())
        self.steps.append(step)

    def _heading_with(self, counter: int) -> Heading:
        return _CLOCKWISE[(self._first_side + counter) % 4]

    def _solution(self) -> Solution | None:
        if self.verdict is None:
            return None
        solution = Solution(self.verdict, self.walk, [])
        if self._chooser.lap:
            solution.loop = self.walk[-self._chooser.lap - 1 :]
        return solution

    def _arrive(self) -> None:
        cell = self.walk[-1]
        ways = ways_of(cell, self._moves_from(cell), move_of(self.heading))
        self._chooser.arrive(cell)
        self._chooser.look_round(towards(self._goals, cell, ways))
