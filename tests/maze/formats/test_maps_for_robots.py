"""`solve` and `run` read a ROS map as a robot would use it, and agree on whether it is closed."""

import numpy as np
import pytest
from PIL import Image

import mazebot
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.true_floor import TrueFloor

WALL = 0
GREY = 205
FLOOR = 254


def room(outside=GREY):
    """Return a closed room of 2 m by 1.2 m, at 2 cm for a pixel."""
    pixels = np.full((80, 120), outside, np.uint8)
    pixels[10:70, 10:110] = WALL
    pixels[11:69, 11:109] = FLOOR
    return pixels


@pytest.fixture
def saved(tmp_path):
    def path(pixels, resolution=0.02):
        Image.fromarray(pixels).save(tmp_path / "map.pgm")
        text = f"image: map.pgm\nresolution: {resolution}\nfree_thresh: 0.25\n"
        (tmp_path / "map.yaml").write_text(text)
        return tmp_path / "map.yaml"

    return path


def verdicts(path):
    """Return whether `solve` finds a way out, and whether the referee of a run does."""
    is_solved = mazebot.solve(mazebot.load(path), "wave").outcome == "solved"
    return is_solved, TrueFloor(RunSettings(path).build(), 4).has_way_out()


@pytest.mark.parametrize(("outside", "in_the_gap"), [(GREY, GREY), (GREY, FLOOR), (FLOOR, FLOOR)])
@pytest.mark.parametrize(("pixels", "is_open"), [(1, False), (8, False), (13, False), (18, True)])
def test_a_hole_that_no_robot_could_pass_is_no_exit(saved, outside, in_the_gap, pixels, is_open):
    image = room(outside)
    image[10, 40 : 40 + pixels] = in_the_gap
    assert verdicts(saved(image)) == (is_open, is_open)
    assert ("holes" in mazebot.load(saved(image)).assumed) is not is_open


def test_a_slanted_wall_with_holes_is_closed(saved):
    image = np.asarray(Image.fromarray(room(FLOOR)).rotate(30, expand=True, fillcolor=FLOOR)).copy()
    rows, columns = np.nonzero(image == WALL)
    image[rows[::7], columns[::7]] = FLOOR
    assert verdicts(saved(image)) == (False, False)


def test_a_route_takes_the_door_and_not_a_nearer_hole(saved):
    image = room()
    image[30:55, 10] = FLOOR
    image[40, 109] = FLOOR
    assert mazebot.solve(mazebot.load(saved(image)), "wave", start=(100, 40)).length == 90


def test_a_maze_for_a_smaller_robot_keeps_its_corridors(saved):
    blocks = mazebot.load("plain")
    lattice = np.ones((2 * blocks.height + 1, 2 * blocks.width + 1), bool)
    lattice[1::2, 1::2] = False
    lattice[::2, 1::2] = blocks.horizontal
    lattice[1::2, ::2] = blocks.vertical
    image = np.where(lattice, WALL, FLOOR).astype(np.uint8).repeat(5, 0).repeat(5, 1)
    assert mazebot.solve(mazebot.load(saved(image)), "wave").outcome == "solved"


def test_unknown_space_inside_stops_a_robot_too_and_holds_no_start(saved):
    image = room()
    image[30:55, 10] = FLOOR
    image[11:69, 25:35] = GREY
    image[11:40, 70:109] = GREY
    image[50, 50] = GREY  # a speck
    path = saved(image)
    assert verdicts(path) == (False, False)
    world = RunSettings(path).build()
    column, row = world.floor_plan.cell_at(world.start.position)
    assert image[row, column] == FLOOR
    assert world.walls.clearance(world.floor_plan.point_of((50, 50))) > 0.25
    with pytest.raises(mazebot.BadInputError, match="inside a wall"):
        RunSettings(path, start=(1.8, 1.1, 0)).build()
