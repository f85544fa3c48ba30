"""`mazebot` as a process on a real X server, with keys and clicks from outside."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from PIL import ImageGrab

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
        self.window = self.xdotool("search", "--onlyvisible", "--pid", game.pid).split()[0]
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
    desktop.wait_for(lambda: desktop.count(LOOKS["hedges"].floor) > 50_000)
    y, x = desktop.where(theme.ACCENT).mean(axis=0).astype(int)
    desktop.xdotool("mousemove", x, y + 52, "click", 1)  # the card below the chosen one
    desktop.xdotool("key", "space")
    desktop.wait_for(lambda: desktop.count(theme.GOOD) > 5000)
    desktop.wait_for(lambda: json.loads((data_folder / "progress.json").read_text())["stars"])
    desktop.xdotool("key", "Escape", "Escape", "Escape")
    output, errors = game.communicate(timeout=30)  # returns once no process holds the pipes
    assert (game.returncode, output, "Traceback" in errors) == (0, "", False)
    stars = json.loads((data_folder / "progress.json").read_text())["stars"]
    assert stars == {"workshop/first-step": 3}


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
