"""`mazebot solve` and `mazebot watch` with a user's code."""

import json

import pytest
from PIL import Image

from mazebot.cli.main import main
from tests.helpers import EXAMPLES

pytestmark = pytest.mark.usefixtures("classroom")

PRINTS_AT_LOAD = "print('loaded')\n"


@pytest.mark.parametrize(
    ("example", "image"),
    [
        ("least_walked.py", None),
        ("least_walked.py", "route.png"),
        ("cheapest_first.py", "route.png"),
        ("cheapest_first.py", "route.gif"),
    ],
)
def test_a_file_runs_once_and_prints_outside_the_json(user_file, capfd, example, image):
    file = user_file(PRINTS_AT_LOAD + (EXAMPLES / example).read_text())
    picture = ["--image", image] if image else []
    assert main(["solve", "small.txt", "--algorithm", file, "--json", *picture]) == 0
    out, err = capfd.readouterr()
    result = json.loads(out)
    assert (result["outcome"], result["cause"], result["length"]) == ("solved", "outside", 8)
    assert err == "loaded\n"
    if image:
        with Image.open(image) as saved:
            assert saved.width > 100


@pytest.mark.parametrize("picture", [[], ["--image=route.png"]])
def test_a_log_that_a_file_never_closes_is_written(classroom, user_file, picture):
    user_file("log = open('log.txt', 'w')\ndef choose(p, ways): log.write('x'); return ways[0]")
    assert main(["solve", "small.txt", "--algorithm=mine.py", *picture]) == 0
    assert (classroom / "log.txt").read_text() == "xxxxxxxx"


@pytest.mark.parametrize(
    "words",
    ["solve small.txt", pytest.param("watch small.txt --image a.gif", marks=pytest.mark.slow)],
)
def test_a_hang_is_reported_with_its_line(user_file, capsys, words):
    user_file("import time\ndef choose(place, ways):\n    while True: time.sleep(0.01)")
    assert main([*words.split(), "--algorithm=mine.py", "--patience=0.5"]) == 1
    assert "fault: it hung: no step in 0.5 s, in mine.py, line 3" in capsys.readouterr().out


def test_a_picture_does_not_change_a_planners_route(capsys):
    for seed in range(6):
        words = [
            "solve",
            f"backtracker-8x8-100-{seed}",
            "--algorithm=dijkstra",
            "--diagonal",
            "--json",
        ]
        main(words)
        main([*words, "--image=route.png"])
        without, with_picture = capsys.readouterr().out.splitlines()
        assert without == with_picture


def test_bad_input_that_only_the_worker_finds_is_still_bad_input(classroom, capsys):
    assert main(["solve", "island", "--mouse", "no-such-mouse", "--image", "route.png"]) == 2
    assert "cannot run no-such-mouse" in capsys.readouterr().err
    assert not (classroom / "route.png").exists()
