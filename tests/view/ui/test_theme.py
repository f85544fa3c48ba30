"""The colours, as colour-blind people see them."""

from itertools import combinations

import numpy as np
import pytest

from mazebot.view.ui import theme

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize(
    "names",
    [
        "ROBOT RIVAL",
        "GOOD BAD",
        "WALKED RETRACED SEEN_FLOOR FILLED",
        "TRAIL PATH LIDAR",
        "FRONTIER MAPPED_WALL",
    ],
)
def test_colours_that_alone_tell_things_apart_stay_apart_for_the_colour_blind(eye, names):
    linear = (np.array([getattr(theme, name) for name in names.split()]) / 255) ** 2.2
    seen = 255 * np.clip(linear @ np.transpose(EYES[eye]), 0, 1) ** (1 / 2.2)
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 30
