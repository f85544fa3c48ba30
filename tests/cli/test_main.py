"""A command starts quickly, because it loads only what it needs."""

import json
import subprocess
import sys

import pytest

from mazebot.cli.main import COMMANDS, main

LIST_MODULES = """
import atexit, json, sys
from mazebot.cli.main import main

atexit.register(lambda: print(json.dumps(list(sys.modules))))
sys.exit(main())
"""
SLOW_TO_LOAD = {
    "PIL",
    "jinja2",
    "pygame",
    "rclpy",
    "rosbags",
    "scipy",
    "skimage",
    "yaml",
    "mazebot.grading",
    "mazebot.maze.pictures",
    "mazebot.pilot",
    "mazebot.sim",
    "mazebot.view",
}


def modules_loaded_by(*words):
    output = subprocess.check_output([sys.executable, "-c", LIST_MODULES, *words], text=True)
    return set(json.loads(output.splitlines()[-1]))


def commands_among(modules):
    return {name for name in COMMANDS if f"mazebot.cli.{name}" in modules}


def test_the_help_loads_no_command_and_not_even_numpy():
    modules = modules_loaded_by("--help")
    assert not commands_among(modules)
    assert not modules & (SLOW_TO_LOAD | {"numpy", "mazebot.maze", "mazebot.algorithms"})


@pytest.mark.parametrize("command", ["solve plain", "generate"])
def test_a_maze_in_text_needs_only_its_own_command_and_numpy(command):
    words = command.split()
    modules = modules_loaded_by(*words)
    assert commands_among(modules) == {words[0]}
    assert not modules & SLOW_TO_LOAD


def test_a_robots_pilot_and_its_maps_load_no_image_library():
    code = "import sys, mazebot.pilot.pilot, mazebot.maze.arena; print('skimage' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help_of_its_own(name, capsys):
    for words in (["--help"], [name, "--help"]):
        with pytest.raises(SystemExit) as stopped:
            main(words)
        assert stopped.value.code == 0
        assert COMMANDS[name] in " ".join(capsys.readouterr().out.split())


def test_a_file_may_have_the_name_of_another_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["generate", "-o", "play"]) == 0
    assert main(["solve", "play"]) == 0
