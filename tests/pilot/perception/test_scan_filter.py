import numpy as np
import pytest

from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Scan


@pytest.mark.parametrize("noise", [0.004, 0.015, 0.03])
@pytest.mark.parametrize("legs", [0, 80])
def test_furniture_is_not_taken_for_noise(noise, legs):
    random, ranges = np.random.default_rng(0), np.full(360, 2.5)
    ranges[: 3 * legs : 3] = random.uniform(0.6, 1.6, legs)
    ranges *= 1 + noise * random.standard_normal(360)
    returns = (
        ScanFilter(BURGER, DEFAULT_CONFIG).filter(Scan(0, 0, np.radians(1), 0.1, 8, ranges)).returns
    )
    assert returns.noise / returns.ranges == pytest.approx(noise, rel=0.3)
