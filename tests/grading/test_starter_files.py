import re
import shlex
import sys
from pathlib import Path

import pytest

from mazebot.cli.main import main


@pytest.mark.parametrize(
    "kind", ["choose", "plan", "drive", pytest.param("mouse", marks=pytest.mark.slow)]
)
def test_a_starter_runs_by_the_command_that_is_printed_and_leaves_work(classroom, capsys, kind):
    assert main(["new", kind]) == 0
    command = capsys.readouterr().out.splitlines()[-1]
    command = command.replace("python3", sys.executable).replace("watch", "solve")
    if kind == "drive":
        command += " --headless --max-time 3"
    main(shlex.split(command)[1:])
    assert re.search("gave_up|the cheapest costs|false no_exit", capsys.readouterr().out)


@pytest.mark.slow
def test_a_new_assignment_is_solved_by_the_command_that_is_printed(classroom, capsys):
    assert main(["new", "assignment"]) == 0
    command = capsys.readouterr().out.splitlines()[-1]
    assert main(shlex.split(command)[1:]) == 0
    assert "pledge,2,2,100,10,4,6" in Path("bench/marks.csv").read_text()


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["choose"], "is there already"),
        (["choose", "mine.txt"], "must end in .py"),
        (["fly"], "unknown kind"),
    ],
)
def test_bad_input_is_refused_and_no_file_is_replaced(classroom, capsys, words, error):
    Path("my_choose.py").write_text("my work")
    assert main(["new", *words]) == 2
    assert error in capsys.readouterr().err
    assert Path("my_choose.py").read_text() == "my work"
