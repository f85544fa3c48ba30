"""The wide filters give what SciPy's do."""

import numpy as np
import pytest
from scipy import ndimage

from mazebot.maze.pictures.min_max_filters import brightest, darkest


@pytest.mark.parametrize("size", [1, 2, 3, 8, 13, 50])
def test_they_agree_with_scipy(size):
    pixels = np.random.default_rng(size).integers(0, 2**16, (31, 40, 3), np.uint16)
    assert np.array_equal(brightest(pixels, size), ndimage.maximum_filter(pixels, (size, size, 1)))
    grey = pixels[..., 0]
    assert np.array_equal(darkest(grey, size), ndimage.minimum_filter(grey, size))
