"""Pledge and Trémaux, built from cards and saved as Python, drive a robot."""

import json
import random
import subprocess
import sys

import pytest

import mazebot
from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.play.workshop.export import python_of
from mazebot.play.workshop.puzzles import puzzles
from mazebot.view.screens.workshop.cards_drive import CardsDrive
from tests.play.workshop.test_workshop import PLEDGE, TREMAUX


def test_cards_drive_as_a_users_algorithm_which_gets_no_help(open_window, user_file):
    source = python_of(PLEDGE)
    finale = open_window(lambda app: CardsDrive(app, puzzles()[-1], source)).screen
    assert finale._solver.is_users
    assert robot_algorithm_named(str(user_file(source))).is_users


@pytest.mark.slow
def test_the_finale_drives_the_robot_and_saves_the_program_once(player, data_folder):
    random.seed(1)
    player.open_stop("workshop/robot")
    workshop = player.screen
    player.build(TREMAUX)
    player.press("space")
    player.wait_for(lambda: workshop.wall.is_over, 0.25)
    player.press("return", "=")
    player.wait_for(lambda: player.screen.card, 1)
    assert "Your program did it" in player.text
    player.press("return", "return", "s")
    (saved,) = (data_folder / "programs").iterdir()
    assert saved.read_text(encoding="utf-8") == python_of(TREMAUX)
    assert f"mazebot bench --algorithm {saved.name}" in player.text
    saved.write_text("# changed")
    player.press("return", "s")
    assert saved.read_text() == "# changed"
    assert "my_cards_2.py" in player.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("program", "seed"),
    [
        pytest.param(PLEDGE, 500, id="pledge"),
        pytest.param(PLEDGE, 501, id="pledge-again", marks=pytest.mark.thorough),
        pytest.param(TREMAUX, 502, id="tremaux", marks=pytest.mark.thorough),
    ],
)
def test_it_gets_the_simulated_robot_out_of_a_crooked_maze(user_file, program, seed):
    result = mazebot.run(None, user_file(python_of(program)), shape="crooked", seed=seed)
    assert (result.outcome, result.contacts) == ("solved", 0)


@pytest.mark.thorough
def test_it_gets_out_in_gazebo(user_file, gazebo):
    command = ["run", "--backend", "gazebo", "--headless", "--shape", "crooked", "--seed", "504"]
    command += ["--json", "--algorithm", user_file(python_of(PLEDGE))]
    result = json.loads(subprocess.check_output([sys.executable, "-m", "mazebot", *command]))
    assert (result["outcome"], result["contacts"]) == ("solved", 0)
