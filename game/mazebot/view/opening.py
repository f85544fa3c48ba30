"""The ways in from the command line. A window's function returns once it has been closed."""

from collections.abc import Callable, Sequence
from typing import Any

from mazebot.sim.referee import RunResult
from mazebot.sim.world import World
from mazebot.solvers.state import Solution
from mazebot.text_files import FilePath
from mazebot.view.film import film
from mazebot.view.screen import App
from mazebot.view.screens.drive import Drive
from mazebot.view.screens.home import Home
from mazebot.view.screens.watch import Entry, Watch
from mazebot.view.simulation import SimulatedShow
from mazebot.view.window import Window

_FILMED_SPEED = 4  # times real time, unless the run is long


def game(maze: str | None) -> None:
    app = App()
    app.open(home := Home(app))
    if maze:
        home.takes_file(maze)
    Window(app).run()


def grid(entries: Sequence[Entry], seed: int) -> None:
    app = App()
    app.open(Watch(app, entries, seed))
    Window(app).run()


def robot(
    world: World, algorithm: str, speed: float, on_result: Callable[[RunResult], object]
) -> RunResult:
    app = App()
    show = SimulatedShow(world, algorithm, speed, in_real_time=True, on_result=on_result)
    app.open(Drive(app, show))
    Window(app).run()
    assert show.result
    return show.result


def film_grid(entries: Sequence[Entry], path: FilePath, **options: Any) -> list[Solution]:
    watch = Watch(App(in_real_time=False), entries, **options)
    film(watch, lambda: watch.is_over, path)
    return [playback.solution for playback in watch.playbacks if playback.solution]


def film_robot(world: World, algorithm: str, path: FilePath) -> RunResult:
    show = SimulatedShow(world, algorithm, None, in_real_time=False)
    film(Drive(App(in_real_time=False), show), lambda: show.result, path, _FILMED_SPEED)
    assert show.result
    return show.result
