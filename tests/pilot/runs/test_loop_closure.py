"""Once round a loop of bare corridors, in which only the odometry tells how far it has gone."""

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.planning.hulls import distances_to
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from tests.helpers import boards, box
from tests.pilot.tiers import thorough_case

SIDE = 15  # m
LOOP = boards(box(-0.5, -0.5, SIDE + 0.5, SIDE + 0.5), box(0.5, 0.5, SIDE - 0.5, SIDE - 0.5))


# With these seeds it drifts by more than a cell of the map, so there is something to correct.
@pytest.mark.parametrize(("lidar", "seed"), [("lds-02", 1), thorough_case("lds-01", 0)])
def test_after_60_metres_it_is_back_at_the_start_and_no_wall_is_drawn_twice(lidar, seed):
    mission = Mission(goal=-5 - 5j, max_time=400)
    run = SimulatedRun(World(LOOP, Pose(), mission, lidar=LIDARS[lidar], seed=seed), "pledge")
    base = run.simulator.base
    pilot = run.pilot
    is_in_doubt = []
    for has_arrived in (lambda metres: metres > 20, lambda metres: metres < 0.8):
        while not has_arrived(abs(base.pose.position)):
            assert run.result is None
            run.tick()
            is_in_doubt.append(pilot.map.doubt.holds(pilot.pose.position - base.pose.position))
    assert abs(pilot.pose.position - base.pose.position) < 0.05
    assert pilot.map.doubt.metres < 0.05
    assert np.mean(is_in_doubt) > 0.8
    walls = pilot.map.wall_points(pilot.map.whole)
    assert distances_to(walls[np.abs(walls) < 4], LOOP.points(0.01)).max() < 0.06
    assert any("corrects its map" in event.text for event in pilot.log.events)


@pytest.mark.slow
def test_unsure_at_a_goal_near_its_start_it_goes_to_fix_its_position_and_comes_back():
    ring = boards(box(-0.4, -0.4, 24.4, 4.4), box(0.4, 0.4, 23.6, 3.6))
    mission = Mission(goal=0.5 + 4j, goal_radius=0.1)
    result = SimulatedRun(World(ring, Pose(1.5), mission), "pledge").finish()
    assert result.cause is Cause.REACHED_GOAL
    assert any("is unsure" in event.text for event in result.events)
    assert result.distance < 60  # m, so not the long way back
