"""A maze as flat arrays."""

import numpy as np

from mazebot import load
from mazebot.maze.generate.generators import boxed
from mazebot.play.cell_layers import EAST, SOUTH, SOUTH_EAST, SOUTH_WEST, CellLayers


def test_a_towers_floors_lie_side_by_side_with_a_gap():
    tower = load("tower")
    layers = CellLayers(tower)
    assert layers.at((1, 2, 1)) == (2, tower.width + 2)
    assert layers.place_at(2, tower.width + 2) == (1, 2, 1)
    assert layers.place_at(2, tower.width) is None


def test_a_route_is_the_same_in_both_directions():
    route = [(0, 0), (1, 0), (1, 1), (2, 2), (1, 3)]
    for cells in (route, route[::-1]):
        layers = CellLayers(boxed(4, 4))
        layers.draw_route(cells)
        passages = [[EAST, 0, 0], [SOUTH, 0, 1], [SOUTH_EAST, 1, 1], [SOUTH_WEST, 2, 2]]
        assert np.argwhere(layers.route).tolist() == passages


def test_a_cell_is_painted_and_wiped():
    layers = CellLayers(boxed(2, 2))
    for cell, colour in (((0, 0), (1, 2, 3)), ((1, 0), (4, 5, 6)), ((0, 1), (1, 2, 3))):
        layers.paint_cell(cell, colour)
    layers.paint_cell((0, 0), None)
    assert layers.paints == [(1, 2, 3), (4, 5, 6)]
    assert layers.paint.tolist() == [[0, 2], [1, 0]]
