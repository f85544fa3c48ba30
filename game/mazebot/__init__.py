"""A TurtleBot gets out of a maze that it has never seen.

The names in `__all__` are the public interface. Every submodule may change between releases.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from mazebot.errors import BadInputError
from mazebot.maze.files import load
from mazebot.maze.generators import generate
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, algorithm_named
from mazebot.solvers.on_grid import solve

if TYPE_CHECKING:
    from mazebot.maze.grid import Maze
    from mazebot.sim.referee import RunResult

__version__ = "0.1.0"
__all__ = ["BadInputError", "generate", "load", "run", "solve"]


def run(
    maze: Maze | str | os.PathLike[str] | None = None,
    algorithm: str = DEFAULT_ALGORITHM,
    **options: Any,
) -> RunResult:
    """Drive a simulated robot through a maze, headless. The options are those of `mazebot run`."""
    # Imported here, since SciPy takes longer to load than a grid maze takes to solve.
    from mazebot.sim.settings import Settings
    from mazebot.sim.trial import Trial

    world = Settings(maze, algorithm, **options).build()
    return Trial(world, algorithm_named(algorithm)).finish()
