"""One attempt at a lesson: its slips, its hints, and the stars that they leave."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.lessons.along_walls import WallLesson
from mazebot.play.campaign.lessons.by_junctions import ChalkLesson, MouseLesson, StringLesson
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.campaign.lessons.on_the_map import DijkstraLesson, FillLesson, WaveLesson
from mazebot.play.runner import Fog, Runner

FOR_TWO_STARS = 3  # the most slips and hints together

_LOST = "From here the rule gets lost: see the orange line."


class Slip(NamedTuple):
    """The cell of an act that broke the rule, and the reason."""

    cell: Any
    why: str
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
    """One attempt at a lesson. A move against the rule is a slip, but it is made all the same."""

    def __init__(self, maze: Maze, algorithm: Algorithm, fog: Fog = Fog.NONE) -> None:
        self.runner = Runner(maze, algorithm.tools, fog, algorithm.hand)
        self.lesson = _lesson_class(algorithm)(self.runner, algorithm)
        self.slips: list[Slip] = []
        self.slip: Slip | None = None  # if the last act was one
        self.hint: tuple[Act, str] | None = None
        self.hints = 0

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
            lesson.do(act)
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
        if lesson.algorithm.needs_map:  # the numbers on the floor show what it costs
            lesson.do(move)
            self._note(Slip(self.runner.cell, why))
            return
        before = lesson.outlook()
        lesson.do(move)
        after = lesson.outlook()
        if not after.arrives:
            self._note(Slip(self.runner.cell, f"{why} {_LOST}", after.walk))
        elif before.arrives and not lesson.algorithm.uses_chance:
            more = len(after.walk) + 1 - len(before.walk)
            self._note(Slip(self.runner.cell, f"{why} {_price_of(more)}"))
        else:
            self._note(Slip(self.runner.cell, why))

    def _note(self, slip: Slip) -> None:
        self.slip = slip
        self.slips.append(slip)


def _price_of(moves: int) -> str:
    if moves > 0:
        return f"Your way out is now {moves} moves longer."
    if moves < 0:
        return f"By luck you saved {-moves} moves, but a robot cannot count on luck."
    return "This time it cost nothing."
