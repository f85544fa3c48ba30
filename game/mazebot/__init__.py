"""A TurtleBot gets out of a maze that it has never seen.

The names in `__all__` are the public interface. Every submodule may change between releases.
"""

import warnings
from typing import TYPE_CHECKING, Any

from mazebot.algorithms.on_grid import solve, steps
from mazebot.algorithms.user.painting import colour, label
from mazebot.core.errors import BadInputError
from mazebot.core.errors import tell as _tell
from mazebot.maze.files import load
from mazebot.maze.generate.generators import generate
from mazebot.system.text_files import FilePath
from mazebot.version import __version__ as __version__

if TYPE_CHECKING:
    from mazebot.bags.replay import ReplayResult
    from mazebot.sim.referee import RunResult

__all__ = [
    "BadInputError",
    "assert_replays",
    "colour",
    "generate",
    "label",
    "load",
    "replay",
    "run",
    "solve",
    "steps",
]


def run(
    maze: Any = None,
    algorithm: str | None = None,
    *,
    record: FilePath | None = None,
    storage: str | None = None,
    save_map: FilePath | None = None,
    **options: Any,
) -> "RunResult":
    """Drive a simulated robot through a maze, headless. The options are those of `mazebot run`."""
    # Imported here, because a program that only solves on the grid does not need the pilot.
    from mazebot.bags.opening import start_recording
    from mazebot.bags.recording import recording_to
    from mazebot.briefing import map_files
    from mazebot.runs.simulated_run import SimulatedRun
    from mazebot.sim.run_settings import RunSettings

    settings = RunSettings(maze, algorithm, **options)
    world = settings.build()
    recording = recording_to(record, storage, repr(settings))
    world.require_readable()
    if save_map:
        map_files.require_map_name(save_map, maze, settings.from_map)
    trial = SimulatedRun(world, settings.algorithm_name, start_recording(recording, _tell))
    result = trial.finish()
    if save_map:
        made = map_files.RunMap(trial.map, world.mission.finish, result.outcome == "solved")
        map_files.save_map(made, save_map, _tell)
    return result


def replay(bag: FilePath, algorithm: str | None = None, **options: Any) -> "ReplayResult":
    """Run the pilot over a rosbag, headless. The options are the fields of `BagSource`."""
    from mazebot.bags.replay import Replay
    from mazebot.bags.source import BagSource

    return Replay(BagSource(bag, algorithm, **options), _tell).finish()


def assert_replays(
    bag: FilePath,
    algorithm: str | None = None,
    *,
    tolerance: float | None = None,
    expect: str | None = None,
    **options: Any,
) -> None:
    """Raise `AssertionError` unless the pilot still gives the bag's commands and outcome.

    On a bag from another release it warns, and expects only that the pilot keeps its place and
    gives safe commands. `expect` is "same" or "safe", to ask for one of these checks on any bag.
    """
    __tracebackhide__ = True  # pytest then reports the caller's line
    from mazebot.bags.replay import ACROSS_MACHINES, Replay
    from mazebot.bags.source import BagSource

    allowed = ACROSS_MACHINES if tolerance is None else tolerance
    source = BagSource(bag, algorithm, **options)
    checking = Replay(source, _tell, check=True, expect=expect, tolerance=allowed)
    if checking.is_lenient:
        warnings.warn(checking.leniency, stacklevel=2)
    if divergence := checking.finish().divergence:
        raise AssertionError("; ".join(filter(None, (f"{bag} {divergence}", checking.hint))))
