"""The processor time that the game takes for a frame, and for its first. It needs a display.

xvfb-run --server-args="-screen 0 1920x1080x24" python benchmarks/frames.py

The scenes that release 0.3.0 also has are timed in both, in turn.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from earlier import RELEASED, REPOSITORY, source_at

import mazebot
from mazebot.play.campaign.chapters import stops
from mazebot.play.free_play.game import Rules
from mazebot.play.runner import Fog
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import App, Caption, Screen
from mazebot.view.screens.campaign.journey import Journey
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.screens.menus.home import Home
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.window import Window, has_display, start_display

SIZE, FRAMES, RATE = (1280, 720), 900, 60
MOST_FRAME, MOST_START = 16.0, 1.5  # ms at the 99th percentile, and s
OF_THE_RELEASE, ROUNDS = 1.1, 3  # of its median frame

_ARROWS = {
    (0, -1): pygame.K_UP,
    (1, 0): pygame.K_RIGHT,
    (0, 1): pygame.K_DOWN,
    (-1, 0): pygame.K_LEFT,
}
# Runs the real command, but prints the time of its first frame and then quits.
_FIRST_FRAME = """
import sys, time
from mazebot.cli.main import main
import mazebot.view  # which sets Pygame up
import pygame
flip = pygame.display.flip
def first_flip():
    flip()
    print(time.process_time(), flush=True)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
pygame.display.flip = first_flip
main(sys.argv[1:])
"""
# Times one scene by the `frames.py` of the folder that it is run in.
_ONE_SCENE = """
import frames, statistics, sys
frames.FRAMES = 300
print(statistics.median(frames.frames_of([*frames.scenarios()][int(sys.argv[1])])))
"""


class Scenario(NamedTuple):
    """One screen to be timed, with the keys that are pressed on it."""

    name: str
    screen: Callable[[App], Screen]
    keys: dict[int, int]  # a frame's number, and the key that is pressed before it


def scenarios() -> Iterator[Scenario]:
    maze = mazebot.generate(200, 200, seed=1, braid=0.2)
    # Zoomed in for the second third, and at top speed for the last half.
    zoom = {FRAMES // 3: pygame.K_z, 2 * FRAMES // 3: pygame.K_z}
    faster = {FRAMES // 2 + n: pygame.K_PLUS for n in range(3)}

    def watch(*algorithms: str) -> Callable[[App], Screen]:
        return lambda app: Watch(app, [(maze, algorithm) for algorithm in algorithms])

    def drive(settings: RunSettings) -> Callable[[App], Screen]:
        world, algorithm = settings.build(), settings.algorithm_name
        return lambda app: Drive(app, SimulationSource(world, algorithm, 2, in_real_time=True))

    moves = np.diff(mazebot.solve(maze, "wave").route, axis=0)[: FRAMES // 6].tolist()
    steps = {6 * n + 1: _ARROWS[across, down] for n, (across, down) in enumerate(moves)}
    race = Rules(maze, "tremaux", Fog.LIFTS, rival="tremaux")
    yield Scenario(
        "200x200, a race", lambda app: WalkScreen(app, race, Caption("Race")), steps | zoom
    )
    yield Scenario("200x200, Trémaux", watch("tremaux"), zoom | faster)
    yield Scenario("200x200, Dijkstra", watch("dijkstra"), zoom | faster)
    yield Scenario("200x200, Trémaux beside A*", watch("tremaux", "a-star"), zoom | faster)
    yield Scenario("The menu", Home, {})
    yield Scenario(
        "A robot, 8x8 curved",
        drive(RunSettings(mazebot.generate(8, 8, seed=2), shape="curved")),
        zoom,
    )
    large = RunSettings(mazebot.generate(16, 16, seed=2), shape="crooked")
    yield Scenario("A robot, 16x16, up to 16x speed", drive(large), zoom | faster)


def campaign_scenarios() -> Iterator[Scenario]:
    def at(name: str) -> Callable[[App], Screen]:
        def opened(app: App) -> Screen:
            app.open(journey := Journey(app))
            journey.play([stop.name for stop in stops()].index(name))
            return app.screens.pop()

        return opened

    def typed(*keys: int, every: int = 10) -> dict[int, int]:
        return {every * (number + 1): key for number, key in enumerate(keys)}

    enter, down, space, hint = pygame.K_RETURN, pygame.K_DOWN, pygame.K_SPACE, pygame.K_h
    right_hand = down, enter, pygame.K_UP, enter, down, down, down, enter
    wandering = [hint, pygame.K_BACKSPACE, *_ARROWS.values()] * 14
    yield Scenario("The journey", Journey, typed(*[pygame.K_RIGHT] * 29, every=20))
    yield Scenario("A level on foot", at("g-trap"), typed(enter, *wandering))
    yield Scenario("A level with a map", at("marsh"), typed(enter, *wandering))
    yield Scenario("A level in the robot", at("robot"), typed(enter, hint, pygame.K_g))
    yield Scenario("A trap", at("trap/island"), typed(pygame.K_UP, space, *wandering[:40], enter))
    again = dict.fromkeys(range(100, FRAMES, 150), space)
    yield Scenario(
        "The wall of mazes",
        at("workshop/tremaux"),
        typed(down, enter, down, enter, pygame.K_UP, pygame.K_UP, enter) | again,
    )
    yield Scenario("The wall, and a failure", at("workshop/pledge"), typed(*right_hand, space))
    yield Scenario("The cards drive", at("workshop/robot"), typed(*right_hand, pygame.K_d))


def timed(frame: Callable[[int, float], object]) -> list[float]:
    """Call `frame` at the game's frame rate, and return the processor time of each in ms."""
    clock, times = pygame.time.Clock(), []
    for number in range(FRAMES):
        seconds, began = clock.tick(RATE) / 1000, time.process_time()
        frame(number, seconds)
        times.append(1000 * (time.process_time() - began))
    return times


def frames_of(scenario: Scenario) -> list[float]:
    app = App()
    app.open(scenario.screen(app))
    window = Window(app, SIZE)

    def frame(number: int, seconds: float) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP) if number in scenario.keys else ():
            pygame.event.post(pygame.event.Event(kind, key=scenario.keys[number]))
        window.frame(seconds)

    try:
        return timed(frame)
    finally:
        window.close()


def empty_frames() -> list[float]:
    """Return the baseline: the times that Pygame alone takes to clear the window and show it."""
    start_display()
    surface = pygame.display.set_mode(SIZE, pygame.RESIZABLE)

    def frame(_number: int, _seconds: float) -> None:
        pygame.event.pump()
        surface.fill("black")
        pygame.display.flip()

    times = timed(frame)
    pygame.quit()
    return times


def first_frame(*arguments: str) -> float:
    """Return the processor seconds that `mazebot` takes until its first frame.

    Python's bytecode cache is on, as it is in an installed copy.
    """
    command = [sys.executable, "-c", _FIRST_FRAME, *arguments]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""})
    return float(output.split()[0])


def median_frame(number: int, source: Path) -> float:
    output = subprocess.check_output(
        [sys.executable, "-c", _ONE_SCENE, str(number)],
        cwd=source / "benchmarks",
        env=os.environ | {"PYTHONPATH": str(source / "game")},
    )
    return float(output.split()[-1])


def is_as_fast_as_the_release() -> bool:
    ratios = []
    with source_at(RELEASED) as released:
        for number, scenario in enumerate(scenarios()):
            pairs = [
                median_frame(number, REPOSITORY) / median_frame(number, released)
                for _ in range(ROUNDS)
            ]
            ratios.append(statistics.median(pairs))
            print(f"{scenario.name}: {ratios[-1]:.2f} of the median at {RELEASED}")
    return max(ratios) <= OF_THE_RELEASE


def main() -> int:
    if not has_display():
        sys.exit(__doc__)
    empty, is_met = float(np.percentile(empty_frames(), 99)), True
    print(f"An empty frame: {empty:.1f} ms at the 99th percentile")
    for scenario in [*campaign_scenarios(), *scenarios()]:
        median, high, worst = np.percentile(frames_of(scenario), [50, 99, 100])
        is_met &= bool(high < MOST_FRAME)
        print(
            f"{scenario.name}: median {median:.1f} ms, 99th percentile {high:.1f} ms "
            f"({high / empty:.1f} empty frames), worst {worst:.0f} ms"
        )
    is_met &= is_as_fast_as_the_release()
    first_frame()  # this first start fills the caches
    for arguments in ((), ("play", "backtracker-200x200-20-1"), ("run",)):
        starts = [first_frame(*arguments) for _ in range(7)]
        is_met &= max(starts) < MOST_START
        command, usual = " ".join(["mazebot", *arguments]), statistics.median(starts)
        print(f"{command}: first frame in {usual:.2f} s, worst {max(starts):.2f} s")
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MAZEBOT_DATA"]:
        sys.exit(main())
