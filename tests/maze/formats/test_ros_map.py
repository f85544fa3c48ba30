import math

import numpy as np
import pytest
from PIL import Image

import mazebot
from mazebot import BadInputError, load, solve
from mazebot.cli.main import main
from mazebot.maze.floor.plan_to_cells import start_or_deepest
from mazebot.sim.run_settings import RunSettings

SHADES = {"#": 0, ".": 254, "?": 205}
ROWS = ["???????", "?#####?", "?#.?.#?", "?#...#?", "?###.#?", "???????"]
PIXELS = np.array([[SHADES[pixel] for pixel in row] for row in ROWS], np.uint8)
YAML = """\
image: room.pgm
resolution: 0.5
origin: [-1.0, 2.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""


@pytest.fixture
def read(tmp_path):
    def read(text=YAML, pixels=PIXELS):
        Image.fromarray(pixels).save(tmp_path / "room.pgm")
        (tmp_path / "room.yaml").write_bytes(text.encode())
        return load(tmp_path / "room.yaml")

    return read


def test_a_route_keeps_to_known_floor_and_ends_where_the_unknown_outside_begins(read):
    maze = read()
    assert solve(maze, start=(2, 2)).route == [(2, 2), (2, 3), (3, 3), (4, 3), (4, 4)]
    assert "deepest inside" in maze.assumed["start"]


@pytest.mark.parametrize(("more", "moves"), [("", 4), ("mazebot_trust_thresholds: true", 2)])
def test_the_map_savers_grey_is_floor_only_if_the_map_insists(read, more, moves):
    maze = read(YAML.replace("0.196", "0.25") + more)
    assert solve(maze, start=(2, 2), goal=(4, 2)).length == moves


def test_a_floor_that_is_drawn_all_in_that_grey_is_floor(read):
    maze = read(YAML.replace("0.196", "0.25"), np.minimum(PIXELS, 205))
    assert solve(maze, start=(2, 2), goal=(4, 2)).length == 2


@pytest.mark.parametrize("mode", ["trinary", "scale"])
def test_what_is_transparent_is_unknown(read, tmp_path, mode):
    alpha = np.where(PIXELS == 205, 0, 255).astype(np.uint8)
    Image.fromarray(np.dstack([PIXELS & alpha, alpha])).save(tmp_path / "room.png")
    maze = read(f"{YAML}mode: {mode}".replace(".pgm", ".png"))
    assert solve(maze, start=(2, 2), goal=(4, 2)).length == 4


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".NaN"])
def test_a_yaw_that_is_not_a_number_is_zero(read, yaw):
    assert read(YAML.replace("0.0]", f"{yaw}]")).floor_plan.corner == (-1, 2, 0)


def test_the_walls_stand_where_the_origin_puts_them(read):
    assert RunSettings(read()).build().walls.extent == pytest.approx((-0.5 + 2.5j, 2 + 4.5j))
    turned = read(YAML.replace("0.0]", f"{math.pi / 2}]"))
    assert RunSettings(turned).build().walls.extent == pytest.approx((-3.5 + 2.5j, -1.5 + 5j))


@pytest.mark.parametrize(
    ("text", "pixels"),
    [
        (YAML.replace("room.pgm", "/home/ubuntu/maps/room.pgm"), PIXELS),
        (YAML.replace("room.pgm", r"C:\Users\me\maps\Room.PGM"), PIXELS),
        (YAML.replace("room.pgm", "../maps/room.pgm"), PIXELS),
        ("\ufeff# My map\n\n" + YAML.replace("\n", "  \r\n"), PIXELS),
        ("My map\n" + YAML, PIXELS),
        (YAML.replace("0.5", "0,5").replace("image", "Image"), PIXELS),
        (YAML.replace("0.5", "5e-1") + "mode: trinary\n", PIXELS),
        (YAML.replace("negate: 0", "negate: true"), 255 - PIXELS),
        (YAML + "mode: raw\n", np.select([PIXELS == 0, PIXELS == 205], [100, 255]).astype("u1")),
    ],
)
def test_a_map_as_people_have_it_reads_like_the_clean_one(read, text, pixels):
    clean = read()
    other = read(text, pixels)
    assert np.array_equal(other.solid, clean.solid)
    assert start_or_deepest(other.floor_plan) == start_or_deepest(clean.floor_plan)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a ROS map"),
        ("wheel_separation: 0.16\n", "image is missing"),
        (YAML.replace("room.pgm", "hall.pgm"), "put hall.pgm beside it"),
        (YAML.replace("0.5", "0"), "resolution must be"),
        (YAML.replace(", 0.0]", "]"), "origin must be X,Y,YAW"),
        (YAML.replace("0.0]", "0.0"), "line 4"),
        (YAML + "mode: fancy\n", "unknown mode"),
        (YAML + "mazebot_version: 2\n", "upgrade it"),
    ],
)
def test_a_bad_map_names_the_cause(read, text, cause):
    with pytest.raises(BadInputError, match=rf"room\.yaml: .*{cause}"):
        read(text)


def test_an_oversized_map_is_refused(read):
    with pytest.raises(BadInputError, match="larger than 4096"):
        read(pixels=np.zeros((1, 5000), np.uint8))


def test_a_map_that_is_converted_keeps_its_pixels(read, tmp_path):
    read()
    assert main(["convert", str(tmp_path / "room.yaml"), str(tmp_path / "copy.yaml")]) == 0
    assert np.array_equal(Image.open(tmp_path / "copy.pgm"), PIXELS)


def test_version_1_of_the_start_and_goal_keys_is_read(read):
    keys = "mazebot_version: 1\nmazebot_start: [0.25, 3.75, 1.5]\nmazebot_goal: [1.25, 3.25]\n"
    world = RunSettings(read(YAML + keys)).build()
    assert (*world.start, world.goal) == pytest.approx((0.25, 3.75, 1.5, 1.25 + 3.25j))


@pytest.mark.parametrize(
    "algorithm", ["pledge", pytest.param("tremaux", marks=pytest.mark.thorough)]
)
def test_the_robot_gets_out_of_a_real_maze_from_its_deepest_corner(slam_map, algorithm):
    result = mazebot.run(slam_map, algorithm)
    assert (result.outcome, result.contacts) == ("solved", 0)
    assert result.distance > 4
