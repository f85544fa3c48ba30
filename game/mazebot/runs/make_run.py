"""Make a simulated run. The command line, `mazebot.run` and the bench all do it here.

First, `RunRequest.of` checks what the user has asked for. Then `make_run` drives the robot, and
saves its map. Without a window, with a window, or for a GIF, the run itself is the same.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mazebot.bags.opening import start_recording
from mazebot.bags.recording import Recording
from mazebot.briefing import map_files
from mazebot.briefing.run_options import PATIENCE
from mazebot.core.errors import tell
from mazebot.runs.simulated_run import FinishedRun, SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from mazebot.system.text_files import FilePath


@dataclass(frozen=True)
class RunRequest:
    """A run that is ready to be made: its world, its algorithm, and what to save of it."""

    world: World
    algorithm: str
    recording: Recording | None = None
    map_file: FilePath | None = None
    patience: float = PATIENCE.default  # s that a user's code may take for one answer

    @classmethod
    def of(
        cls,
        settings: RunSettings,
        recording: Recording | None = None,
        map_file: FilePath | None = None,
        patience: float | None = None,
    ) -> "RunRequest":
        """Build the world, and refuse bad input now, before the run has taken any time."""
        seconds = (
            PATIENCE.default if patience is None else PATIENCE.parse("patience", str(patience))
        )
        world = settings.build()
        if map_file:
            map_files.require_map_name(map_file, settings.maze, settings.from_map)
        return cls(world, settings.algorithm_name, recording, map_file, seconds)

    def start(self) -> SimulatedRun:
        """Put the robot down, and begin the recording."""
        return SimulatedRun(self.world, self.algorithm, start_recording(self.recording, tell))


def headless(request: RunRequest, heartbeat: Callable[[], object] | None = None) -> FinishedRun:
    """Drive to the end with no window. `heartbeat` is called after every tick."""
    simulated = request.start()
    simulated.finish(heartbeat)
    return simulated.stop()


def make_run(
    request: RunRequest, drive: Callable[[RunRequest], FinishedRun] = headless
) -> FinishedRun:
    """Make the run, save its map if that was asked for, and return its result.

    `drive` takes the run from its start to its end. The view has one for a window, and for a GIF.
    """
    request.world.require_readable()
    result = drive(request)
    if request.map_file:
        map_files.save_map(result.map, request.map_file, tell)
    return result
