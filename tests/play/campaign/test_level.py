import pytest

from mazebot import BadInputError
from mazebot.play.campaign.level import levels, read_level
from mazebot.play.runner import Fog

SHORTEST = """\
title: A corridor
story: You wake in a corridor.
rule: Follow it.
lesson: Corridors end.
algorithm: wall-left
maze: |
  o---o---o
  | S   G |
  o---o---o
"""


def read(folder, text):
    path = folder / "14-corridor.yaml"
    path.write_text(text)
    return read_level(path)


def test_a_level_without_fresh_mazes_is_played_in_its_own(tmp_path):
    level = read(tmp_path, SHORTEST)
    assert (level.name, level.fog) == ("corridor", Fog.NONE)
    assert level.fresh_maze(1) is level.maze


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (SHORTEST + "par: 42", "14-corridor.yaml: unknown key 'par'; choose from title"),
        (SHORTEST.replace("rule: Follow it.", ""), "14-corridor.yaml: the key rule is missing"),
    ],
    ids=["unknown", "missing"],
)
def test_a_wrong_key_is_named(tmp_path, text, error):
    with pytest.raises(BadInputError, match=error):
        read(tmp_path, text)


def test_the_levels_keep_the_names_that_their_stars_are_saved_under():
    released = (
        "mouse right-hand left-hand island g-trap centre halls dead-ends wave marsh tower "
        "robot lidar"
    )
    assert set(released.split()) <= {level.name for level in levels()}
