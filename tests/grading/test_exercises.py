"""The exercises, graded by their own files."""

import re
import shutil
from pathlib import Path

import pytest

from mazebot.grading.cases import CASES
from mazebot.grading.starter_files import text_of
from tests.helpers import EXAMPLES, HANDED_IN

PAGES = (Path(__file__).parents[2] / "docs").rglob("*.md")
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def words_of_exercise(number):
    (file,) = (EXAMPLES / "exercises").glob(f"{number}_*.yaml")
    return [file, "--algorithm=handed_in"]


def test_the_manual_names_each_case():
    assert CASES.keys() == set(re.findall(r"`(case-[a-z-]+)`", MANUAL))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("number", "kind", "answer"),
    [(1, "choose", "right_hand.py"), (2, "choose", "tremaux.py"), (3, "plan", "a_star.py")],
)
def test_a_model_answer_passes_every_run_and_the_starter_does_not(
    bench, user_file, number, kind, answer
):
    user_file(text_of(kind), "handed_in/starter.py")
    shutil.copy(HANDED_IN / answer, "handed_in/model.py")
    rows = bench(*words_of_exercise(number))
    assert {row["algorithm"] for row in rows if not row["success"]} == {"handed_in/starter.py"}


@pytest.mark.thorough
def test_the_example_controller_passes_every_run_in_gazebo(gazebo, bench, user_file):
    user_file((EXAMPLES / "wall_follower.py").read_text(), "handed_in/model.py")
    rows = bench(*words_of_exercise(4))
    assert [row["success"] for row in rows] == [True, True], rows
