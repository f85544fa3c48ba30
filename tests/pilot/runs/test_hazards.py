"""Bumps, edges and being lifted, on a model of a TurtleBot 4 that backs off by itself."""

import numpy as np
import pytest

from mazebot.core.outcome import Cause
from mazebot.pilot.slam.occupancy_grid import WALL
from mazebot.robot.hazards import Hazard, HazardKind
from tests.create3 import FORK, ONE_WAY, ROOM, SHOE, has_stairs, run_on, world_of
from tests.helpers import boards, box, run_until
from tests.pilot.tiers import quick, thorough_case


@quick
@pytest.mark.parametrize("algorithm", [thorough_case("tremaux"), "explorer"])
def test_it_touches_a_low_object_once_and_goes_round(algorithm):
    run, base = run_on(world_of(ROOM, SHOE, goal=2.1 + 0j), ROOM, algorithm)
    assert (run.finish().outcome, base.touches) == ("solved", 1)


@quick
@pytest.mark.parametrize(
    ("algorithm", "yaw"),
    [("tremaux", 0.4), thorough_case("pledge", 0.4), thorough_case("explorer", 0)],
)
def test_it_tries_an_edge_once_and_does_not_call_that_no_exit(algorithm, yaw):
    run, base = run_on(world_of(ONE_WAY, start=(0, 0, yaw)), ONE_WAY, algorithm, has_stairs)
    result = run.finish()
    assert (result.outcome, base.touches) == ("gave_up", 1)
    assert result.cause is Cause.BLOCKED
    assert "something that the lidar cannot see" in result.reason


def test_it_takes_the_other_way_and_the_edge_is_a_wall_on_its_map():
    run, base = run_on(world_of(FORK), FORK, "pledge", has_stairs)
    assert (run.finish().outcome, base.touches) == ("solved", 1)
    image = run.map
    x, y = np.nonzero(image.cells == WALL)
    walls = image.corner + (x + 0.5 + 1j * (y + 0.5)) * image.resolution
    for across in (-0.3, 0, 0.3):
        assert np.abs(walls - complex(1.3, across)).min() < 0.1


@pytest.mark.parametrize("slant", [thorough_case(0), 0.6])
def test_an_edge_with_no_wall_at_its_ends_is_not_tried_again_farther_along(slant):
    hall = boards(box(-1, -1.8, 3, 1.8))
    world = world_of(hall, goal=2.5 + 0j, max_time=90)
    run, base = run_on(world, hall, "explorer", lambda p: p.real > 1.2 + slant * p.imag)
    assert (run.finish().outcome, base.touches) == ("gave_up", 1)


def test_after_a_lift_it_stands_until_it_is_started_and_has_mapped_no_edge():
    run, base = run_on(world_of(FORK), FORK, "explorer")
    run_until(run, 5)
    run.pilot.feel([Hazard(5.0, HazardKind.EDGE, 0.0, 0.7)])  # as the hand tips it
    run_until(run, 5.3)
    base.is_lifted = True
    run_until(run, 6)
    base.is_lifted = False
    driven = run.simulator.referee.distance
    run_until(run, 12)
    assert run.simulator.referee.distance == driven
    assert (run.pilot.is_lost, run.pilot.map.felt.things) == (True, [])
    run.pilot.put_down()
    assert run.finish().outcome == "solved"
