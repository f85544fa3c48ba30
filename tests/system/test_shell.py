import shlex

import pytest

from mazebot.system import shell


def test_a_posix_shell_gets_the_words_back(monkeypatch):
    monkeypatch.setattr(shell, "IS_WINDOWS", False)
    words = ["mazebot", "--mouse=python3 'a b.py'", "$HOME; ls", ""]
    assert shlex.split(shell.command_of(words)) == words


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"--algorithm=class\zoë.py", r"--algorithm=class\zoë.py"),
        ("python my mouse.py", '"python my mouse.py"'),
        ("a&b.py", '"a&b.py"'),
        ('python "a&b.py"', '"python ""a&b.py"""'),
        ("my class\\", '"my class\\\\"'),
    ],
)
def test_windows_gets_double_quotes(monkeypatch, word, typed):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    assert shell.quoted(word) == typed
