"""The pilot beside a robot that stands still, whatever it is told."""

from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose, no_points
from mazebot.core.outcome import Cause, Outcome
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.pilot.slam.relocaliser import Relocaliser
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.robot.status import Phase
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from tests.helpers import boards, box
from tests.pilot.scenes import TEE

ELSEWHERE = Pose(3.6, 0.9, 0.7)
LONG_ROOM = World(boards(box(-2, -0.6, 1.5, 0.7)), Pose())


class Bystander:
    """A pilot that is given a simulated robot's readings. Its commands go nowhere."""

    def __init__(self, mission=None, *, world=None, prior_map=None, in_shadow=False, **config):
        self.simulator = Simulator(world or RunSettings().build())
        briefing = Briefing(
            "wave" if prior_map else "tremaux",
            BURGER,
            mission or Mission(),
            prior_map=prior_map,
            config=PilotConfig(**config),
        )
        self.pilot = briefing.pilot()
        self._in_shadow = in_shadow
        self._odometry = []

    def watch(self, until, change=lambda cycle: cycle):
        """Give the cycles up to that time, with the pilot's answers."""
        cycles = []
        while self.simulator.time < until:
            reading, scan = self.simulator.tick()
            self._odometry.append(reading)
            if scan:
                cycle = change(ControlCycle(self.simulator.time, scan, self._odometry))
                cycles.append(cycle.taken_by(self.pilot, in_shadow=self._in_shadow))
                self._odometry = []
        return cycles


def blind(cycle):
    return cycle._replace(scan=replace(cycle.scan, ranges=np.zeros(360)))


def without_odometry(cycle):
    return cycle._replace(odometry=[])


@pytest.mark.parametrize(
    ("failure", "trouble"),
    [(blind, SensorTrouble.BLIND), (without_odometry, SensorTrouble.NO_ODOMETRY)],
)
def test_it_stands_and_waits_for_a_sensor_as_long_as_it_is_told(failure, trouble):
    bystander = Bystander(sensor_patience=3)
    bystander.watch(1)
    waiting = bystander.watch(3.8, failure)[3:]
    assert bystander.pilot.sensor_trouble is trouble
    assert {(cycle.status.state, cycle.command) for cycle in waiting} == {(Phase.WAITING, STOP)}
    bystander.watch(5, failure)
    assert bystander.pilot.verdict == (Outcome.FAULT, Cause.SENSOR_FAILED, trouble.reason)
    assert not bystander.pilot.is_lost


def test_its_patience_begins_anew_when_the_sensor_comes_back():
    bystander = Bystander(sensor_patience=3)
    for start in (0, 3):
        bystander.watch(start + 1)
        bystander.watch(start + 3, blind)
    assert bystander.pilot.verdict is None


def test_after_a_gap_in_both_sensors_it_waits_until_the_odometry_covers_a_whole_scan():
    bystander = Bystander()
    bystander.watch(4)
    while bystander.simulator.time < 6:
        bystander.simulator.tick()
    (first,) = bystander.watch(6.2, without_odometry)
    second, *_, last = bystander.watch(7)
    states = [cycle.status.state for cycle in (first, second, last)]
    assert states == [Phase.WAITING, Phase.WAITING, Phase.RUNNING]


def test_it_waits_for_ever_for_the_first_odometry():
    bystander = Bystander(sensor_patience=1)
    bystander.watch(3, without_odometry)
    assert bystander.pilot.sensor_trouble is SensorTrouble.STARTING_UP
    assert bystander.pilot.verdict is None


def test_after_a_lift_it_stands_for_ever_and_is_lost():
    bystander = Bystander(sensor_patience=1, lost_patience=1)
    bystander.watch(1)
    bystander.pilot.feel([Hazard(1.0, HazardKind.LIFT)])
    assert {cycle.command for cycle in bystander.watch(4)} == {STOP}
    assert bystander.pilot.verdict is None
    assert bystander.pilot.is_lost


def test_scans_that_no_longer_fit_its_map_end_the_run_as_lost():
    bystander = Bystander(lost_patience=1)
    bystander.watch(4)
    bystander.simulator.base.pose = ELSEWHERE
    bystander.watch(6)
    assert bystander.pilot.verdict.cause is Cause.LOST
    assert bystander.pilot.is_lost


@pytest.mark.parametrize("driver", [Driver.PLAYER, Driver.NOBODY])
def test_it_stands_and_its_clock_stops_while_it_does_not_have_the_wheel(driver):
    bystander = Bystander(Mission(max_time=5))
    cycles = bystander.watch(6, lambda cycle: cycle._replace(driver=driver))
    assert {(cycle.status.state, cycle.command) for cycle in cycles} == {(Phase.PAUSED, STOP)}
    bystander.watch(10)
    assert bystander.pilot.status.state is Phase.RUNNING


@pytest.mark.parametrize(("driver", "is_kept"), [(Driver.PLAYER, False), (Driver.NOBODY, True)])
def test_its_algorithm_starts_afresh_after_a_player_but_not_after_a_pause(driver, is_kept):
    bystander = Bystander()
    bystander.watch(4)
    bystander.watch(4.5, lambda cycle: cycle._replace(driver=driver))
    assert (bystander.pilot.waypoint is not None) == is_kept


def test_it_stops_on_a_bump_and_then_backs_off():
    bystander = Bystander(world=LONG_ROOM)
    bystander.watch(4)
    bystander.pilot.feel([Hazard(4.0, HazardKind.BUMP, -0.3, 0.3)])
    first, second = bystander.watch(4.5)[:2]
    assert first.command == STOP
    assert second.command == (-0.08, 0)


def test_it_notices_being_slid_along_though_every_scan_fits():
    bystander = Bystander(world=LONG_ROOM)
    bystander.watch(4)
    assert not bystander.pilot.is_displaced
    for step in range(1, 9):
        bystander.simulator.base.pose = Pose(0, 0.02 * step, 0)
        bystander.watch(4 + 0.4 * step)
    assert bystander.pilot.sensor_trouble is None
    assert bystander.pilot.is_displaced


@pytest.mark.parametrize(("goal", "cause"), [(None, None), (1 + 0j, Cause.NOT_LOCATED)])
def test_not_found_on_its_map_it_goes_on_only_if_any_way_out_will_do(goal, cause, monkeypatch):
    monkeypatch.setattr(Relocaliser, "has_given_up", property(lambda search: search.has_searched))
    other_map = PriorMap(TEE.points(0.02), no_points())
    bystander = Bystander(Mission(goal), world=LONG_ROOM, prior_map=other_map)
    bystander.pilot.slam.mount.possible = [BURGER]  # it cannot check that without moving
    assert bystander.watch(3)[-1].status.cause is cause
    assert bystander.pilot.is_lost == (cause is not None)


@pytest.mark.parametrize(("mapped", "goal"), [(LONG_ROOM.walls, 1), (TEE, None)])
def test_the_finish_is_on_its_map_only_once_it_has_found_itself(mapped, goal):
    prior_map = PriorMap(mapped.points(0.02), no_points())
    bystander = Bystander(Mission(1 + 0j), world=LONG_ROOM, prior_map=prior_map)
    bystander.pilot.slam.mount.possible = [BURGER]
    assert bystander.pilot.finish_on_map.goal is None
    bystander.watch(2)
    assert bystander.pilot.finish_on_map.goal == goal


def test_a_robot_that_ignores_its_commands_is_stuck():
    bystander = Bystander(stall_timeout=1)
    bystander.watch(15)
    assert bystander.pilot.verdict.outcome is Outcome.FAULT
    assert bystander.pilot.verdict.cause is Cause.STUCK


def test_in_shadow_a_robot_that_ignores_its_commands_has_not_stalled():
    cycles = Bystander(in_shadow=True, stall_timeout=1).watch(10)
    assert {cycle.status.state for cycle in cycles[3:]} == {Phase.RUNNING}
    assert min(cycle.command.speed for cycle in cycles) >= 0


def test_in_shadow_it_says_how_the_run_would_end_and_goes_on():
    bystander = Bystander(Mission(max_time=1), in_shadow=True)
    assert bystander.watch(3)[-1].status.cause is Cause.OUT_OF_TIME
    assert bystander.pilot.verdict is None


def test_in_shadow_its_waypoint_follows_a_robot_that_is_driven_the_other_way():
    bystander = Bystander(world=LONG_ROOM, in_shadow=True)
    bystander.watch(1)
    first = bystander.pilot.waypoint
    bystander.simulator.command(Command(-0.2, 0))
    bystander.watch(5)
    assert bystander.pilot.pose.x < -0.7
    assert bystander.pilot.waypoint.real < first.real - 0.4


def test_in_shadow_a_robot_that_is_carried_off_gets_a_new_map():
    bystander = Bystander(in_shadow=True)
    bystander.watch(2)
    first_map = bystander.pilot.map
    bystander.simulator.base.pose = ELSEWHERE
    assert bystander.watch(9)[-1].status.state is Phase.RUNNING
    assert bystander.pilot.map is not first_map
