"""The pilot beside a robot that stands still, whatever it is told."""

from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Driver
from mazebot.robot.status import Phase
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator

ELSEWHERE = Pose(3.6, 0.9, 0.7)


class Bystander:
    """A pilot that is given a simulated robot's readings. Its commands go nowhere."""

    def __init__(self, mission=None, *, in_shadow=False, **config):
        self.simulator = Simulator(RunSettings().build())
        briefing = Briefing("pledge", BURGER, mission or Mission(), config=PilotConfig(**config))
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


def test_in_shadow_a_robot_that_is_carried_off_gets_a_new_map():
    bystander = Bystander(in_shadow=True)
    bystander.watch(2)
    first_map = bystander.pilot.map
    bystander.simulator.base.pose = ELSEWHERE
    assert bystander.watch(9)[-1].status.state is Phase.RUNNING
    assert bystander.pilot.map is not first_map
