import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from mazebot import BadInputError
from mazebot.cli.main import main
from mazebot.gazebo.install import Gazebo
from mazebot.gazebo.world import world_sdf
from mazebot.maze.formats import sdf
from mazebot.runs import nodes
from mazebot.sim.run_settings import RunSettings

THROUGH = Path(__file__).parents[1] / "sim/worlds/through.sdf"


@pytest.mark.parametrize("shape", ["square", "curved"])
def test_an_exported_world_reads_back_with_the_same_walls_and_names_no_other_file(tmp_path, shape):
    file = tmp_path / "spiral.sdf"
    assert main(["convert", "spiral", str(file), "--shape", shape]) == 0
    walls = RunSettings("spiral", shape=shape).build().walls
    read_back = sdf.read(file).outlines
    assert len(read_back) == len(walls.outlines)
    for expected, outline in zip(walls.outlines, read_back, strict=True):
        assert np.abs(expected[:, None] - outline).min(axis=1).max() < 1e-3
    assert "://" not in file.read_text()
    assert ElementTree.parse(file).findtext(".//sensor/topic") == "scan"


@pytest.mark.parametrize(
    "settings",
    [
        RunSettings("plain", room=1.5),
        RunSettings(str(THROUGH), start=(0.2, 0, 0), room=1.5),
        RunSettings("classroom", seed=1),
    ],
    ids=["cells", "sdf", "classroom"],
)
def test_the_room_is_in_the_world_and_on_its_map(tmp_path, settings):
    world = settings.build()
    file = tmp_path / "world.sdf"
    file.write_text(world_sdf(world))
    read_back = sdf.read(file).walls
    on_map = world.as_map()
    for point in world.walls.starts:
        assert read_back.clearance(point) < 0.02
    assert on_map.walls.extent == pytest.approx(world.room.extent, abs=0.1)


def test_names_in_a_users_world_stay_text(tmp_path):
    own = tmp_path / "own.sdf"
    out = tmp_path / "out.sdf"
    main(["convert", "spiral", str(own), "--no-robot"])
    own.write_text(own.read_text().replace('name="maze"', 'name="&quot;/>&lt;plugin {é}"'), "utf-8")
    assert main(["convert", str(own), str(out), "--start", "0.25,0.25,0"]) == 0
    names = [model.get("name") for model in ElementTree.parse(out).iter("model")]
    assert names == ["mazebot_floor", '"/><plugin {é}', "turtlebot"]


def test_no_two_parts_of_a_link_share_a_name():
    root = ElementTree.fromstring(world_sdf(RunSettings("plain").build()))
    for link in root.iter("link"):
        names = [part.get("name") for part in link if part.get("name")]
        assert len(set(names)) == len(names) > 1


@pytest.mark.parametrize(("robot", "casters"), [("burger", 1), ("waffle", 2)])
def test_the_robot_stands_at_the_start_on_wheels_that_match_its_profile(robot, casters):
    world = RunSettings("island", robot=robot).build()
    root = ElementTree.fromstring(world_sdf(world, speed=2.5))
    model = root.find(".//model[@name='turtlebot']")

    def pose_of(element):
        return [float(word) for word in element.findtext("pose").split()]

    x, y, yaw = world.start
    assert pose_of(model) == [x, y, 0, 0, 0, yaw]
    separation = world.robot.wheel_separation
    assert float(model.findtext(".//wheel_separation")) == separation
    assert pose_of(model.find("link[@name='wheel_left_link']"))[1] == separation / 2
    assert pose_of(model.find("link[@name='wheel_right_link']"))[1] == -separation / 2
    assert len(model.findall(".//sphere")) == casters
    assert root.findtext(".//real_time_factor") == "2.5"


def test_without_gazebo_the_error_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    with pytest.raises(BadInputError, match=r"not installed.*make gazebo"):
        Gazebo.find()


def test_ros_gz_bridge_is_chosen_where_it_is_installed(gazebo, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(gazebo.program.parent), prepend=":")
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    official = tmp_path / "lib/ros_gz_bridge/parameter_bridge"
    official.parent.mkdir(parents=True)
    official.touch()
    plans = nodes.in_gazebo({}, 1, view=False, gui=False)
    assert "maze_gz_bridge" not in plans
    assert plans["ros_gz_bridge"].program == official
