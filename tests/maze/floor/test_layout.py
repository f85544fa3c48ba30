import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.floor.layout import SHAPES, Layout, room_around
from tests.helpers import SMALL


def test_a_square_maze_has_its_bottom_left_post_at_the_origin():
    layout = Layout(SMALL, 0.5)
    assert layout.walls.extent == pytest.approx((-0.01 - 0.01j, 1.51 + 1.51j))
    assert layout.pose_in((0, 0), Heading.NORTH) == pytest.approx((0.25, 1.25, math.pi / 2))
    assert layout.walls.clearance(0.75 + 0.75j) == pytest.approx(0.24)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(3))
def test_the_narrowest_gap_between_walls_that_do_not_meet_is_the_cell_size(shape, seed):
    closed = Maze.all_walls(4, 4)
    layout = Layout(replace(closed, vertical=~closed.vertical), 0.45, shape, seed)
    walls = layout.walls
    lines = np.linspace(walls.starts, walls.ends, 40).T.reshape(5, -1)
    gaps = [np.abs(lines[row][:, None] - lines[row + 1]).min() for row in range(4)]
    assert 0.449 < min(gaps) < 0.6


@pytest.mark.parametrize("shape", ["crooked", "curved"])
def test_bent_mazes_have_walls_at_many_angles(shape):
    walls = Layout(SMALL, 0.5, shape, seed=1).walls
    off_square = np.degrees(np.angle((walls.ends - walls.starts) ** 4)) / 4
    assert len(set(np.round(off_square))) > 8
    assert np.ptp(off_square) > 15


def test_a_room_leaves_its_margin_on_every_side():
    room = room_around(Layout(SMALL, 0.5).walls, 2.0)
    assert room.extent == pytest.approx((-2.02 - 2.02j, 3.52 + 3.52j))
