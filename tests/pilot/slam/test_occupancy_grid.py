import numpy as np
import pytest

from mazebot.core.geometry import rectangle
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.perception.felt_obstacles import FeltObstacle
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import FREE, UNKNOWN, WALL, OccupancyGrid
from mazebot.pilot.slam.position_doubt import SAMPLES
from tests.helpers import boards, box, legs_at
from tests.pilot.scenes import ANGLES, HALL, look, mapped

ROOM = boards(box(-1, -1, 1.3, 1))
SCREEN = boards([0.6 - 0.3j, 0.6 + 0.3j])


def has_wall_at(grid, point):
    return grid.walls(GridWindow.around(point, 0.1)).any()


def test_the_image_tells_floor_and_walls_from_what_lies_behind_them():
    image = mapped(ROOM + SCREEN).image()
    indices = (np.array([0.3, 0.585, 0.9]) + 0.01j - image.corner) / image.resolution
    cells = image.cells[indices.real.astype(int), indices.imag.astype(int)]
    assert list(cells) == [FREE, WALL, UNKNOWN]


def test_a_wall_that_beams_pass_through_is_cleared_but_one_that_was_bumped_is_not():
    grid = mapped(ROOM + SCREEN)
    grid.felt.things.append(FeltObstacle(np.array([-0.5 + 0j])))
    look(grid, ROOM, 0j)
    assert (has_wall_at(grid, 0.6), has_wall_at(grid, -0.5)) == (False, True)


def test_what_appears_on_empty_floor_is_a_person_until_it_has_stayed_for_five_seconds():
    grid = look(mapped(ROOM), ROOM + legs_at(0.6), 0j, scans=20)
    assert (len(grid.people) > 0, has_wall_at(grid, 0.55)) == (True, False)
    look(grid, ROOM + legs_at(0.6), 0j, scans=15)
    assert (len(grid.people) > 0, has_wall_at(grid, 0.55)) == (False, True)


def cell_at(image, point):
    index = (point - image.corner) / image.resolution
    return image.cells[int(index.real), int(index.imag)]


def test_the_image_keeps_what_the_map_has_forgotten():
    grid = mapped(ROOM + SCREEN)
    before = grid.image().cells
    grid.forget_all_but(0j, 0.18)
    assert not len(grid.wall_points(grid.whole))
    assert (grid.image().cells == before).all()


def test_a_chairs_leg_that_single_beams_hit_is_a_wall_in_the_image():
    spot = 2.5 * np.exp(1j * ANGLES[10])
    leg = Walls(np.array([spot]), np.array([spot + 0.001]), 0.02)
    grid = look(OccupancyGrid(), HALL + leg, 0j, scans=5)
    (post,) = grid.posts(GridWindow.around(spot, 0.3))
    assert abs(post - spot) < 0.05
    image = grid.image()
    assert WALL in [cell_at(image, post + corner) for corner in rectangle(0.01, 0.01)]


def test_legs_glimpsed_from_afar_do_not_shut_the_way_that_it_has_driven():
    grid = mapped(HALL, *np.arange(0, 2.6, 0.05))
    look(grid, HALL + boards([0.5 - 0.05j, 0.5 + 0.05j]), 2.5 + 0j)
    assert has_wall_at(grid, 0.5)
    image = grid.image()
    assert {cell_at(image, x + 0.01j) for x in np.arange(0.4, 0.6, 0.01)} == {FREE}


def test_no_wall_stays_under_the_robot():
    grid = mapped(ROOM + SCREEN)
    grid.clear_footprint(0.6 + 0j, 0.2)
    assert (has_wall_at(grid, 0.6), has_wall_at(grid, 0.6 + 0.3j)) == (False, True)


def test_a_wall_that_was_drawn_twice_is_one_after_the_correction():
    grid = OccupancyGrid()
    wall = boards([-1 + 0.5j, 1 + 0.5j])
    look(grid, wall, 0j)
    look(grid, boards([-1 + 0.7j, 1 + 0.7j]), 1.2j, node=1)  # its other face, 0.2 m off
    moves = np.array([[0, 0, 0], [0, -0.2, 0]])
    grid.bend(Correction(np.array([0, 1.2j]), moves, np.zeros((2, 3, SAMPLES))))
    assert np.abs(grid.wall_points(grid.whole).imag - 0.5).max() < 0.04
    assert np.abs(grid.far_map.walls().imag - 0.5).max() < 0.11
    assert grid.trail == pytest.approx([0, 1j])
    assert grid.is_seen_at(np.array([0.3j, 0.7j])).all()
