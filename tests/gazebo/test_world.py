import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from mazebot import BadInputError
from mazebot.cli.main import main
from mazebot.gazebo.install import Gazebo
from mazebot.maze.formats import sdf
from mazebot.runs import nodes
from mazebot.sim.run_settings import RunSettings


@pytest.mark.parametrize("shape", ["square", "curved"])
def test_an_exported_world_reads_back_with_the_same_walls_and_names_no_other_file(tmp_path, shape):
    file = tmp_path / "spiral.sdf"
    assert main(["convert", "spiral", str(file), "--shape", shape]) == 0
    walls, read_back = RunSettings("spiral", shape=shape).build().walls, sdf.read(file).outlines
    assert len(read_back) == len(walls.outlines)
    for expected, outline in zip(walls.outlines, read_back, strict=True):
        assert np.abs(expected[:, None] - outline).min(axis=1).max() < 1e-3
    assert "://" not in file.read_text()
    assert ElementTree.parse(file).findtext(".//sensor/topic") == "scan"


def test_names_in_a_users_world_stay_text(tmp_path):
    own, out = tmp_path / "own.sdf", tmp_path / "out.sdf"
    main(["convert", "spiral", str(own), "--no-robot"])
    own.write_text(own.read_text().replace('name="maze"', 'name="&quot;/>&lt;plugin {é}"'), "utf-8")
    assert main(["convert", str(own), str(out), "--start", "0.25,0.25,0"]) == 0
    names = [model.get("name") for model in ElementTree.parse(out).iter("model")]
    assert names == ["mazebot_floor", '"/><plugin {é}', "turtlebot"]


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
