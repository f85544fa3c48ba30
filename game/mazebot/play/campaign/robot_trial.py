"""The end of a chapter: the player's program drives the simulated robot."""

from dataclasses import dataclass

from mazebot.maze.cells.grid import Maze
from mazebot.play.workshop.card_chooser import algorithm_of
from mazebot.play.workshop.cards import CardProgram
from mazebot.play.workshop.program_slot import ProgramSlot
from mazebot.runs.make_run import RunRequest
from mazebot.sim.run_settings import RunSettings


@dataclass(frozen=True)
class RobotTrial:
    """A maze that this chapter's program gets the robot through, and no earlier chapter's does."""

    name: str
    title: str
    brief: str
    lesson: str
    maze: Maze
    seed: int  # of the crooked walls, and of the robot's errors
    slot: ProgramSlot
    clock: float | None = None  # s; a trial against the clock ends with a speed run

    def request(self, program: CardProgram) -> RunRequest:
        return drive_by_cards(self.maze, program, self.seed, self.clock)


def drive_by_cards(
    maze: Maze, program: CardProgram, seed: int = 0, clock: float | None = None
) -> RunRequest:
    """Return the run in which the cards lead the robot through a crooked copy of the maze."""
    settings = RunSettings(maze, seed=seed, shape="crooked", entrance=False, max_time=clock)
    return RunRequest(settings.build(), algorithm_of(program))
