import math
import re

import numpy as np
import pytest

import mazebot
from mazebot.gazebo.world import world_sdf
from mazebot.maze.formats import sdf
from mazebot.sim.run_settings import RunSettings


def solid(shape="<box><size>2 0.1 0.4</size></box>", pose="<pose>0 0 0.2 0 0 0</pose>"):
    return f"<collision name='c'>{pose}<geometry>{shape}</geometry></collision>"


def model(inside=None, pose="", name="maze"):
    return f"<model name='{name}'>{pose}<link name='l'>{inside or solid()}</link></model>"


def document(inside):
    return f"<?xml version='1.0'?>\n<sdf version='1.9'>\n{inside}\n</sdf>\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="maze.sdf"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def extent(file):
    return np.round(sdf.read(file).walls.extent, 2).tolist()


@pytest.mark.parametrize(
    "inside",
    [
        model(pose=f"<pose>3 1 0 0 0 {math.pi / 2}</pose>"),
        model(pose="<pose degrees='true'>3 1 0 0 0 90</pose>"),
        model(pose="<pose rotation_format='quat_xyzw'>3 1 0 0 0 0.7071 0.7071</pose>"),
        "<model><pose>3 0 0 0 0 1.5708</pose>"
        + model(pose="<pose>1 0 0 0 0 0</pose>")
        + "</model>",
        "<world name='w'><frame name='f'><pose>3 1 0 0 0 1.5708</pose></frame>"
        + model(pose="<pose relative_to='f'/>")
        + "<plugin gz:type='x'/></world>",
        model(solid("<box><size>0.1 0.4 2</size></box>", "<pose>3 1 0.2 1.5708 0 0</pose>")),
    ],
    ids=["radians", "degrees", "quaternion", "nested", "frame", "rolled"],
)
def test_every_way_to_give_a_pose_places_the_wall(saved, inside):
    assert extent(saved(document(inside))) == [2.95 + 0j, 3.05 + 2j]


def test_a_file_as_people_save_it_is_the_same(saved):
    untidy = "\ufeff\n<!-- mine -->\n" + document(model()).replace("\n", " \r\n")
    assert extent(saved(untidy, "MAZE.SDF")) == extent(saved(document(model())))


def test_an_included_model_is_found_beside_the_world_and_takes_the_includes_pose(saved):
    saved(document(model(pose="<pose>9 9 0 0 0 0</pose>")), "models/wall/model.sdf")
    include = "<include><uri>model://wall</uri><pose>0 1 0 0 0 0</pose></include>"
    world = saved(document(f"<world name='w'>{include}</world>"), "worlds/maze.world")
    assert extent(world) == [-1 + 0.95j, 1 + 1.05j]


def test_the_ground_the_sun_and_a_robot_are_left_out_and_so_is_what_it_drives_under(saved):
    uris = ["model://sun", "https://fuel.invalid/models/Ground Plane", "model://turtlebot3_burger"]
    provided = "".join(f"<include><uri>{uri}</uri></include>" for uri in uris)
    ground = model(solid("<plane/>"), name="ground")
    bridge = model(solid(pose="<pose>5 0 1 0 0 0</pose>"), name="bridge")
    world = sdf.read(
        saved(document(f"<world name='w'>{provided}{ground}{bridge}{model()}</world>"))
    )
    assert [element.get("name") for element in world.scenery] == ["bridge", "maze"]
    assert (len(world.outlines), world.unread) == (1, [])


def test_an_included_model_that_drives_is_the_robot_whatever_its_name(saved):
    drive = "<plugin name='d' filename='libgazebo_ros_diff_drive.so'/>"
    saved(document(model(solid() + drive, name="rover")), "models/rover/model.sdf")
    include = "<include><uri>model://rover</uri><pose>0 1 0 0 0 0</pose></include>"
    world = sdf.read(saved(document(f"<world name='w'>{include}{model()}</world>"), "worlds/w.sdf"))
    assert [element.get("name") for element in world.scenery] == ["maze"]
    assert len(world.outlines) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1: no element found"),
        (document(model())[:-30], "line 3"),
        ("<robot/>", "not <sdf>"),
        (document(""), "no model"),
        (document(model("<visual/>")), "no <collision>"),
        (document(model(pose="<pose>0,5 1 0 0 0 0</pose>")), "<pose> must hold 6 numbers"),
        (document(model(pose="<pose relative_to='x'/>")), "relative to 'x'"),
        (document(model(pose="<pose relative_to='maze'/>")), "in a circle"),
        (document("<include><uri>model://gone</uri></include>"), "cannot find 'model://gone'"),
        (document("<model><include><uri>maze.sdf</uri></include></model>"), "includes itself"),
        (document(model(solid() * 5001)), "over 5000 parts"),
    ],
    ids=range(11),
)
def test_a_bad_world_names_the_cause(saved, text, cause):
    with pytest.raises(mazebot.BadInputError, match=rf"maze\.sdf: .*{re.escape(cause)}"):
        sdf.read(saved(text))


@pytest.mark.parametrize(
    ("start", "cause"),
    [((0, 0, 0), "inside a wall"), ((9, 0, 0), "start's x")],
)
def test_a_world_needs_a_start_on_its_floor(saved, start, cause):
    file = saved(document(model(solid("<cylinder><radius>1</radius></cylinder>"))))
    with pytest.raises(mazebot.BadInputError, match=cause):
        RunSettings(file, start=start).build()


def test_a_published_box_world_is_read_as_its_cells_and_starts_deepest_inside(school_maze):
    assert len(sdf.read(school_maze).outlines) == 30
    maze = mazebot.load(school_maze)
    assert (maze.width, maze.height, len(maze.exits())) == (16, 6, 2)
    assert mazebot.solve(maze, "wave").length > 20
    assert "deepest inside" in RunSettings(school_maze).build().assumed["start"]


@pytest.mark.thorough
def test_the_built_in_simulator_gets_out_of_a_published_world(school_maze):
    result = mazebot.run(school_maze, "pledge", start=(6, -2, 0))
    assert (result.outcome, result.contacts) == ("solved", 0)


def world(inside):
    return document(f"<world name='w'>{inside}</world>")


def pose(text, relative_to=""):
    return f"<pose relative_to='{relative_to}'>{text}</pose>"


TURNED = f"3 1 0 0 0 {math.pi / 2}"
CORNER = f"<frame name='corner'>{pose('1 0 0 0 0 0')}</frame>"


@pytest.mark.parametrize(
    "inside",
    [
        f"{model()}<state><model name='maze'>{pose(TURNED)}</model></state>",
        f"{model()}<state><model name='maze'>{pose('9 9 0 0 0 1')}"
        f"<link name='l'>{pose(TURNED)}</link></model></state>",
        model(solid("<box><size>1 0.2 0.4</size></box>"))
        + f"<state><model name='maze'>{pose(TURNED)}<scale>2 0.5 1</scale></model></state>",
        f"{model(name='old')}<state><deletions><name>old</name></deletions>"
        f"<insertions>{model(pose=pose(TURNED))}</insertions></state>",
        "<include><uri>model://kit</uri></include>"
        + f"<state><model name='kit'>{pose(TURNED)}</model></state>",
        model(pose=CORNER + pose("3 2 0 0 0 1.5708")).replace(
            "name='maze'", "name='m' placement_frame='corner'"
        ),
        "<include><uri>model://kit</uri><placement_frame>corner</placement_frame>"
        f"{pose('3 2 0 0 0 1.5708')}</include>",
        f"<model name='a'>{pose('3 0 0 0 0 1.5708')}<link name='b'>{pose('1 0 0 0 0 0')}</link>"
        "</model>" + model(pose=pose("", "a::b")),
        f"{model(pose=pose(TURNED))}<!-- a -- b --><?ignore>\n{model(name='b')}\n<?>",
    ],
    ids=[
        "state",
        "link",
        "scale",
        "inserted",
        "included",
        "placed",
        "placed too",
        "nested",
        "ignored",
    ],
)
def test_a_wall_stands_where_gazebo_puts_it_and_is_passed_on_so(saved, inside):
    saved(document(model(pose=CORNER, name="kit")), "kit/new.sdf")
    saved(document(model(solid("<box><size>9 9 1</size></box>"))), "kit/model.sdf")
    versions = "<sdf version='1.4'>model.sdf</sdf><sdf version='1.10'>new.sdf</sdf>"
    saved(f"<model><name>kit</name>{versions}</model>", "kit/model.config")
    path = saved(world(inside))
    assert extent(path) == [2.95 + 0j, 3.05 + 2j]
    for_gazebo = world_sdf(RunSettings(path, start=(0, 0, 0)).build(), with_robot=False)
    assert "<state" not in for_gazebo
    assert extent(saved(for_gazebo, "again.sdf")) == [2.95 + 0j, 3.05 + 2j]


@pytest.mark.parametrize(
    ("inside", "warning"),
    [
        (
            model(solid().replace("collision", "visual"), name="b"),
            "b::l, which can be seen and has",
        ),
        (model(pose=pose("0 5 1 0 0 0"), name="b"), "b::l, which is loose, and above the floor"),
        (model(solid("<plane><normal>1 0 0</normal></plane>"), name="b"), "an upright plane"),
        ("<population name='boxes'/>", "the <population> 'boxes'"),
    ],
)
def test_what_is_left_out_and_could_be_a_wall_gets_a_warning(saved, inside, warning):
    walls = model() + model(pose=pose("0 2 0 0 0 0"), name="far")
    assert "left_out" not in mazebot.load(saved(world(walls))).assumed
    path = saved(world(walls + inside))
    assert warning in mazebot.load(path).assumed["left_out"]
    assert warning in RunSettings(path, start=(0, 1, 0)).build().assumed["left_out"]
