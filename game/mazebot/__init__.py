"""A TurtleBot gets out of a maze that it has never seen.

The names in `__all__` are the public interface. Every submodule may change between releases.
"""

from typing import TYPE_CHECKING, Any

from mazebot.errors import BadInputError
from mazebot.maze.files import load
from mazebot.maze.generators import generate
from mazebot.solvers.catalogue import robot_algorithm_named
from mazebot.solvers.on_grid import solve, steps

if TYPE_CHECKING:
    from mazebot.sim.referee import RunResult

__version__ = "0.3.0"
__all__ = ["BadInputError", "generate", "load", "run", "solve", "steps"]


def run(maze: Any = None, algorithm: str | None = None, **options: Any) -> "RunResult":
    """Drive a simulated robot through a maze, headless. The options are those of `mazebot run`."""
    # Imported here, since a program that solves on the grid has no use for the pilot.
    from mazebot.sim.settings import Settings
    from mazebot.sim.trial import Trial

    settings = Settings(maze, algorithm, **options)
    return Trial(settings.build(), robot_algorithm_named(settings.algorithm_name)).finish()
