"""Judge a robot that the player drives, by the cells that it passes through."""

from itertools import pairwise

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.lessons.attempt import LessonAttempt
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.runner import move_between

_CLEARLY_NEARER = 0.7  # of the distance to the last cell, so wavering in a doorway is no move
_MOST_MOVES_AT_ONCE = 2  # as when it cuts a corner


class DrivenAttempt(LessonAttempt):
    """An attempt whose moves come from the robot's position."""

    def __init__(self, layout: Layout, algorithm: Algorithm) -> None:
        super().__init__(layout.maze, algorithm)
        self.centres = {cell: layout.centre_of(cell) for cell in layout.maze.cells()}

    def drive_to(self, position: complex) -> None:
        """Note where the robot is, in metres, and judge any move to another cell."""
        here = self.runner.cell
        nearest = min(self.centres, key=lambda cell: abs(self.centres[cell] - position))
        to_nearest = abs(self.centres[nearest] - position)
        to_here = abs(self.centres[here] - position)
        if to_nearest >= _CLEARLY_NEARER * to_here or self.lesson.is_over:
            return
        route = solve(self.runner.maze, WAVE, start=here, goal=nearest).route
        if len(route) - 1 <= _MOST_MOVES_AT_ONCE:  # otherwise the nearest cell is behind a wall
            for cell, following in pairwise(route):
                self.act(Act(Work.MOVE, move_between(cell, following)))
