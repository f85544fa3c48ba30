"""Make a simulated run. The command line, `mazebot.run` and the bench all do it here.

First, `RunRequest.of` checks what the user has asked for. Then `make_run` drives the robot, and
saves its map. Without a window, with a window, or for a GIF, the run itself is the same.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import Recording
from mazebot.bags.run_note import RunOptions, write_note
from mazebot.briefing import map_files
from mazebot.briefing.run_options import PATIENCE, SECOND_RUN_ALGORITHM
from mazebot.core.errors import tell
from mazebot.runs.simulated_run import FinishedRun, SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from mazebot.system.text_files import FilePath
from mazebot.system.worker import WorkerError, supervised


@dataclass(frozen=True)
class RunRequest:
    """A run that is ready to be made: its world, its algorithm, and what to save of it."""

    world: World
    algorithm: Algorithm
    recording: Recording | None = None
    map_file: FilePath | None = None
    patience: float | None = None  # s for one step of a user's code; None: it is never stopped

    @classmethod
    def of(
        cls,
        settings: RunSettings,
        recording: Recording | None = None,
        map_file: FilePath | None = None,
        patience: float | None = None,
    ) -> "RunRequest":
        """Build the world, and refuse bad input now, before the run has taken any time."""
        if patience is not None:
            patience = PATIENCE.parse("patience", str(patience))
        world = settings.build()
        if map_file:
            map_files.require_map_name(map_file, settings.maze, settings.from_map)
        algorithm = robot_algorithm_named(settings.algorithm_name)
        return cls(world, algorithm, recording, map_file, patience)

    def noting(self, options: RunOptions) -> "RunRequest":
        """Return the same request, whose bag will hold the options that repeat the run."""
        if self.recording is None:
            return self
        note = write_note(options, self.recording.folder)
        return replace(self, recording=self.recording._replace(note=note))

    def second_run(self, first: FinishedRun) -> "RunRequest":
        """Return the request for a second run in the same world, on the map of the first."""
        algorithm = robot_algorithm_named(SECOND_RUN_ALGORITHM)
        return RunRequest(self.world.with_map(first.map), algorithm)

    def start(self) -> SimulatedRun:
        """Put the robot down, and begin the recording."""
        return SimulatedRun(self.world, self.algorithm, start_recording(self.recording, tell))


def headless(request: RunRequest) -> FinishedRun:
    """Drive to the end with no window. With a patience, a user's code runs in a worker."""
    if request.patience is None or not request.algorithm.is_users:
        return _in_this_process(request)
    try:
        return supervised(_in_this_process, request, patience=request.patience)
    except WorkerError as error:
        return FinishedRun.lost(error.verdict)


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


def _in_this_process(request: RunRequest) -> FinishedRun:
    return request.start().finish()
