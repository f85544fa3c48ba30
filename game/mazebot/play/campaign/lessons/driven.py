"""Judge a robot that the player drives, by the cells that it passes through."""

from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.lessons.attempt import LessonAttempt
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.runner import move_between

_CLEARLY_NEARER = 0.7  # of the distance to the last cell, so wavering in a doorway is no move
_MOST_MOVES_AT_ONCE = 2  # as when it cuts a corner


class DrivenAttempt(LessonAttempt):
    """An attempt whose moves come from the robot's position. It counts its own turns.

    A slip is taken back by driving back to the cell where it was made.
    """

    def __init__(self, layout: Layout, algorithm: Algorithm) -> None:
        super().__init__(layout.maze, algorithm)
        self._maze: Maze = layout.maze
        self.centres = {cell: layout.centre_of(cell) for cell in self._maze.cells()}
        self.driven = [self._maze.start]
        self.is_judged = True  # not once the solver drives

    def drive_to(self, position: complex) -> None:
        """Note where the robot is, in metres, and judge any move to another cell."""
        here = self.driven[-1]
        nearest = min(self.centres, key=lambda cell: abs(self.centres[cell] - position))
        to_nearest = abs(self.centres[nearest] - position)
        to_here = abs(self.centres[here] - position)
        if to_nearest >= _CLEARLY_NEARER * to_here or self.lesson.is_over:
            return
        entered: list[Any] = solve(self._maze, WAVE, start=here, goal=nearest).route[1:]
        if len(entered) <= _MOST_MOVES_AT_ONCE:  # otherwise the nearest cell is behind a wall
            for cell in entered:
                self._enter(cell)

    def chalk(self) -> bool:
        return self.act(Act(Work.CHALK))

    def ask_for_hint(self) -> None:
        if not self.slip:
            super().ask_for_hint()

    def _enter(self, cell: Cell) -> None:
        self.driven.append(cell)
        if cell == self.runner.cell:
            self.take_back()
        elif self.is_judged and not self.slip:
            self._judge(Act(Work.MOVE, move_between(self.runner.cell, cell)))

    def _judge(self, move: Act) -> None:
        lesson = self.lesson
        has_forgotten = lesson.due is Work.CHALK
        if has_forgotten:
            self.act(move)  # a reminder or a slip, but a robot cannot be held back for it
            self.take_back()
            lesson.do(Act(Work.CHALK))
            lesson.chores_done -= 1  # the player did not do that one
        self.act(move)
        self.is_reminded = has_forgotten
        while lesson.due is Work.COUNT:
            lesson.do(next(iter(lesson.allowed())))
