import math

import numpy as np
import pytest

from mazebot.core.errors import BadInputError
from mazebot.core.finish import Bounds
from mazebot.core.outcome import Cause, Outcome
from mazebot.robot.mission import Mission

SQUARE = Bounds(-1, -1, 1, 1)


@pytest.mark.parametrize(
    ("mission", "short_of_it", "there", "cause"),
    [
        (Mission(goal=2 + 0j), (1.84, 9), (1.86, 0.1), Cause.REACHED_GOAL),
        (Mission(bounds=SQUARE), (0.99, 9), (1.01, 0.1), Cause.LEFT_BOUNDS),
        (Mission(exit_clearance=0.8), (5, 0.79), (5, 0.81), Cause.OUTSIDE),
        (Mission(), (5, 1.19), (5, 1.21), Cause.OUTSIDE),
    ],
)
def test_each_finish_has_its_cause(mission, short_of_it, there, cause):
    assert mission.arrival_at(*short_of_it) is None
    verdict = mission.arrival_at(*there)
    assert (verdict.outcome, verdict.cause) == (Outcome.SOLVED, cause)


@pytest.mark.parametrize(
    ("time", "robot", "cause"), [(10.1, 0j, Cause.OUT_OF_TIME), (0, 2.1j, Cause.TOO_FAR)]
)
def test_each_limit_has_its_cause(time, robot, cause):
    mission = Mission(max_time=10, max_radius=2)
    assert mission.limit_reached(9.9, 1.9j) is None
    verdict = mission.limit_reached(time, robot)
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, cause)


def test_only_open_floor_far_from_the_goal_is_off_course():
    points = np.array([-1, -1, 3], complex)
    clearances = np.array([2.0, 0.3, 2.0])
    mission = Mission(goal=2 + 0j)
    assert list(mission.is_off_course(points, clearances, [0j])) == [True, False, False]
    assert list(mission.is_off_course(points, clearances, [0j, 1.8, 0j])) == [True, False, True]
    assert not Mission().is_off_course(points, clearances, [0j]).any()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"goal": complex(math.nan, 0)}, "two finite numbers"),
        ({"bounds": Bounds(1, 1, 2, 2)}, "round the start"),
        ({"exit_clearance": 0.1}, "exit_clearance"),
    ],
)
def test_an_impossible_mission_is_refused(values, message):
    with pytest.raises(BadInputError, match=message):
        Mission(**values)
