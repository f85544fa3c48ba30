"""The manual's exercises, marked by its own commands."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from mazebot.grading.cases import CASES
from mazebot.grading.starter_files import text_of
from mazebot.maze import files
from tests.helpers import EXAMPLES, HANDED_IN

MANUAL = (Path(__file__).parents[2] / "docs/course.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"^mazebot bench (.* -o marks_\d)$", MANUAL, re.M)


def test_each_case_has_a_maze_and_is_in_the_manual():
    assert CASES.keys() == files.CASES.keys() == set(re.findall(r"`(case-[a-z-]+)`", MANUAL))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "kind", "answer"),
    [(0, "choose", "right_hand.py"), (1, "choose", "tremaux.py"), (2, "plan", "a_star.py")],
)
def test_a_model_answer_gets_full_marks_and_the_starter_does_not(
    bench, user_file, number, kind, answer
):
    user_file(text_of(kind), "handed_in/starter.py")
    shutil.copy(HANDED_IN / answer, "handed_in/model.py")
    rows = bench(*shlex.split(COMMANDS[number]))
    assert {row["algorithm"] for row in rows if not row["success"]} == {"handed_in/starter.py"}


@pytest.mark.slow
def test_the_example_controller_gets_full_marks_in_gazebo(gazebo, bench, user_file):
    user_file((EXAMPLES / "wall_follower.py").read_text(), "handed_in/model.py")
    rows = bench(*shlex.split(COMMANDS[3]))
    assert [row["success"] for row in rows] == [True, True], rows
