"""The robot finds itself on a map, wherever it is put down."""

import math

import pytest

import mazebot
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.inputs import ControlCycle
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from tests.helpers import SMALL, assert_escapes, boards, box, pose_error, run_until
from tests.pilot.tiers import quick, thorough, thorough_case

MAZE = mazebot.generate(5, 5, seed=3, braid=0.3)
GOAL = (2.25, 0.25)
# A half turn maps it onto itself.
TWIN = boards(box(-1, -0.75, 1, 0.75), [-0.5 - 0.75j, -0.5 + 0.25j], [0.5 + 0.75j, 0.5 - 0.25j])


@pytest.fixture(scope="module")
def first_map(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps") / "first.yaml"
    assert mazebot.run(MAZE, "tremaux", goal=GOAL, save_map=path).outcome == "solved"
    return path


def places_on_the_way(seconds):
    run = SimulatedRun(RunSettings(MAZE, goal=GOAL).build(), "tremaux")
    run_until(run, seconds)
    return run


@pytest.mark.parametrize(
    ("seconds", "turn"), [(9, -1.0), thorough_case(5, 2.0), thorough_case(13, 3.1)]
)
def test_a_second_run_starts_anywhere_and_reaches_the_first_runs_goal(first_map, seconds, turn):
    x, y, yaw = places_on_the_way(seconds).simulator.base.pose
    run = SimulatedRun(
        RunSettings(MAZE, from_map=first_map, start=(x, y, yaw + turn)).build(), "dijkstra"
    )
    assert_escapes(run)
    assert abs(run.simulator.base.pose.position - complex(*GOAL)) < 0.15
    assert run.frame.gap_to(RunSettings(MAZE).build().start) < 0.1


def test_on_another_mazes_map_it_says_that_it_cannot_tell_where_it_is(first_map):
    result = mazebot.run(mazebot.generate(3, 3, seed=1), from_map=first_map, cell_size=0.8)
    assert (result.outcome, result.contacts) == ("gave_up", 0)
    assert result.cause is Cause.NOT_LOCATED


def twin_run(start):
    mapped_from = Pose(-0.75, -0.5, math.pi / 2)
    world = World(TWIN, start, Mission(start.to_local(0.75 + 0.5j), max_time=200))
    run = SimulatedRun(world, "dijkstra")
    as_mapped = World(TWIN, mapped_from, Mission(mapped_from.to_local(0.75 + 0.5j)))
    run.pilot = as_mapped.briefing("dijkstra", run.pilot._algorithm).pilot()
    return run, mapped_from.move_to(start)


@quick
def test_where_two_places_look_alike_to_the_end_it_sets_off_for_neither():
    run, _ = twin_run(Pose(0, 0.1, 0.3))
    result = run.finish()
    assert (result.outcome, result.cause) == ("gave_up", Cause.NOT_LOCATED)
    assert "2 places look alike" in result.reason


@quick
def test_a_rough_hint_settles_which_of_two_places_it_is():
    run, truth = twin_run(Pose(0, 0.1, 0.3))
    run.pilot.take_hint(truth.then(Pose(0.15, -0.1, 0.25)))
    assert_escapes(run)


def test_a_carried_robot_stops_and_once_told_finds_itself_on_its_own_map(tmp_path, monkeypatch):
    earlier = places_on_the_way(4).simulator.base.pose
    log = start_recording(recording_to(tmp_path / "bag", None), pytest.fail)
    run = SimulatedRun(RunSettings(MAZE, goal=GOAL).build(), "tremaux", log)
    run_until(run, 14)
    own_map = run.pilot.map
    there = earlier.then(Pose(yaw=0.8))
    run.simulator.base.put_down(there)
    run_until(run, 17)
    assert run.pilot.is_lost
    assert abs(run.simulator.base.pose.position - there.position) < 0.1
    assert run.simulator.base.velocity == (0, 0)

    taken_by = ControlCycle.taken_by
    with monkeypatch.context() as patch:

        def told_to_start(cycle, pilot):
            patch.undo()  # it is told once
            return taken_by(cycle._replace(was_put_down=True), pilot)

        patch.setattr(ControlCycle, "taken_by", told_to_start)
        assert_escapes(run)
    assert run.pilot.map is own_map
    assert max(map(abs, pose_error(run))) < 0.06
    mazebot.assert_replays(tmp_path / "bag", tolerance=0)


def test_a_second_run_that_starts_at_the_exit_knows_the_outline_from_its_map(tmp_path):
    mazebot.run(SMALL, "explorer", save_map=tmp_path / "map.yaml")
    result = mazebot.run(SMALL, from_map=tmp_path / "map.yaml", start=(1.45, 0.25, 1.0))
    assert (result.outcome, result.contacts, result.distance < 2.5) == ("solved", 0, True)


@thorough
def test_where_its_maps_outside_proves_doubtful_it_explores_on():
    pen = boards([1 + 0.3j, -0.4 + 0.3j, -0.4 - 0.3j, 1 - 0.3j])
    first = SimulatedRun(World(pen, Pose(), Mission()), "explorer")
    assert_escapes(first)
    bay = boards([1 + 0.3j, 1 + 2j, 4 + 2j, 4 - 2j, 1.8 - 2j])  # built since, round the exit
    world = World(pen + bay, Pose(), Mission(max_time=250)).with_map(first.stop().map)
    assert_escapes(SimulatedRun(world, "dijkstra"))
