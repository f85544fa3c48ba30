import pytest

from mazebot import BadInputError
from mazebot.play.campaign.level import read_level
from mazebot.play.runner import Fog

SHORTEST = """\
title: A corridor
story: You wake in a corridor.
rule: Follow it.
lesson: Corridors end.
algorithm: wall-left
fresh: {kind: exit, size: [4, 3]}
maze: |
  o---o---o
  | S   G |
  o---o---o
"""


def read(folder, text):
    path = folder / "corridor.yaml"
    path.write_text(text)
    return read_level(path)


def test_a_level_has_the_name_of_its_file(tmp_path):
    level = read(tmp_path, SHORTEST)
    assert (level.name, level.fog) == ("corridor", Fog.NONE)
    assert level.fresh_maze(1).width == 4


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (SHORTEST + "par: 42", "corridor.yaml: unknown key 'par'; choose from title"),
        (SHORTEST.replace("rule: Follow it.", ""), "corridor.yaml: the key rule is missing"),
    ],
    ids=["unknown", "missing"],
)
def test_a_wrong_key_is_named(tmp_path, text, error):
    with pytest.raises(BadInputError, match=error):
        read(tmp_path, text)
