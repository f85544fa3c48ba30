"""The processor time that the game takes for a frame, in each of its kinds of scene.

It needs a display, such as that of `xvfb-run --server-args="-screen 0 1920x1080x24"`.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from measuring import Targets, parser_for, seconds_of

import mazebot
from mazebot.algorithms.a_star import A_STAR
from mazebot.algorithms.dijkstra import DIJKSTRA
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.play.campaign.chapters import chapters, stops
from mazebot.play.free_play.game import Rules
from mazebot.play.runner import Fog
from mazebot.runs.make_run import RunRequest
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import App, Caption, Screen
from mazebot.view.screens.campaign.journey import Journey
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.free_play.challenge import Challenge
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.screens.menus.home import Home
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.window import Window, has_display, start_display

SIZE = (1280, 720)  # pixels
RATE = 60  # frames a second
MOST_FRAME = 16.0  # ms, at the 99th percentile

_ARROWS = {
    (0, -1): pygame.K_UP,
    (1, 0): pygame.K_RIGHT,
    (0, 1): pygame.K_DOWN,
    (-1, 0): pygame.K_LEFT,
}

Opener = Callable[[App], Screen]
Keys = dict[int, int]  # a frame's number, and the key that is pressed before it


class Scene(NamedTuple):
    """One screen to be timed, with the keys that are pressed on it."""

    name: str
    open: Opener
    keys: Keys


def free_play_scenes(frames: int) -> Iterator[Scene]:
    maze = mazebot.generate(200, 200, seed=1, braid=0.2)
    # Zoomed in for the second third, and at top speed for the last half.
    zoom = {frames // 3: pygame.K_z, 2 * frames // 3: pygame.K_z}
    faster = {frames // 2 + number: pygame.K_PLUS for number in range(3)}

    def watch(*algorithms: Algorithm) -> Opener:
        return lambda app: Watch(app, [(maze, algorithm) for algorithm in algorithms])

    def drive(side: int, shape: str) -> Opener:
        request = RunRequest.of(RunSettings(mazebot.generate(side, side, seed=2), shape=shape))
        world = request.world
        algorithm = request.algorithm
        return lambda app: Drive(app, SimulationSource(world, algorithm, 2, in_real_time=True))

    moves = np.diff(mazebot.solve(maze, "wave").route, axis=0)[: frames // 6].tolist()
    steps = {6 * number + 1: _ARROWS[tuple(move)] for number, move in enumerate(moves)}
    race = Rules(maze, TREMAUX, Fog.LIFTS, rival=TREMAUX)
    yield Scene("200x200, a race", lambda app: WalkScreen(app, race, Caption("Race")), steps | zoom)
    yield Scene("200x200, Trémaux", watch(TREMAUX), zoom | faster)
    yield Scene("200x200, Dijkstra", watch(DIJKSTRA), zoom | faster)
    yield Scene("200x200, Trémaux beside A*", watch(TREMAUX, A_STAR), zoom | faster)
    yield Scene("The menu", Home, {})
    yield Scene("A robot, 8x8 curved", drive(8, "curved"), zoom)
    yield Scene("A robot, 16x16, up to 16x speed", drive(16, "crooked"), zoom | faster)


def campaign_scenes(frames: int) -> Iterator[Scene]:
    def at(name: str) -> Opener:
        def opened(app: App) -> Screen:
            for chapter in chapters():
                chapter.puzzle.slot.store(app.saves, chapter.puzzle.slot.model)
            journey = Journey(app)
            app.open(journey)
            journey.play([stop.name for stop in stops()].index(name))
            return app.screens.pop()

        return opened

    def typed(*keys: int, every: int = 10) -> Keys:
        return {every * (number + 1): key for number, key in enumerate(keys)}

    enter = pygame.K_RETURN
    space = pygame.K_SPACE
    hint = pygame.K_h
    wandering = [hint, *_ARROWS.values()] * 17
    drawing = [pygame.K_RIGHT, space, pygame.K_UP, pygame.K_UP, space, hint, pygame.K_RIGHT] * 12
    run_again = dict.fromkeys(range(100, frames, 150), space)
    yield Scene("The journey", Journey, typed(*[pygame.K_RIGHT] * 27, every=20))
    yield Scene("A level on foot", at("g-trap"), typed(enter, *wandering))
    yield Scene("A level with a map", at("marsh"), typed(enter, *wandering))
    yield Scene("A level in the robot", at("robot"), typed(enter, hint, pygame.K_g))
    yield Scene("A trap", at("crypt/break"), typed(*drawing))
    yield Scene("A challenge", Challenge, typed(*drawing))
    yield Scene("The wall of mazes", at("crypt/build"), typed(hint, space) | run_again)
    yield Scene("The wall, and a failure", at("spirals/build"), typed(enter, enter, space))
    yield Scene("The cards drive", at("spirals/drive"), typed(enter))


def timed(frame: Callable[[int, float], object], frames: int) -> list[float]:
    """Call `frame` at the game's frame rate, and return the processor time of each in ms."""
    clock = pygame.time.Clock()
    times = []
    for number in range(frames):
        since_last = clock.tick(RATE) / 1000
        times.append(1000 * seconds_of(partial(frame, number, since_last)))
    return times


def times_of(scene: Scene, frames: int) -> list[float]:
    app = App()
    app.open(scene.open(app))
    window = Window(app, SIZE)

    def frame(number: int, seconds: float) -> None:
        if number in scene.keys:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=scene.keys[number]))
            pygame.event.post(pygame.event.Event(pygame.KEYUP, key=scene.keys[number]))
        window.frame(seconds)

    try:
        return timed(frame, frames)
    finally:
        window.close()


def times_of_empty_window(frames: int) -> list[float]:
    """Return the times that Pygame alone takes to clear the window and show it."""
    start_display()
    surface = pygame.display.set_mode(SIZE, pygame.RESIZABLE)

    def frame(_number: int, _seconds: float) -> None:
        pygame.event.pump()
        surface.fill("black")
        pygame.display.flip()

    times = timed(frame, frames)
    pygame.quit()
    return times


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--frames", type=int, default=900, help=f"of each scene, {RATE} a second")
    frames = parser.parse_args().frames
    if not has_display():
        parser.error("there is no display; start it with xvfb-run")
    empty = np.percentile(times_of_empty_window(frames), 99)
    print(f"An empty frame: {empty:.1f} ms at the 99th percentile")
    targets = Targets()
    with tempfile.TemporaryDirectory() as data_folder:
        os.environ["MAZEBOT_DATA"] = data_folder
        for scene in [*campaign_scenes(frames), *free_play_scenes(frames)]:
            median, high, worst = np.percentile(times_of(scene, frames), [50, 99, 100])
            print(
                f"{scene.name}: median {median:.1f} ms, 99th percentile {high:.1f} ms "
                f"({high / empty:.1f} empty frames), worst {worst:.0f} ms",
                flush=True,
            )
            targets.check(high < MOST_FRAME, f"{scene.name} under {MOST_FRAME:g} ms")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
