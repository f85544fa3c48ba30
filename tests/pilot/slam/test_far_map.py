import numpy as np

from mazebot.pilot.slam.line_features import LineFeatures
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from tests.helpers import boards, box
from tests.pilot.scenes import HALL, look, mapped

LONG_WALL = boards([-6 + 0.5j, 6 + 0.5j], [-0.5 - 0.5j, 1 - 0.5j])


def all_views(grid):
    return grid.far_map.views_from(lambda lidars: np.ones(len(lidars), bool))


def test_it_maps_walls_beyond_the_occupancy_grids_range():
    grid = mapped(HALL)
    assert grid.visible_wall_points(grid.whole).real.max() < 3.1
    assert grid.far_map.walls().real.max() > 4.9


def test_someone_who_has_walked_on_leaves_no_wall():
    grid = mapped(HALL + boards(box(2.4, -0.1, 2.6, 0.1)))
    assert np.abs(grid.far_map.walls() - 2.5).min() < 0.2
    assert np.abs(look(grid, HALL, 0j).far_map.walls() - 2.5).min() > 2


def test_a_wall_is_a_board_once_it_has_shown_two_faces_back_to_back():
    far_map = mapped(HALL).far_map
    points = 2.5j + np.linspace(0, 1, 11)
    for normal, is_board in ((-1j, False), (1, False), (1j, True)):
        far_map.add_faces(LineFeatures(points, np.full(11, normal, complex), np.zeros(11)), 0j)
        assert bool(len(far_map.boards())) == is_board


def test_a_ray_that_returns_shows_floor_up_to_its_wall():
    views = all_views(mapped(HALL, 0, 0.3))
    assert views.is_sure_floor(np.array([4.5, 5.5], complex), sight=1.1).tolist() == [True, False]


def test_silence_shows_floor_only_as_far_as_the_boards_have_returned():
    grid = OccupancyGrid()
    for spot in (0j, 0.3 + 0j):
        look(grid, LONG_WALL, spot, dark_beyond=1.5)
    sight = grid.far_map.sight_of(grid.far_map.walls())
    points = np.array([1.5 + 0j, 2.5 + 0j])
    assert all_views(grid).is_likely_floor(points, sight).tolist() == [True, False]


def test_a_dark_wall_stays_on_the_map_when_the_robot_is_too_far_to_see_it():
    room = boards(box(-1, -1, 4, 1))
    grid = look(OccupancyGrid(), room, 0j, dark_beyond=1.5)
    for _ in range(4):
        look(grid, room, 1.5 + 0j, dark_beyond=1.5)
    assert np.abs(grid.far_map.walls() + 1).min() < 0.1


def test_once_known_walls_have_been_missed_silence_is_sure_only_from_nearer():
    room = boards([-2 - 2j, -2 + 2j], [-0.5 + 0.5j, 0.5 + 0.5j], [-0.5 - 0.5j, 0.5 - 0.5j])
    grid = mapped(room, 0, 0, 0.3)
    point = np.array([3.3 + 0j])
    assert all_views(grid).is_sure_floor(point, sight=5)[0]
    look(grid, room, 0j, dark_beyond=1.5)
    assert not all_views(grid).is_sure_floor(point, sight=5)[0]


def test_a_board_that_it_has_seen_from_near_is_not_cleared_by_rays_from_afar():
    board = boards([2.5 - 0.5j, 2.5 + 0.5j])
    for seen_from, is_kept in ((2, True), (0, False)):
        grid = look(mapped(HALL + board, seen_from), HALL, 0j)
        assert (np.abs(grid.far_map.walls() - 2.5).min() < 0.2) == is_kept
