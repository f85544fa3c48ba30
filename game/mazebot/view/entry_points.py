"""The functions that the command line calls to open a window or to save a GIF.

A function that opens a window returns once the window has been closed.
"""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from mazebot.algorithms.engine.state import Solution
from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.robot.status import Phase, Status
from mazebot.runs.make_run import RunRequest
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.world import World
from mazebot.system.heartbeat import DEFAULT_PATIENCE
from mazebot.system.text_files import FilePath
from mazebot.view.gif import save_gif
from mazebot.view.screen import App
from mazebot.view.screens.debugger.watch import Contender, Watch
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.screens.robot.review import Review
from mazebot.view.sources.bag_playback import BagPlayback
from mazebot.view.sources.finished_run import FinishedRunSource
from mazebot.view.sources.scene import Scene
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.window import Window

_GIF_SPEED = 4  # times real time, unless the run is long


def grid(contenders: Sequence[Contender], seed: int, patience: float = DEFAULT_PATIENCE) -> None:
    app = App()
    app.open(Watch(app, contenders, seed, patience))
    Window(app).run()


def drive_in_window(
    request: RunRequest, speed: float, on_result: Callable[[FinishedRun], object]
) -> FinishedRun:
    """Show a run. `on_result` is called when the run ends, though the window stays open."""
    app = App()
    simulation = SimulationSource(
        request.world,
        request.algorithm,
        speed,
        in_real_time=True,
        on_result=on_result,
        recording=request.recording,
        patience=request.patience,
    )
    app.open(Drive(app, simulation))
    Window(app).run()
    assert simulation.result
    return simulation.result


def replay(
    source: BagSource, make_replay: Callable[[], Replay], speed: float, patience: float
) -> BagPlayback:
    app = App()
    review = review_of(app, source, make_replay, speed, patience)
    app.open(review)
    Window(app).run()
    if review.playback.error:
        raise review.playback.error
    return review.playback


def review_of(
    app: App,
    source: BagSource,
    make_replay: Callable[[], Replay],
    speed: float,
    patience: float = DEFAULT_PATIENCE,
) -> Review:
    """Return the screen that replays a bag.

    It opens the bag once first, so most problems with it are found before there is a window.
    """
    with closing(Replay(source, lambda _: None)) as first_look:
        briefing = first_look.briefing
        duration = first_look.bag.duration
    scene = Scene(briefing.robot, briefing.algorithm, speed=speed)
    scene.status = Status(Phase.WAITING, "for the first scan")
    playback = BagPlayback(
        make_replay, scene, duration, in_real_time=app.in_real_time, patience=patience
    )
    return Review(app, playback)


def save_grid_gif(
    contenders: Sequence[Contender], path: FilePath, **options: Any
) -> list[Solution]:
    watch = Watch(App(in_real_time=False), contenders, **options)
    watch.has_controls = False
    with closing(watch):
        save_gif(watch, lambda: watch.is_over, path)
    return [playback.solution for playback in watch.playbacks if playback.solution]


def save_finished_run_gif(world: World, run: FinishedRun, algorithm: str, path: FilePath) -> None:
    screen = Overhead(App(in_real_time=False), FinishedRunSource(world, run, algorithm))
    save_gif(screen, lambda: screen.is_over, path, _GIF_SPEED)


def drive_for_gif(request: RunRequest, path: FilePath) -> FinishedRun:
    simulation = SimulationSource(
        request.world,
        request.algorithm,
        None,
        in_real_time=False,
        recording=request.recording,
        patience=request.patience,
    )
    screen = Drive(App(in_real_time=False), simulation)
    with closing(simulation):
        save_gif(screen, lambda: simulation.result, path, _GIF_SPEED)
    assert simulation.result
    return simulation.result
