"""The still picture of a solved maze."""

from dataclasses import replace

import numpy as np
import pytest

from mazebot import BadInputError, generate, load, solve
from mazebot.maze.files import parse
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.view.grid.network import MAX_PLACES, picture_of_network
from mazebot.view.grid.still import picture_of
from mazebot.view.ui import theme

CELL = 48  # pixels, in a small maze
MARGIN = 24


def where(picture, colour):
    return np.abs(picture.astype(int) - colour).max(axis=2) < 5


def cell_of(picture, layers, place):
    row, column = layers.at(place)
    return picture[MARGIN + row * CELL :, MARGIN + column * CELL :][:CELL, :CELL]


def is_in_the_middle(colour, cell):
    return where(cell, colour)[CELL // 2, CELL // 2]


def test_it_shows_the_start_the_end_the_route_and_the_rest_of_the_walk():
    maze = load("plain")
    layers = CellLayers(maze)
    solution = solve(maze, "wall-left")
    picture = picture_of(layers, solution)
    expected = dict.fromkeys(maze.cells(), theme.PANEL)
    expected |= dict.fromkeys(solution.walk, theme.TRAIL)
    expected |= dict.fromkeys(solution.route, theme.PATH)
    expected |= {maze.start: theme.ONCE, solution.route[-1]: theme.LIDAR}
    assert len(set(expected.values())) == 5
    for cell, colour in expected.items():
        assert is_in_the_middle(colour, cell_of(picture, layers, cell)), cell


def test_it_shows_an_algorithms_state_and_leaves_the_layers_as_they_were():
    maze = load("hall")
    layers = CellLayers(maze)
    solution = solve(maze, "wave")
    on_the_route = solution.route[1]
    layers.draw_route(solution.route)
    layers.numbers[layers.at(on_the_route)] = 88
    layers.frontier[layers.at((0, 0))] = True
    layers.tint[layers.at((1, 0))] = Tint.FILLED
    layers.set_passage(layers.chalk, (0, 2), (1, 2), 2)
    layers.paint_cell((2, 0), (140, 44, 48))
    picture = picture_of(layers, solution)
    assert is_in_the_middle(theme.FRONTIER, cell_of(picture, layers, (0, 0)))
    assert is_in_the_middle(theme.FILLED, cell_of(picture, layers, (1, 0)))
    assert is_in_the_middle((140, 44, 48), cell_of(picture, layers, (2, 0)))
    assert where(cell_of(picture, layers, (0, 2)), theme.TWICE).any()
    corner = cell_of(picture, layers, on_the_route)[4:20, 4:20]
    assert (corner.min(axis=2) > 150).sum() > 10
    assert layers.tint[layers.at(on_the_route)] == Tint.ROUTE


def test_a_towers_route_has_a_gap_at_the_stairs():
    tower = load("tower")
    layers = CellLayers(tower)
    picture = picture_of(layers, solve(tower, "dijkstra"))
    gap = picture[:, MARGIN + tower.width * CELL :][:, :CELL]
    assert where(picture, theme.PATH).any()
    assert not where(gap, theme.PATH).any()
    assert where(picture, theme.UP).any()
    assert where(picture, theme.DOWN).any()


def test_among_tiny_cells_the_walk_shows_in_place_of_the_chalk():
    maze = generate(420, 6, seed=1)
    layers = CellLayers(maze)
    layers.chalk[:] = 1
    picture = picture_of(layers, solve(maze, "tremaux"))
    assert picture.shape[1] > 4 * maze.width
    for colour in (theme.WALL, theme.PATH, theme.TRAIL, theme.ONCE, theme.LIDAR):
        assert where(picture, colour).sum() > 100


def test_a_solid_cell_without_a_wall_differs_from_a_wall():
    maze = generate(4, 4, shape="round")
    blocked = maze.floor_plan.blocked.copy()
    blocked[: maze.height // 2] = False
    maze = replace(maze, floor_plan=replace(maze.floor_plan, blocked=blocked))
    picture = picture_of(CellLayers(maze), solve(maze, "wave"))
    top = picture[: len(picture) // 2 - 20]
    assert where(top, theme.KEY).sum() > 100
    assert not where(top, theme.WALL).any()
    assert where(picture, theme.WALL).sum() > 100


def test_a_network_is_drawn_with_its_route_unless_it_is_too_large():
    metro = load("metro")
    picture = picture_of_network(metro, solve(metro, "dijkstra"))
    for colour in (theme.PATH, theme.MAPPED_WALL, theme.ONCE, theme.LIDAR):
        assert where(picture, colour).sum() > 100
    links = "".join(f"{place},{place + 1},1\n" for place in range(MAX_PLACES))
    line = parse(f"from,to,cost\n{links}").between("0", "9")
    with pytest.raises(BadInputError, match="at most 500 places"):
        picture_of_network(line, solve(line, "dijkstra"))
