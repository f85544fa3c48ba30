import io
import re
import sys
import time

import pytest

from mazebot.system import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def slow_work(monkeypatch):
    """Work on until both of two reports have been shown. Return all that the stream got."""
    for name in ("_AFTER", "_PAUSE_IN_A_TERMINAL", "_PAUSE_IN_A_LOG"):
        monkeypatch.setattr(progress, name, 0.01)

    def work(stream):
        monkeypatch.setattr(sys, "stderr", stream)
        with progress.shown("solving {a}"):
            for how_far in ("7 moves", "9 moves"):
                progress.report(how_far)
                while how_far not in stream.getvalue():
                    time.sleep(0.01)
        return stream.getvalue()

    return work


def test_quick_work_shows_nothing(capsys):
    with progress.shown("solving"):
        progress.report("9 moves")
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_whole_lines_without_control_codes(slow_work):
    assert re.fullmatch(r"(mazebot: solving {a}: \d+ s(, \d moves)?\n)+", slow_work(io.StringIO()))


def test_a_terminal_gets_one_line_that_is_erased_at_the_end(slow_work):
    assert re.fullmatch(r"(\rsolving {a}: \d+ s(, \d moves)? *)+\r +\r+", slow_work(Terminal()))
