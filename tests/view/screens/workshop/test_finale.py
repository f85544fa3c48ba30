"""Pledge and Trémaux, built from cards in the window and saved, drive a robot."""

import json
import subprocess
import sys

import pytest

import mazebot
from tests.play.workshop.test_workshop import PLEDGE, TREMAUX

pytestmark = pytest.mark.slow
each_program = pytest.mark.parametrize("program", [PLEDGE, TREMAUX], ids=["pledge", "tremaux"])


def built_and_saved(player, program):
    player.open_stop("workshop/robot")
    player.build(program)
    player.press("s")
    (path,) = (player.app.saves.folder / "programs").iterdir()
    return str(path)


@each_program
@pytest.mark.parametrize("first", range(500, 520, 5))
def test_it_gets_the_simulated_robot_out_of_crooked_mazes(player, program, first):
    path = built_and_saved(player, program)
    for seed in range(first, first + 5):
        result = mazebot.run(None, path, shape="crooked", seed=seed)
        assert (result.outcome, result.contacts) == ("solved", 0), seed


@each_program
def test_it_gets_out_in_gazebo(player, gazebo, program):
    command = ["run", "--backend", "gazebo", "--headless", "--shape", "crooked", "--seed", "504"]
    command += ["--json", "--algorithm", built_and_saved(player, program)]
    result = json.loads(subprocess.check_output([sys.executable, "-m", "mazebot", *command]))
    assert (result["outcome"], result["contacts"]) == ("solved", 0)
