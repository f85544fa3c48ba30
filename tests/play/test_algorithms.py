import pytest

from mazebot.play.algorithms import title_of


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("astar", "A*"),
        ("Compass", "Compass"),
        ("gone/mine.py", "mine.py"),
        ("you", "You"),
        ("", ""),
    ],
)
def test_any_stored_name_has_a_title(name, title):
    assert title_of(name) == title
