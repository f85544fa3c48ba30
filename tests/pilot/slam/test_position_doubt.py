import numpy as np
import pytest

from mazebot.pilot.slam.position_doubt import Doubt, Noise

SLANT = np.exp(0.5j)


def errors(long, short, count=20_000):
    x, y = np.random.default_rng(0).standard_normal((2, count))
    return SLANT * (long * x + 1j * short * y)


def test_its_ellipse_lies_along_the_errors_and_holds_95_in_100():
    offsets = errors(0.2, 0.05)
    doubt = Doubt.of(offsets)
    assert doubt.long == pytest.approx(2.448 * 0.2 * SLANT, abs=0.01)
    assert np.mean([doubt.holds(error) for error in offsets]) == pytest.approx(0.95, abs=0.005)
    assert np.abs(doubt.rim).min() == pytest.approx(2.448 * 0.05, abs=0.005)


@pytest.mark.parametrize("offset", [0j, 0.1 * SLANT, 0.1j * SLANT])
@pytest.mark.parametrize("short", [0, 0.03, 0.06])
def test_its_reach_from_a_spot_holds_95_in_100(offset, short):
    offsets = errors(0.06, short)
    reach = Doubt.of(offsets).reach_from(offset)
    assert np.mean(np.abs(offset + offsets) < reach) == pytest.approx(0.95, abs=0.007)


def test_the_noise_is_the_same_in_every_run_and_new_at_every_call():
    one, other = Noise(), Noise()
    first = one(np.full(50, 2.0))
    assert (first == other(np.full(50, 2.0))).all()
    assert first.std() == pytest.approx(2, rel=0.05)
    assert abs(np.corrcoef(first.ravel(), one(np.ones(50)).ravel())[0, 1]) < 0.05
