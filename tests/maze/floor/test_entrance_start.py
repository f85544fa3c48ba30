"""A maze whose own start is in an opening is a run from that entrance to another opening."""

import numpy as np
import pytest

import mazebot
from mazebot.cli.main import main
from mazebot.maze.files import parse
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.shortest_route import shortest_route
from tests.maze.pictures.camera import photograph

LINES = """\
o---o---o---o
|           |
o   o---o   o
| S |     {}
o   o---o---o
"""
BLOCKS = "#{}###\n#...#\n###.#\n#...#\n#{}###\n"


def assert_leads_through(world, at_least):
    entrance = world.entrance
    assert world.goal is None
    assert (world.start.facing / entrance.inward).real > 0.8
    assert shortest_route(world).length > at_least


@pytest.mark.parametrize("shape", ["square", "crooked", "curved"])
@pytest.mark.parametrize(
    "text",
    [LINES.format("   "), LINES.format("G  "), BLOCKS.format(".", "."), BLOCKS.format("S", "G")],
    ids=["lines", "lines with G", "blocks", "blocks with S and G"],
)
def test_a_text_maze_starts_facing_in_with_its_entrance_open(text, shape):
    assert_leads_through(RunSettings(parse(text), shape=shape).build(), at_least=1.5)


def test_it_faces_in_even_where_north_is_the_way_out():
    maze = parse("o   o---o\n| S     |\no   o   o\n|   |   |\no---o   o\n")
    assert RunSettings(maze).build().start.facing == pytest.approx(-1j)


def test_a_goal_inside_stays_a_goal_and_the_entrance_is_shut():
    world = RunSettings(parse("#S###\n#...#\n###G#\n#...#\n#.###\n")).build()
    assert world.goal == pytest.approx(1.75 + 1.25j)
    assert world.walls.clearance(0.75 + 2.5j) < 0.02


def test_from_another_start_a_goal_in_an_opening_stays_a_goal():
    assert RunSettings(parse(BLOCKS.format("S", "G")), start=(1.75, 1.25, 0)).build().goal


@pytest.mark.parametrize("seed", [0, 2, 4], ids=["a rectangle", "an L", "round"])
def test_a_photograph_with_two_openings_is_driven_from_one_to_the_other(tmp_path, seed):
    photo = photograph(seed)
    photo.image.save(tmp_path / "photo.png")
    world = RunSettings(str(tmp_path / "photo.png")).build()
    assert len(world.maze.outline.openings) == 2
    assert_leads_through(world, at_least=0.25 * photo.moves)


@pytest.mark.parametrize("name", ["maze.yaml", "maze.sdf", "maze.png"])
def test_a_converted_maze_keeps_its_entrance_for_the_robot_and_on_the_grid(tmp_path, name):
    (tmp_path / "maze.txt").write_text(LINES.format("G  "))
    assert main(["convert", str(tmp_path / "maze.txt"), str(tmp_path / name)]) == 0
    assert_leads_through(RunSettings(str(tmp_path / name)).build(), at_least=1.5)
    assert np.ptp(mazebot.solve(mazebot.load(tmp_path / name), "wave").route) == 2
