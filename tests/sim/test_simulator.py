import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot import BadInputError
from mazebot.core.geometry import Pose, cross
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.arena import touches
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.raycast import cast
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import NARROWEST, case
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.world import World
from tests.helpers import CLOSED, SMALL, boards, box, simulated_run_of

HALL = boards(box(-1, -1, 1, 9))


def drive(simulator, command, seconds):
    simulator.command(command)
    return [simulator.tick() for _ in range(round(seconds / TICK))]


@pytest.mark.parametrize("seed", range(6))
def test_culled_rays_hit_what_testing_every_face_hits(seed):
    world = case(seed, "pledge").build()
    origins = world.start.position + np.linspace(0, 0.05 + 0.02j, 360)
    angles = world.start.yaw + np.linspace(0, 6.7, 360)
    starts, ends = world.walls.faces
    directions = np.exp(1j * angles)[:, None]
    offsets = starts - origins[:, None]
    slant = cross(directions, ends - starts)
    along_beam = cross(offsets, ends - starts) / slant
    along_face = cross(offsets, directions) / slant
    hit = (along_beam > 0) & (along_beam <= 3.5) & (along_face >= 0) & (along_face <= 1)
    expected = np.where(hit, along_beam, np.inf).min(axis=1)
    assert cast(world.walls, origins, angles, 3.5) == pytest.approx(expected)


def test_the_lds_01_is_noisy_loses_packets_and_reports_zero_beyond_its_reach():
    ticks = drive(Simulator(World(HALL, Pose())), Command(), 40)
    ranges = np.array([scan.ranges for _, scan in ticks if scan])
    assert ranges.shape == (200, 360)
    ahead = ranges[:, 0][ranges[:, 0] > 0]
    assert ahead.mean() == pytest.approx(0.99 + 0.032, abs=0.005)
    assert ahead.std() == pytest.approx(0.015, rel=0.25)
    assert not ranges[:, 90].any()
    assert 0.002 < np.mean(ranges[:, 180:] == 0) < 0.02


def scans_of(lidar, walls=HALL):
    ticks = drive(Simulator(World(walls, Pose(), lidar=LIDARS[lidar])), Command(), 20)
    return [scan for _, scan in ticks if scan]


@pytest.mark.parametrize(("lidar", "rate"), [("lds-02", 10.75), ("lds-03", 10), ("rplidar", 7.4)])
def test_each_lidar_has_its_own_rate(lidar, rate):
    assert len(scans_of(lidar)) / 20 == pytest.approx(rate, abs=0.06)


def test_the_lds_02_has_nans_and_false_ranges_and_trims_a_blind_sector_ahead():
    ranges = np.concatenate([scan.ranges for scan in scans_of("lds-02")])
    assert 0.14 < np.isnan(ranges).mean() < 0.25
    assert 0.004 < (ranges > 8).mean() < 0.034
    against_a_wall = scans_of("lds-02", boards(box(-1, -1, 0.08, 1)))
    assert np.median([scan.angle_min for scan in against_a_wall]) > 0.8
    assert len({len(scan.ranges) for scan in against_a_wall}) > 10


def ranges_with(**faults):
    """One scan by an otherwise perfect lidar, a beam for each degree, with a board in view."""
    lidar = replace(LIDARS["ideal"], **faults)
    simulator = Simulator(World(HALL + boards([-0.5 - 0.2j, -0.5 + 0.2j]), Pose(), lidar=lidar))
    return drive(simulator, STOP, 0.2)[-1][1].ranges


@pytest.mark.parametrize(
    ("fault", "spoilt", "spared"),
    [
        ({"dark_beyond": 2.0}, 90, 0),
        ({"glossy_beyond": math.radians(60)}, 75, 30),
        ({"posts": (0.1j,)}, 90, 80),
    ],
)
def test_a_fault_of_the_field_spoils_only_its_own_beams(fault, spoilt, spared):
    perfect = ranges_with()
    faulty = ranges_with(**fault)
    assert faulty[spoilt] != perfect[spoilt]
    assert faulty[spared] == perfect[spared]


def test_a_beam_across_an_edge_may_read_between_the_two_surfaces():
    behind = slice(140, 220)
    assert np.count_nonzero(ranges_with(mixes_edges=True)[behind] != ranges_with()[behind]) == 2


def test_a_narrow_lidar_reports_only_its_field_of_view():
    assert len(ranges_with(field_of_view=math.pi)) == 181


@pytest.mark.parametrize(
    ("wall", "expected"),
    [
        ([0.047 - 1j, 0.047 + 1j], True),
        ([0.050 - 1j, 0.050 + 1j], False),
        ([-0.111 - 1j, -0.111 + 1j], True),
        ([-1 + 0.098j, 1 + 0.098j], True),
        ([-0.07 + 0.085j, -0.07 + 1j], False),  # a wall's end, in the notch behind a wheel
    ],
)
def test_contact_is_by_the_true_footprint(wall, expected):
    assert touches(BURGER, Pose(), boards(wall)) is expected


def test_the_base_accelerates_truncates_and_ignores_what_a_wheel_cannot_do():
    simulator = Simulator(World(HALL, Pose(yaw=math.pi / 2)))
    drive(simulator, Command(0.159, 0.009), 0.1)
    assert simulator.base.velocity == pytest.approx((0.1, 0))
    drive(simulator, Command(0.22, 0), 1)
    assert simulator.base.velocity == pytest.approx((0.15, 0))


def test_a_wall_stops_the_robot_but_not_its_odometry_and_counts_once():
    simulator = Simulator(World(HALL, Pose()))
    ticks = drive(simulator, Command(0.2, 0), 10)
    assert simulator.base.pose.x == pytest.approx(0.99 - 0.038, abs=0.006)
    assert abs(ticks[0][0].pose.move_to(ticks[-1][0].pose).position) > 1.8
    assert simulator.referee.contacts == 1
    assert simulator.referee.touches == [pytest.approx(simulator.base.pose.position, abs=0.01)]


@pytest.mark.parametrize(("off_the_wall", "slides"), [(0.26, True), (0.6, True), (1.05, False)])
def test_it_slides_along_a_wall_at_the_angles_at_which_gazebos_robot_does(off_the_wall, slides):
    simulator = Simulator(World(HALL, Pose(0.8, -0.6, math.pi / 2 - off_the_wall)))
    drive(simulator, Command(0.15, 0), 7)
    assert (simulator.base.pose.y > 0, simulator.referee.contacts) == (slides, 1)
    assert not touches(BURGER, simulator.base.pose, HALL)


def test_a_tail_that_touches_a_wall_does_not_end_a_turn():
    simulator = Simulator(World(HALL, Pose(0.895, 0, math.pi / 2)))
    drive(simulator, Command(0, 1), 3)
    assert simulator.referee.contacts == 1
    assert simulator.world.start.move_to(simulator.base.pose).yaw > 2.5


def test_odometry_drifts_while_standing():
    simulator = Simulator(World(HALL, Pose(), seed=0))
    ticks = drive(simulator, Command(), 60)
    assert 1 < abs(math.degrees(ticks[0][0].pose.move_to(ticks[-1][0].pose).yaw)) < 10
    assert simulator.base.pose == Pose()


@pytest.mark.parametrize(
    ("settings", "claim", "ruling"),
    [
        (RunSettings(SMALL), "solved", "fault"),
        (RunSettings(SMALL, start=(3, 0.5, 0)), "solved", "fault"),
        (RunSettings(SMALL, goal=(0.75, 0.89)), "solved", "solved"),
        (RunSettings(SMALL, goal=(0.75, 0.91)), "solved", "fault"),
        (RunSettings(SMALL), "no_exit", "fault"),
        (RunSettings(SMALL, room=1.0), "no_exit", "fault"),
        (RunSettings(SMALL, room=1.0, exit_clearance=1.2), "no_exit", "no_exit"),
        (RunSettings(CLOSED, cell_size=2.6), "solved", "fault"),
        (
            RunSettings(CLOSED, cell_size=2.6, start=(1.3, 2.6, 0), exit_clearance=1.2),
            "solved",
            "solved",
        ),
        (RunSettings(CLOSED), "no_exit", "no_exit"),
    ],
)
def test_the_referee_believes_the_truth_and_not_the_pilot(settings, claim, ruling):
    referee = Simulator(settings.build()).referee
    assert referee.judge(Verdict(Outcome(claim), Cause.UNSTATED, "so")).outcome == ruling


@pytest.mark.parametrize(
    ("position", "is_outside"),
    [
        (0.5 + 0.5j, False),
        (-0.3 + 3j, True),  # between the maze and a chair
        (3 + 3j, True),  # in the bay of the L, which is inside its convex hull
        (1.2 + 1.2j, True),
    ],
)
def test_the_outline_of_an_l_leaves_out_its_bay_and_the_furniture(position, is_outside):
    walls = boards([0, 8, 8 + 1j, 1 + 1j, 1 + 8j, 8j, 0], box(-2, 3, -1.7, 3.3))
    won = World(walls, Pose(0.5, 0.5, 0)).is_won_at(
        np.array([position]), np.array([walls.clearance(position)])
    )
    assert won.tolist() == [is_outside]


def test_the_guard_holds_a_player_who_drives_at_a_wall():
    run = SimulatedRun(World(HALL, Pose(0.6, 0, 0), Mission(max_time=4), has_guard=True), "pledge")
    run.player = Command(0.2, 0)
    result = run.finish()
    assert (result.contacts, result.distance > 0.1) == (0, True)


def test_a_start_in_a_wall_is_refused():
    with pytest.raises(BadInputError, match="inside a wall"):
        RunSettings(SMALL, start=(0.52, 0.75, 0)).build()


def test_the_suite_covers_every_shape_and_setting_at_its_narrowest():
    cases = [case(seed, "pledge") for seed in range(30)]
    tightest = [c for c in cases if c.cell_size == pytest.approx(NARROWEST + 0.02)]
    assert len({(c.shape, c.room) for c in tightest}) == 6
    assert max(c.cell_size for c in cases) == 1.17


def test_a_player_who_stands_still_runs_out_of_time():
    run = simulated_run_of(max_time=3)
    run.player = STOP
    result = run.finish()
    assert (result.reason, round(result.sim_time)) == ("it ran out of time after 3 s", 3)
