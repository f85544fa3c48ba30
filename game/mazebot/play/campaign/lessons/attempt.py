"""One attempt at a lesson: its slips, its hints, and the stars that they leave."""

from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.maze.cells.tower import Grid
from mazebot.play.campaign.lessons.along_walls import WallLesson
from mazebot.play.campaign.lessons.by_junctions import ChalkLesson, MouseLesson, StringLesson
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.campaign.lessons.on_the_map import DijkstraLesson, FillLesson, WaveLesson
from mazebot.play.runner import Fog, Runner

_FOR_TWO_STARS = 3  # the most slips and hints together


class Slip(NamedTuple):
    """An act that broke the rule, the cell where it shows, and the reason."""

    act: Act
    cell: Any
    why: str


def stars_after(faults: int) -> int:
    """Return the stars for finishing with so many slips and hints."""
    if faults == 0:
        return 3
    return 2 if faults <= _FOR_TWO_STARS else 1


def _lesson_class(algorithm: Algorithm) -> type[Lesson]:
    """Return the kind of lesson that teaches the algorithm. It depends on the player's chores."""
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
    """One attempt at a lesson. A slip is an act against the rule, and can be taken back."""

    def __init__(self, maze: Grid, algorithm: Algorithm, fog: Fog = Fog.NONE) -> None:
        self.runner = Runner(maze, algorithm.tools, fog, algorithm.hand)
        self.lesson = _lesson_class(algorithm)(self.runner, algorithm)
        self.slips: list[Slip] = []
        self.slip: Slip | None = None  # the one that is on the screen
        self.hint: tuple[Act, str] | None = None
        self.hints = 0
        self.is_reminded = False  # of a chore, just now
        self._may_forget = True

    @property
    def faults(self) -> int:
        return len(self.slips) + self.hints

    @property
    def strayed_to(self) -> Any:
        """The cell that a wrong move has led to, until it is taken back."""
        return self.slip.cell if self.slip and self.slip.act.work is Work.MOVE else None

    def act(self, act: Act) -> bool:
        """Judge an act, and return whether it was carried out.

        Walking into a wall is no slip, and nor is the first chore that is forgotten.
        """
        lesson = self.lesson
        runner = self.runner
        if self.strayed_to is not None:
            if act.work is Work.MOVE and moved(self.strayed_to, act.what) == runner.cell:
                self.take_back()
            return False
        if act.work is Work.MOVE:
            is_possible = act.what in runner.ways().values()
        else:
            is_possible = act.work is lesson.due
        if lesson.is_over or not is_possible:
            return False
        if act in lesson.allowed():
            lesson.do(act)
            self.slip = None
            self.hint = None
            self.is_reminded = False
            self.catch_up()
            return True
        if act.work is not lesson.due and self._may_forget:
            self.is_reminded = True
            self._may_forget = False
        elif not (self.slip and self.slip.act == act):
            self._note_slip(act)
        return False

    def take_back(self) -> None:
        self.slip = None

    def ask_for_hint(self) -> None:
        """Show one act that the rule allows. Asking again about the same one is free."""
        self.take_back()
        if not (self.hint or self.lesson.is_over):
            self.hint = next(iter(self.lesson.allowed().items()))
            self.hints += 1

    def do_a_chore(self) -> bool:
        """Do the next act for a player who has shown that they can. Return whether it did."""
        lesson = self.lesson
        if lesson.is_over or not lesson.is_shown:
            return False
        lesson.do(next(iter(lesson.allowed())))
        return True

    def catch_up(self) -> None:
        """Count and chalk at once, so that a quick player never has to wait."""
        while self.lesson.due in (Work.COUNT, Work.CHALK) and self.do_a_chore():
            pass

    def _note_slip(self, act: Act) -> None:
        lesson = self.lesson
        here = self.runner.cell
        why = lesson.why_not(act) if act.work is lesson.due else f"Not yet. {lesson.prompt}"
        if act.work is Work.MOVE:
            cell = moved(here, act.what)
        elif act.work is Work.PICK:
            cell = act.what
        else:
            cell = here
        self.slip = Slip(act, cell, why)
        self.slips.append(self.slip)
