"""A TurtleBot gets out of a maze that it has never seen.

The names in `__all__` are the public interface. Every submodule may change between releases.
What a name needs is imported when it is first used, so that `import mazebot` takes no time.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mazebot.version import __version__ as __version__

_MODULE_OF = {
    "BadInputError": "mazebot.core.errors",
    "colour": "mazebot.algorithms.user.painting",
    "generate": "mazebot.maze.generate.generators",
    "label": "mazebot.algorithms.user.painting",
    "load": "mazebot.maze.files",
    "solve": "mazebot.algorithms.on_grid",
    "steps": "mazebot.algorithms.on_grid",
}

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

if TYPE_CHECKING:
    from mazebot.algorithms.on_grid import solve, steps
    from mazebot.algorithms.user.painting import colour, label
    from mazebot.bags.replay_result import ReplayResult
    from mazebot.core.errors import BadInputError
    from mazebot.maze.files import load
    from mazebot.maze.generate.generators import generate
    from mazebot.runs.simulated_run import FinishedRun
    from mazebot.system.text_files import FilePath
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'mazebot' has no attribute {name!r}")
        value = getattr(import_module(_MODULE_OF[name]), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


def run(
    maze: Any = None,
    algorithm: str | None = None,
    *,
    record: "FilePath | None" = None,
    storage: str | None = None,
    save_map: "FilePath | None" = None,
    patience: float | None = None,
    **options: Any,
) -> "FinishedRun":
    """Drive a simulated robot through a maze, headless. The options are those of `mazebot run`.

    With a `patience` in seconds, a user's file runs in a process of its own, and ends as a fault
    if it hangs. Without one it runs in this process, where a debugger can stop in it.
    """
    from mazebot.bags.recording import recording_to
    from mazebot.bags.run_note import RunOptions
    from mazebot.robot.mission import ENTRANCE
    from mazebot.runs.make_run import RunRequest, make_run
    from mazebot.sim.run_settings import RunSettings

    if options.get("entrance") is not None:  # or "no" would count as true
        options["entrance"] = ENTRANCE.parse("entrance", str(options["entrance"]))
    settings = RunSettings(maze, algorithm, **options)
    request = RunRequest.of(settings, recording_to(record, storage), save_map, patience)
    given = RunOptions.of({"maze": maze, "algorithm": algorithm, **options})
    return make_run(request.noting(given))


def replay(bag: "FilePath", algorithm: str | None = None, **options: Any) -> "ReplayResult":
    """Run the pilot over a rosbag, headless. The options are the fields of `BagSource`."""
    from mazebot.bags.replay import Replay
    from mazebot.bags.source import BagSource

    return Replay(BagSource(bag, algorithm, **options)).finish()


def assert_replays(
    bag: "FilePath",
    algorithm: str | None = None,
    *,
    tolerance: float | None = None,
    expect: str | None = None,
    **options: Any,
) -> None:
    """Raise `AssertionError` unless the pilot still gives the bag's commands and outcome.

    With `expect="safe"` the pilot may drive differently. It must then only keep track of where it
    is, and give safe commands.
    """
    __tracebackhide__ = True  # pytest then reports the caller's line
    from mazebot.bags.replay import Replay
    from mazebot.bags.source import ACROSS_MACHINES, EXPECT, BagSource

    checking = Replay(
        BagSource(bag, algorithm, **options),
        expect=EXPECT.read({"expect": expect or ""}),
        tolerance=ACROSS_MACHINES if tolerance is None else tolerance,
    )
    if divergence := checking.finish().divergence:
        raise AssertionError(f"{bag} {divergence}\n{checking.advice}".strip())
