"""Judge a robot that the player drives, by the cells that it passes through."""

from typing import Any

from mazebot.algorithms.on_grid import solve
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.lessons.attempt import LessonAttempt
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.runner import move_between

_CLEARLY_NEARER = 0.7  # so that wavering in a doorway is no move


class DrivenAttempt(LessonAttempt):
    """An attempt whose moves come from the robot's position. It counts its own turns.

    A slip is taken back by driving back to the cell where it was made.
    """

    def __init__(self, layout: Layout, algorithm: str) -> None:
        super().__init__(layout.maze, algorithm)
        self._maze: Maze = layout.maze
        self.centres = {cell: layout.centre_of(cell) for cell in self._maze.cells()}
        self.driven = [self._maze.start]
        self.is_judged = True  # not once the solver drives

    def drive_to(self, position: complex) -> None:
        here = self.driven[-1]
        nearest = min(self.centres, key=lambda cell: abs(self.centres[cell] - position))
        to_nearest, to_here = (abs(self.centres[cell] - position) for cell in (nearest, here))
        if to_nearest < _CLEARLY_NEARER * to_here and not self.lesson.is_over:
            route: list[Any] = solve(self._maze, "wave", start=here, goal=nearest).route
            for cell in route[1:] if len(route) <= 3 else ():  # a longer one is through a wall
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
        if has_forgotten := lesson.due is Work.CHALK:
            self.act(move)  # a reminder or a slip, but a robot cannot be held back for it
            self.take_back()
            lesson.do(Act(Work.CHALK))
            lesson.chores_done -= 1
        self.act(move)
        self.is_reminded = has_forgotten
        while lesson.due is Work.COUNT:
            lesson.do(next(iter(lesson.allowed())))
