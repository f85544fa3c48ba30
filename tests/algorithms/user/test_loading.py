"""Loading a user's file: which function is called, and what each run has to itself."""

import os
import pickle
import random
import sys

import numpy as np
import pytest

from mazebot.algorithms.user.loading import UserCodeError, UserFunction, read_user_file
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause


@pytest.fixture
def function(user_file):
    def loaded(text, name="mine.py", seed=0):
        return UserFunction(read_user_file(user_file(text, name)), seed)

    return loaded


@pytest.mark.parametrize(
    ("helper", "text"),
    [
        ("helper.py", "import helper\ndef plan(_): return helper.NAME"),
        ("helper.py", "def plan(_):\n    import helper\n    return helper.NAME"),
        ("kit/helper.py", "def plan(_):\n    from kit.helper import NAME\n    return NAME"),
        ("kit/__init__.py", "import kit\ndef plan(_): return kit.NAME"),
        (
            "lib/helper.py",
            "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\n"
            "def plan(_):\n    import helper\n    return helper.NAME",
        ),
    ],
)
def test_two_files_that_take_turns_each_get_their_own_helper(function, user_file, helper, text):
    path_before = list(sys.path)
    functions = []
    for student in ("ann", "bob"):
        functions.append(function(text, f"{student}/mine.py"))
        user_file(f"NAME = {student!r}", f"{student}/{helper}")
    assert [one(None) for one in 2 * functions] == ["ann", "bob", "ann", "bob"]
    assert sys.path == path_before
    assert not {"helper", "kit", "kit.helper"} & sys.modules.keys()


def test_a_helper_keeps_its_state_within_a_run_and_starts_afresh_in_the_next(function, user_file):
    user_file("calls = []", "helper.py")
    text = "def plan(_):\n    import helper\n    helper.calls.append(1)\n    return helper.calls[:]"
    first = function(text)
    assert [first(None), first(None), function(text)(None)] == [[1], [1, 1], [1]]


def test_an_edit_of_a_helper_counts_even_within_the_same_second(function, user_file, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    for number in (1, 2):
        os.utime(user_file(f"N = {number}", "helper.py"), (1e9, 1e9))
        assert function("import helper\ndef plan(_): return helper.N")(None) == number


def test_the_callers_module_of_the_same_name_is_neither_used_nor_lost(
    function, user_file, tmp_path, monkeypatch
):
    user_file("NAME = 'teacher'", "helper.py")
    monkeypatch.syspath_prepend(tmp_path)
    teachers = __import__("helper")
    user_file("NAME = 'ann'", "ann/helper.py")
    name = function("import helper\ndef plan(_): return helper.NAME", "ann/mine.py")(None)
    assert (name, sys.modules.pop("helper")) == ("ann", teachers)


def test_a_file_beside_it_hides_no_installed_module(function, user_file):
    for name in ("colorsys", "numpy", "mazebot"):
        user_file("raise SystemExit", f"{name}.py")
    assert function("import colorsys, mazebot, numpy\ndef plan(_): return numpy")(None) is np


@pytest.mark.parametrize("source", ["random", "numpy.random", "helper"])
def test_random_numbers_follow_the_seed_and_leave_the_callers_alone(function, user_file, source):
    user_file("from numpy.random import random", "helper.py")
    text = f"def plan(_):\n    from {source} import random\n    return random()"
    random.seed(5)
    np.random.seed(5)
    np.random.normal()  # NumPy keeps a second one for the next call
    expected = (random.random(), np.random.normal(), np.random.random())
    random.seed(5)
    np.random.seed(5)
    np.random.normal()
    draws = []
    for seed in (1, 1, 2):
        run = function(text, seed=seed)
        state_before = run.random_state
        draws.append((run(None), run(None)))
        assert run.random_state != state_before
    assert draws[0] == draws[1] != draws[2]
    assert draws[0][0] != draws[0][1]
    assert (random.random(), np.random.normal(), np.random.random()) == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("import no_such_module", Cause.MISSING_MODULE),
        ("[][0]", Cause.NOTHING_TO_PICK),
        ("min([])", Cause.NOTHING_TO_PICK),
        ("next(iter([]))", Cause.NOTHING_TO_PICK),
        ("{}[0]", Cause.MISSING_KEY),
        ("plan(0)", Cause.RECURSED_TOO_DEEP),
        ("1 / 0", Cause.PROGRAM_ERROR),
    ],
)
def test_an_exception_has_its_cause_and_its_line(function, body, cause):
    with pytest.raises(UserCodeError, match=r"mine\.py, line 2") as caught:
        function(f"def plan(_):\n    {body}")(None)
    assert caught.value.verdict.cause is cause


@pytest.mark.parametrize(
    ("text", "called"),
    [
        ("def plan(maze): ...\ndef choose(p, w): ...", "choose"),
        ("def plan(maze): ...\ndef drive(s, o): ...", "drive"),
        ("def plan(maze): ...\ndef choose(frontier): ...", "plan"),
        ("def plan(maze): ...\ndef drive(a, b, c): ...", "plan"),
        ("from motors import drive\nplan = []\ndef choose(p, w, extra=1): ...", "choose"),
        ("from other import choose", "choose"),
        ("def drive(scan, odom): ...\ndef choose(place, ways): ...", "choose"),
        ("def choose(left, right): ...\ndef drive(scan, odom): ...", "drive"),
        ("def drive(a, b): ...\ndef choose(p, w): ...", "choose"),
        ("from other import choose\ndef drive(s, o): ...", "drive"),
        ("drive = False\ndef plan(maze): ...", "plan"),
        ("if True:\n    def drive(*both): ...", "drive"),
        ("def plan(maze): return maze.choose(drive)", "plan"),
    ],
)
def test_a_helper_may_have_the_name_of_another_function(user_file, text, called):
    file = read_user_file(user_file(text))
    assert file.function == called
    assert pickle.loads(pickle.dumps(file)) == file


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("def choose(:", "line 1"),
        ("return 1", "line 1: 'return' outside function"),
        ("x = '\0'", "null bytes"),
        ("x = 1", r"must define choose\(place, ways\) or drive\(scan, odom\) or plan\(maze\)"),
        ("def choose(ways): ...", r"must define choose\(place, ways\)$"),
        ("def plan(maze): ...\nfrom other import choose", "not clear which one to call"),
    ],
)
def test_a_file_that_cannot_work_is_bad_input(user_file, text, error):
    with pytest.raises(BadInputError, match=error):
        read_user_file(user_file(text))
