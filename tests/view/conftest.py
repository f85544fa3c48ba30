import random

import pytest

from mazebot.algorithms.registry import ALGORITHMS
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from tests.helpers import SMALL, SMALL_TEXT
from tests.view.player import Player


@pytest.fixture
def open_window():
    random.seed(0)  # for the game's own mazes
    players = []

    def opened(*arguments, **options):
        players.append(Player(*arguments, **options))
        return players[-1]

    yield opened
    for player in players:
        player.window.close()


@pytest.fixture
def player(open_window):
    return open_window()


@pytest.fixture
def drive(open_window):
    def opened(algorithm="tremaux", size=(800, 600)):
        world = RunSettings(SMALL).build()
        results = []
        source = SimulationSource(
            world, ALGORITHMS[algorithm], 4, in_real_time=False, on_result=results.append
        )
        player = open_window(lambda app: Drive(app, source), size)
        player.scene = source.scene
        player.run = source._link._worker.run
        player.results = results
        return player

    return opened


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "a maze \N{GRINNING FACE}.txt"
    path.write_text(SMALL_TEXT)
    return path


@pytest.fixture
def watch(open_window):
    def opened(maze, *algorithms):
        return open_window(lambda app: Watch(app, [(maze, algorithm) for algorithm in algorithms]))

    return opened
