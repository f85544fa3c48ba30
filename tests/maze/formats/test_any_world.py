"""Worlds of meshes and of every other shape, on any floor."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

import mazebot
from mazebot.cli.main import main
from mazebot.maze.formats import meshes, sdf
from mazebot.sim.run_settings import RunSettings
from tests.maze.formats.worlds import (
    EAST,
    SIDES,
    box_models,
    boxes,
    mesh_of,
    model,
    polylines,
    save_collada,
    sheets,
    world,
)

PEN = [*SIDES, EAST]
SQUARE = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
BOARD = [(-1.1, -1.1, 1.1, 1.1)]
LEGS = [(x, y, x + 0.06, y + 0.06) for x in (-1, 1) for y in (-1, 1)]
TABLE = box_models(LEGS, top=0.68) + box_models(BOARD, 0.68, 0.72)
ROOM = box_models([tuple(4 * side for side in wall) for wall in PEN], top=2.5)


@pytest.fixture
def saved(classroom, user_file):
    return lambda inside: user_file(world(inside), "maze.sdf")


def outcome_of(path):
    return mazebot.solve(mazebot.load(path), "wave").outcome


def free_radius(path):
    """Return the distance from the origin to the nearest wall."""
    return sdf.read(path).walls.clearance(0j)


@pytest.mark.parametrize(
    "name", ["pen.stl", "PEN.STL", "pen.obj", "pen.dae", "pen.glb", "pen.gltf"]
)
@pytest.mark.parametrize(("walls", "outcome"), [(SIDES, "solved"), (PEN, "no_exit")])
def test_each_kind_of_mesh_is_read_with_its_scale_and_its_pose(saved, name, walls, outcome):
    mesh = boxes(walls)
    mesh.apply_transform(trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0)))
    mesh.apply_scale(1000)
    mesh.export(name)
    path = saved(model(mesh_of(name, "-0.001 0.001 0.002"), f"0 0 0 {np.pi / 2} 0 0"))
    assert sdf.read(path).walls.extent == pytest.approx((-1 - 2j, 1 + 2j), abs=0.01)
    assert outcome_of(path) == outcome


def save_in_parts(name, parts):
    if not name.endswith(".dae"):
        trimesh.Scene(parts).export(name)
        return
    text = trimesh.exchange.dae.export_collada(list(parts.values())).decode()
    for number, part in enumerate(parts):
        text = text.replace(f'name="node{number}"', f'name="{part}"')
    Path(name).write_text(text)


def submesh_of(uri, name, center="false"):
    submesh = f"<submesh><name>{name}</name><center>{center}</center></submesh>"
    return f"<mesh><uri>{uri}</uri>{submesh}</mesh>"


@pytest.mark.parametrize("name", ["pen.obj", "pen.dae", "pen.glb"])
def test_a_submesh_is_one_part_of_its_file(saved, name):
    save_in_parts(name, {"sides": boxes(SIDES), "door": boxes([EAST])})
    assert outcome_of(saved(model(mesh_of(name)))) == "no_exit"
    assert outcome_of(saved(model(submesh_of(name, "sides")))) == "solved"
    door = sdf.read(saved(box_models(SIDES) + model(submesh_of(name, "door", "true"))))
    assert door.is_solid_at(0j)
    assert not door.is_solid_at(0.95 + 0j)
    with pytest.raises(mazebot.BadInputError, match="no <submesh> called 'gate'"):
        mazebot.load(saved(model(submesh_of(name, "gate"))))


def test_a_collada_files_unit_counts_and_its_up_axis_does_not(saved, classroom):
    save_collada(boxes(PEN), classroom / "pen.dae", unit=0.0254, up="Y_UP")
    assert free_radius(saved(model(mesh_of("pen.dae")))) == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize(
    "uri", ["model://pen/meshes/a.stl", "package://old/meshes/a.stl", r"file://C:\Ada\meshes\a.stl"]
)
def test_a_mesh_is_found_beside_its_model_and_gazebo_gets_its_path(saved, classroom, uri):
    (classroom / "meshes").mkdir()
    boxes(PEN).export("meshes/a.stl")
    (element,) = sdf.read(saved(model(mesh_of(uri)))).scenery
    assert element.findtext(".//uri") == str(classroom / "meshes/a.stl")


@pytest.mark.parametrize("uri", ["model://pen", "file://$(find lab)/models/pen/model.sdf"])
def test_a_model_is_found_elsewhere_in_its_repository(classroom, user_file, uri):
    found = user_file(f"<sdf version='1.9'>{box_models(BOARD)}</sdf>", "models/pen/model.sdf")
    path = user_file(world(f"<include><uri>{uri}</uri></include>"), "src/lab/worlds/a.world")
    assert sdf.read(path).scenery[0].findtext("uri") == found


def test_a_world_that_no_robot_fits_into_is_refused(saved):
    boxes(PEN).export("a.stl")
    with pytest.raises(mazebot.BadInputError, match="is a <scale> wrong"):
        sdf.read(saved(model(mesh_of("a.stl", "0.1 0.1 1"))))


def inside_out(mesh):
    mesh.invert()
    return mesh


@pytest.mark.parametrize(
    ("mesh", "is_solid"),
    [
        (boxes(BOARD), True),
        (boxes(BOARD, top=0.1), True),
        (boxes(BOARD) + boxes([(-0.5, -0.5, 2, 2)]), True),
        (boxes([(-9, -1, 1, 1), (-0.6, -3, -0.4, 3), (0.5, -3, 0.7, 3)]), True),  # crossed bars
        (boxes(PEN), False),
        (inside_out(boxes(PEN)), False),
        (boxes(PEN) + boxes(BOARD, 0.3, 0.4), False),  # a ceiling
        (sheets([*SQUARE, SQUARE[0]]), False),
        (sheets([SQUARE[0], *SQUARE[::-1]]), False),
    ],
)
def test_the_inside_of_a_solid_is_no_floor_and_that_of_a_room_is(saved, mesh, is_solid):
    mesh.export("a.stl")
    read = sdf.read(saved(model(mesh_of("a.stl"))))
    assert read.is_solid_at(0.1 + 0.2j) == read.floor_plan.is_solid_at(0.1 + 0.2j) == is_solid


@pytest.mark.parametrize("yaw", np.linspace(0.1, 1.5, 12))
def test_a_room_stays_free_at_any_angle(saved, yaw):
    boxes(PEN).export("a.stl")
    read = sdf.read(saved(model(mesh_of("a.stl"), f"0.001 0 0 0 0 {yaw}")))
    for walls in (read.walls, read.seen_at(0.18)):
        assert walls.clearance(0j) == pytest.approx(0.9, abs=0.01)


def test_a_door_under_a_lintel_is_open(saved):
    (boxes(SIDES, top=1) + boxes([EAST], 0.5, 1)).export("a.obj")
    assert outcome_of(saved(model(mesh_of("a.obj")))) == "solved"


@pytest.mark.parametrize(
    ("shape", "height", "radius"),
    [
        ("<sphere><radius>1</radius></sphere>", 1, 0.58),
        ("<capsule><radius>0.3</radius><length>1</length></capsule>", 0.5, 0.3),
        ("<ellipsoid><radii>0.5 0.2 1</radii></ellipsoid>", 0, 0.5),
        ("<cone><radius>0.6</radius><length>2</length></cone>", 0, 0.3),
        (polylines([(x / 2, y / 2) for x, y in SQUARE[::-1]]), 0, 0.5),
    ],
)
def test_each_shape_is_as_wide_as_it_is_at_a_robots_heights(saved, shape, height, radius):
    path = saved(model(shape, f"2 0 {height} 0 0 0"))
    assert free_radius(path) == pytest.approx(2 - radius, abs=0.02)
    assert sdf.read(path).is_solid_at(2 + 0j)


def test_a_polyline_inside_another_is_a_hole(saved):
    path = saved(model(polylines(SQUARE, [(0.8 * x, 0.8 * y) for x, y in SQUARE])))
    read = sdf.read(path)
    assert (read.is_solid_at(0j), read.is_solid_at(0.9 + 0j)) == (False, True)
    assert outcome_of(path) == "no_exit"


@pytest.mark.parametrize(
    ("shape", "wall", "floor"),
    [
        ("<heightmap><uri>a.png</uri><size>3.2 3.2 0.5</size></heightmap>", 255, 0),
        ("<image><uri>a.png</uri><scale>0.1</scale><height>1</height></image>", 0, 255),
    ],
)
def test_a_picture_of_heights_or_of_walls_has_its_top_to_the_north(saved, shape, wall, floor):
    pixels = np.full((33, 33), floor, np.uint8)
    pixels[2:6, 2:31] = wall
    Image.fromarray(pixels).save("a.png")
    corner = "-1.65 -1.65" if "image" in shape else "0 0"
    read = sdf.read(saved(model(shape, f"{corner} 0 0 0 0")))
    assert read.walls.extent == pytest.approx((-1.47 + 1.03j, 1.47 + 1.47j), abs=0.06)


def test_a_merged_models_links_are_its_parents(classroom, user_file):
    west = model("<box><size>0.1 2 0.3</size></box>").replace(
        "'l'>", "'west'><pose>-1 0 0 0 0 0</pose>"
    )
    user_file(f"<sdf version='1.9'>{west}</sdf>", "part/model.sdf")
    include = "<include merge='true'><uri>model://part</uri><pose>0 1 0 0 0 0</pose></include>"
    east = west.replace("'west'><pose>-1", "'east'><pose relative_to='west'>3")
    path = user_file(
        f"<sdf version='1.9'>{east.replace('<link', include + '<link')}</sdf>", "a.sdf"
    )
    assert sdf.read(path).walls.extent == pytest.approx((-1.05, 2.05 + 2j), abs=0.01)


def start_at(height):
    return f"<frame name='mazebot_start'><pose>0 0 {height} 0 0 0</pose></frame>"


ON_THE_TABLE = TABLE + box_models(PEN, 0.72, 1.02)
WINDING = box_models([(-0.5, -0.5, 1, -0.45), (-1, 0.45, 0.5, 0.5)], 0.72, 1.02)
ROBOT = "<include><uri>model://turtlebot3_burger</uri></include>"


@pytest.mark.parametrize(
    ("inside", "floor"),
    [
        (ON_THE_TABLE, 0.72),
        (ON_THE_TABLE + start_at(0), 0.72),
        (ON_THE_TABLE + WINDING + ROOM, 0.72),
        (ON_THE_TABLE + ROOM + start_at(0.72), 0.72),
        (ON_THE_TABLE + WINDING + ROOM + ROBOT, 0),
        (TABLE + ROOM + box_models([(0, 0, 0.2, 0.2)], 0.72, 0.9), 0),
        (box_models(BOARD, top=0.05) + box_models(PEN, 0.05, 0.3), 0.05),
        (box_models(BOARD, top=0.05) + box_models(PEN, 0.05, 0.3) + ROBOT, 0.05),
        (box_models(PEN, 1, 1.3), 1),
        (box_models(PEN, -2, -1.7), -2),
        (box_models(PEN, -0.15, 0.15), 0),
    ],
)
def test_the_floor_is_the_one_that_the_maze_stands_on(saved, inside, floor):
    path = saved(inside)
    assert sdf.read(path).floor == pytest.approx(floor)
    assert outcome_of(path) == "no_exit"
    assert ("floor" in mazebot.load(path).assumed) is bool(floor)


def test_the_lidar_sees_the_visuals_at_its_height_unless_the_maze_is_a_low_one(saved):
    kerb = box_models([(0.4, -0.3, 0.5, 0.3)], top=0.05)
    thin = "<cylinder><radius>0.05</radius></cylinder>"
    post = model("<cylinder><radius>0.2</radius></cylinder>", "0 0.65 0 0 0 0", visual=thin)
    tall = RunSettings(saved(box_models(PEN) + kerb + post), start=(0, 0, 0)).build()
    distances = tall.walls.clearance(0j), tall.in_view.clearance(0j)
    assert distances == pytest.approx((0.4, 0.6), abs=0.01)
    low = RunSettings(saved(box_models(PEN, top=0.05))).build()
    assert low.in_view is low.walls


def test_a_robot_drives_between_meshes(saved):
    boxes([(0, -0.45, 2, -0.4), (0, 0.4, 2, 0.45)]).export("a.obj")
    result = mazebot.run(saved(model(mesh_of("a.obj"))), start=(1, 0, 0), goal=(1.8, 0))
    assert (result.cause, result.contacts) == ("reached_goal", 0)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.stl", None, "cannot find 'gone.stl'"),
        ("a.stl", b"", "a.stl has no faces"),
        ("a.dae", b"<COLLADA><asset>", "a.dae is damaged"),
        ("a.glb", b"glTF\2\0\0\0", "a.glb is damaged"),
        ("a.fbx", b"Kaydara", "no STL, OBJ, COLLADA or glTF"),
        ("a.stl", b"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
    ],
)
def test_a_mesh_that_cannot_be_read_is_named_and_left_to_gazebo(
    saved, classroom, name, content, cause
):
    if content is not None:
        (classroom / name).write_bytes(content)
    path = saved(model(mesh_of(name)))
    assert RunSettings(path, start=(0, 0, 0)).build().unread
    with pytest.raises(mazebot.BadInputError, match=cause):
        mazebot.load(path)


def test_too_many_faces_and_a_missing_library_are_named(saved, monkeypatch):
    boxes(PEN).export("a.stl")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "trimesh", None)
        with pytest.raises(mazebot.BadInputError, match="pip install"):
            mazebot.load(saved(model(mesh_of("a.stl"))))
    monkeypatch.setattr(meshes, "MAX_FACES", 60)
    twice = model(mesh_of("a.stl")) + model(mesh_of("a.stl"), "5 0 0 0 0 0")
    with pytest.raises(mazebot.BadInputError, match="million faces"):
        mazebot.load(saved(twice))


@pytest.mark.parametrize("target", ["out.sdf", "out.sdf --no-robot", "out.yaml"])
def test_convert_keeps_the_start_the_goal_and_the_floor(saved, target):
    goal = "<frame name='mazebot_goal'><pose>0.5 0.25 0 0 0 0</pose></frame>"
    assert (
        main(["convert", saved(ON_THE_TABLE + ROOM + start_at(0.72) + goal), *target.split()]) == 0
    )
    again = RunSettings(target.split()[0]).build()
    assert (again.start.position, again.goal) == pytest.approx((0, 0.5 + 0.25j))
    assert again.walls.clearance(0j) == pytest.approx(0.9, abs=0.03)


def test_convert_marks_the_ends_that_it_is_given_on_cells_too(saved):
    main(["convert", "small.txt", "small.sdf"])
    assert main(["convert", "small.sdf", "out.txt", "--start=0.25,0.25,0", "--goal=0.75,0.25"]) == 0
    assert "S   G" in Path("out.txt").read_text()
    assert main(["convert", "small.sdf", "out.txt", "--start=0.2,0.2,0", "--goal=0.3,0.3"]) == 2
    assert main(["convert", "small.txt", "out.csv", "--start=1,1,0"]) == 2


def test_a_wall_whose_faces_are_drawn_from_both_sides_is_solid(saved):
    wall = boxes(BOARD)
    trimesh.util.concatenate([wall, inside_out(wall.copy())]).export("wall.stl")
    assert sdf.read(saved(model(mesh_of("wall.stl")))).is_solid_at(0j)


def test_walls_that_are_only_seen_are_taken_if_nothing_else_is_in_the_way(saved):
    seen = re.sub("<collision.*?</collision>", "", box_models(SIDES))
    maze = mazebot.load(saved(seen))
    assert mazebot.solve(maze, "wave").outcome == "solved"
    assert "would not stop a robot" in maze.assumed["walls"]
    assert "left_out" not in maze.assumed
    mixed = mazebot.load(saved(seen + box_models([SIDES[0], EAST])))
    assert "has no <collision>" in mixed.assumed["left_out"]


@pytest.mark.parametrize("x", [0.95, 1.6], ids=["in the opening", "before it"])
def test_a_start_at_the_entrance_is_solved_through_the_maze(saved, x):
    start = f"<frame name='mazebot_start'><pose>{x} -0.6 0 0 0 3.14</pose></frame>"
    walls = [(-1, -1, 1, -0.9), (-1, 0.9, 1, 1), (-1, -1, -0.9, 0.3), (0.9, -0.3, 1, 1)]
    maze = mazebot.load(saved(box_models([*walls, (0.13, -1, 0.2, 0.17)]) + start))
    column, row = mazebot.solve(maze, "wave").route[-1]
    assert maze.floor_plan.point_of((column, row)).real < -0.9
    assert outcome_of(saved(box_models([*SIDES, (0.9, -0.3, 1, 1)]) + start)) == "no_exit"


def test_the_start_in_a_closed_building_of_halls_is_not_in_a_nook_outside(saved):
    walls = [(0, 0, 9, 0.1), (11, 0, 20, 0.1), (8.9, 0, 9, 4), (11, 0, 11.1, 4), (9, 4, 11, 4.1)]
    walls += [(0, 0, 0.1, 15), (19.9, 0, 20, 15), (0, 14.9, 20, 15)]
    assert outcome_of(saved(box_models(walls))) == "no_exit"
