"""`mazebot` as a process on a real X server, with keys and clicks from outside."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import ImageGrab

import mazebot
from mazebot.play.campaign.chapters import chapters
from mazebot.play.campaign.shelf import FRIENDS
from mazebot.play.saves import Saves
from mazebot.view.ui import theme
from mazebot.view.ui.looks import LOOKS

pytestmark = pytest.mark.slow


class Desktop:
    """A virtual X display, on which `mazebot` is started, sent input and looked at."""

    def __init__(self, display):
        self.display = display
        self.games = []
        self._environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def start(self, *arguments):
        command = [sys.executable, "-m", "mazebot", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        game = subprocess.Popen(command, env=self._environment, start_new_session=True, **pipes)
        self.games.append(game)
        self.wait_for(lambda: self.count(theme.BAR) > 1000)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--pid", game.pid).split()[
            0
        ]
        self.xdotool("windowfocus", "--sync", self.window)
        return game

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self._environment, text=True, timeout=30)

    def where(self, colour):
        pixels = np.asarray(ImageGrab.grab(xdisplay=self.display))
        is_alike = abs(pixels - np.array(colour, np.int16)) < 4
        return np.argwhere(is_alike[..., 0] & is_alike[..., 1] & is_alike[..., 2])

    def count(self, colour):
        return len(self.where(colour))

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)


@pytest.fixture
def desktop():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not both installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        desktop = Desktop(f":{server.stdout.readline().strip()}")
        yield desktop
        for game in desktop.games:
            game.kill()
            game.communicate()
        server.terminate()


def test_the_game_opens_on_a_robot_and_a_puzzle_is_solved_in_a_resized_window(desktop, data_folder):
    game = desktop.start()
    desktop.wait_for(lambda: desktop.count(theme.TRAIL) > 60)
    desktop.xdotool("windowsize", "--sync", desktop.window, 800, 600)
    desktop.wait_for(lambda: 0 < np.ptp(desktop.where(theme.BAR)[:, 1].tolist() or [0]) == 799)
    desktop.xdotool("key", "Return", "Right", "Return")
    desktop.wait_for(lambda: desktop.count(LOOKS["hedges"].background) > 100_000)
    yellow = desktop.where(theme.ACCENT)  # the goals, and right of them the first card's outline
    y, x = yellow[yellow[:, 1] > yellow[:, 1].max() - 200].mean(axis=0).astype(int)
    desktop.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x, y - 60, "mouseup", 1)
    desktop.xdotool("key", "Down", "Return", "Return", "space")
    desktop.wait_for(lambda: desktop.count(theme.GOOD) > 5000)
    desktop.wait_for(lambda: json.loads((data_folder / "progress.json").read_text())["stars"])
    desktop.xdotool("key", "Escape", "Escape", "Escape")
    output, errors = game.communicate(timeout=30)  # returns once no process holds the pipes
    assert (game.returncode, output, "Traceback" in errors) == (0, "", False)
    stars = json.loads((data_folder / "progress.json").read_text())["stars"]
    assert stars == {"hedges/build": 3}


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_the_editor_saves_its_drawing_when_the_game_is_told_to_end(desktop, data_folder, ending):
    game = desktop.start()
    desktop.xdotool("key", "Up", "Up", "Return", "Return", "Right", "space", "F2")
    desktop.wait_for(lambda: "muted" in "".join(map(Path.read_text, data_folder.glob("*.json"))))
    os.killpg(game.pid, ending)
    os.killpg(game.pid, ending)  # a closing terminal sends it twice
    _, errors = game.communicate(timeout=30)
    assert "Traceback" not in errors
    (saved,) = (data_folder / "mazes").iterdir()
    assert mazebot.load(saved).vertical[:, 1:-1].sum() == 1


def test_a_code_is_copied_in_one_game_and_pasted_in_another(desktop, data_folder):
    first = chapters()[0].puzzle.slot
    first.store(Saves(pytest.fail), first.model)
    desktop.start()
    desktop.xdotool("key", "Down", "Return", "c", "p")
    desktop.wait_for(lambda: desktop.count(theme.TRAIL) > 500)  # the notice that it is copied
    desktop.start()
    desktop.xdotool("key", "Down", "Return", "v", "ctrl+v", "Return")
    desktop.wait_for(lambda: FRIENDS.load(Saves(pytest.fail)) == first.model)


@pytest.mark.parametrize(
    "ending",
    ["SIGKILL", *(pytest.param(one, marks=pytest.mark.thorough) for one in ("Escape", "Ctrl-C"))],
)
def test_however_a_watched_run_is_ended_its_simulator_ends_too(desktop, ending):
    game = desktop.start("run", "--json")
    desktop.wait_for(lambda: desktop.count(theme.LIDAR) > 500)
    assert psutil.Process(game.pid).children()
    if ending == "Escape":
        desktop.xdotool("key", "Escape")
    elif ending == "Ctrl-C":
        os.killpg(game.pid, signal.SIGINT)
    else:
        game.kill()
    output, errors = game.communicate(timeout=30)
    assert "Traceback" not in errors
    assert ending != "Escape" or json.loads(output)["outcome"] == "gave_up"
