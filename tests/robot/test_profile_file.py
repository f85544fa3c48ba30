import math
import re
from pathlib import Path

import pytest

import mazebot
from mazebot.core.geometry import Pose
from mazebot.robot.footprint import Box
from mazebot.robot.profiles import profile_named
from tests.helpers import SMALL

CLEAN = """\
version: 1
front: 0.06
back: 0.10
width: 0.18
wheel_separation: 0.15
wheel_speed: 0.25
lidar_yaw: 3.14
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "rover.yaml").write_bytes(text.encode())
        return str(tmp_path / "rover.yaml")

    return save


def test_a_profile_gives_the_shape_and_the_limits(saved):
    robot = profile_named(saved(CLEAN))
    assert robot.footprint[0] == pytest.approx(Box(-0.02, 0.08, 0.09))
    assert (robot.lidar_mount, robot.wheel_speed) == (Pose(0, 0, 3.14), 0.25)
    assert (robot.wheel_acceleration, robot.turn_rate) == (1.0, math.inf)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", " \r\n\r\n"),
        "# My rover\n" + CLEAN.upper(),
        CLEAN.replace(": ", ":\t").replace("_", "-"),
        CLEAN.replace("0.25", "'25e-2'").removeprefix("version: 1\n"),
    ],
)
def test_a_profile_as_people_type_it_is_the_same(saved, text):
    assert profile_named(saved(text)) == profile_named(saved(CLEAN))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "wheel_separation is missing"),
        ("a rover", "expected lines such as"),
        ("My rover\n" + CLEAN, "line 2: not YAML"),
        (CLEAN + "colour: red", "line 8: unknown setting 'colour'"),
        (CLEAN + "width: 0.2", "line 8: width is given twice"),
        (CLEAN + "radius: 0.1", "as radius, or as front, back and width"),
        (CLEAN + "lidar_x: [1, 2]", "line 8: a setting takes one value"),
        (CLEAN.replace("0.18", "180"), "width must be from 0.05 to 0.6 m"),
        (CLEAN.replace("0.18", "0,18"), "width must be a number"),
        (CLEAN.replace("wheel_speed: 0.25", ""), "wheel_speed is missing"),
        (CLEAN.replace("version: 1", "version: 2"), "reads version 1"),
    ],
)
def test_a_bad_profile_names_the_file_and_the_cause(saved, text, cause):
    with pytest.raises(mazebot.BadInputError, match=rf"rover\.yaml: .*{re.escape(cause)}"):
        profile_named(saved(text))


def test_the_manuals_profile_gets_out_even_with_its_lidar_upside_down(saved):
    manual = (Path(__file__).parents[2] / "docs/robot/hardware.md").read_text(encoding="utf-8")
    example, _configuration = re.findall("```yaml\n(.*?)```", manual, re.DOTALL)
    result = mazebot.run(SMALL, robot=saved(example + "lidar_upside_down: true"))
    assert (result.outcome, result.contacts) == ("solved", 0)
