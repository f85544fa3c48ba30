"""One attempt at a lesson: its slips, its hints, and the stars that they leave."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.lessons.along_walls import WallLesson
from mazebot.play.campaign.lessons.by_junctions import ChalkLesson, MouseLesson, StringLesson
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Outlook, Work
from mazebot.play.campaign.lessons.on_the_map import DijkstraLesson, FillLesson, WaveLesson
from mazebot.play.runner import Fog, Runner

FOR_TWO_STARS = 3  # the most slips and hints together

_LOST = "From here it gets lost, as the orange line shows."


class Slip(NamedTuple):
    """The cell of an act that broke the rule, and the reason."""

    cell: Any
    why: str
    missed: tuple[Any, Move] | None = None  # the cell and the move that would have been right
    astray: Sequence[Any] = ()  # where the rule leads from there, if it now fails


def stars_after(faults: int) -> int:
    """Return the stars for finishing with so many slips and hints."""
    if faults == 0:
        return 3
    return 2 if faults <= FOR_TWO_STARS else 1


def _lesson_class(algorithm: Algorithm) -> type[Lesson]:
    """Return the kind of lesson that teaches the algorithm."""
    if algorithm.follows_walls:
        return WallLesson
    if algorithm.fills_dead_ends:
        return FillLesson
    if algorithm.needs_map:
        return DijkstraLesson if algorithm.counts_costs else WaveLesson
    if Tool.CHALK in algorithm.tools:
        return ChalkLesson
    if Tool.STRING in algorithm.tools:
        return StringLesson
    return MouseLesson


class LessonAttempt:
    """One attempt at a lesson. A move against the rule is a slip, but it is made all the same.

    A step straight back takes the move back, and is no further slip.
    """

    def __init__(self, maze: Maze, algorithm: Algorithm, fog: Fog = Fog.NONE) -> None:
        self.runner = Runner(maze, algorithm.tools, fog, algorithm.hand)
        self.lesson = _lesson_class(algorithm)(self.runner, algorithm)
        self.slips: list[Slip] = []
        self.slip: Slip | None = None  # if the last act was one
        self.hint: tuple[Act, str] | None = None
        self.hints = 0
        self._outlook = self._look_ahead()  # from the start, or from the last slip
        # For each wrong move since the last right one:
        self._before_slips: list[tuple[Runner, Outlook | None]] = []

    @property
    def arrow(self) -> tuple[Any, Move] | None:
        """The cell and the move that a hint shows, or that the rule asked for before a slip."""
        if self.hint and self.hint[0].work is Work.MOVE:
            return self.runner.cell, self.hint[0].what
        return self.slip.missed if self.slip else None

    @property
    def faults(self) -> int:
        return len(self.slips) + self.hints

    def act(self, act: Act) -> bool:
        """Judge an act, and return whether it was carried out. A wrong pick is not."""
        lesson = self.lesson
        is_barred = act.work is Work.MOVE and act.what not in self.runner.ways().values()
        if lesson.is_over or is_barred or act.work is not lesson.due:
            return False
        allowed = lesson.allowed()
        if act in allowed or not allowed:  # after slips, the rule may have nothing to say
            self.slip = None
            self._before_slips.clear()
            lesson.do(act)
        elif self._before_slips and moved(self.runner.cell, act.what) == self.runner.came_from:
            self.slip = None
            double, self._outlook = self._before_slips.pop()
            self.runner.go_back_to(double)
            self.hint = next(iter(lesson.allowed().items()))  # the slip has paid for it
            return True
        elif act.work is Work.MOVE:
            self._stray(act)
        else:
            if not (self.slip and self.slip.cell == act.what):
                self._note(Slip(act.what, lesson.why_not(act)))
            return False
        self.hint = None
        return True

    def ask_for_hint(self) -> None:
        """Show one act that the rule allows. Asking again about the same one is free."""
        allowed = self.lesson.allowed()
        self.slip = None
        if allowed and not (self.hint or self.lesson.is_over):
            self.hint = next(iter(allowed.items()))
            self.hints += 1

    def do_a_chore(self) -> bool:
        """Do the next act for a player who has shown that they can. Return whether it did."""
        lesson = self.lesson
        if lesson.is_over or not lesson.is_shown:
            return False
        lesson.do(next(iter(lesson.allowed())))
        return True

    def _stray(self, move: Act) -> None:
        """Make a wrong move, and find out what comes of it."""
        lesson = self.lesson
        why = lesson.why_not(move)
        missed = self.runner.cell, next(iter(lesson.allowed())).what
        self._before_slips.append((self.runner.double(), self._outlook))
        lesson.do(move)
        before = self._outlook
        after = self._look_ahead()
        self._outlook = after
        astray: Sequence[Any] = ()
        if after and after.moves is None:
            why = f"{why} {_LOST}"
            astray = after.walk
        elif before and after and before.moves and after.moves and not lesson.algorithm.uses_chance:
            why = f"{why} {_price_of(after.moves - before.moves)}"
        self._note(Slip(self.runner.cell, f"{why} You can step back.", missed, astray))

    def _look_ahead(self) -> Outlook | None:
        """With a map, the numbers on the floor already show what a wrong move costs."""
        return None if self.lesson.algorithm.needs_map else self.lesson.outlook()

    def _note(self, slip: Slip) -> None:
        self.slip = slip
        self.slips.append(slip)


def _price_of(moves: int) -> str:
    if moves > 0:
        return f"Your way is {moves} moves longer."
    if moves < 0:
        return f"Your way is {-moves} moves shorter, but only by luck."
    return "This time it cost nothing."
