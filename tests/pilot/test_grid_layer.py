import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.grid_layer import GridLayer, GridWindow


def marked_points(layer, window):
    return window.points(np.nonzero(layer[window]), 1)


def test_a_layer_keeps_its_values_as_it_grows_in_every_direction():
    layer = GridLayer(bool)
    spots = [0.5 + 0.2j, -9, 9, -9j, 9j]
    for spot in spots:
        layer[GridWindow.around(complex(spot), 0)][:] = True
    found = marked_points(layer, GridWindow.around(0j, 10))
    assert np.sort(found.round(6)) == pytest.approx(np.sort(spots))


def test_a_layer_is_turned_and_shifted():
    layer = GridLayer(bool)
    window = GridWindow.around(0j, 2)
    layer[GridWindow.around(1 + 0j, 0)][:] = True
    layer.move(Pose(0.5, 0, math.pi / 2), window, window)
    assert marked_points(layer, window) == pytest.approx([0.5 + 1j])


def test_a_window_marks_only_the_points_within_it():
    window = GridWindow.around(0j, 0.5)
    cells = window.marked(np.array([0.2 - 0.1j, 0.6, -0.54j]), 1)
    assert window.centres[cells] == pytest.approx([0.2 - 0.1j])
