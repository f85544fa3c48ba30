from mazebot.core.geometry import Pose
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator


def watched(seconds, *, in_shadow, mission=None, carry_at=None):
    """A pilot beside a robot that stands still. Gives it, its steps, and its maps."""
    simulator = Simulator(RunSettings().build())
    pilot, steps, maps, odometry = (
        Briefing("pledge", BURGER, mission or Mission()).pilot(),
        [],
        [],
        [],
    )
    while simulator.time < seconds:
        if carry_at and simulator.time > carry_at:
            simulator.base.pose = Pose(3.6, 0.9, 0.7)
        reading, scan = simulator.tick()
        odometry.append(reading)
        if scan:
            steps.append(
                ControlCycle(simulator.time, scan, odometry).taken_by(pilot, in_shadow=in_shadow)
            )
            maps, odometry = [*maps, pilot.map], []
    return pilot, steps, maps


def test_a_robot_that_ignores_its_commands_has_stalled_only_if_it_was_meant_to_obey():
    assert watched(25, in_shadow=False)[0].verdict.outcome == "fault"
    _, steps, _ = watched(25, in_shadow=True)
    assert {step.status.state for step in steps[3:]} == {"running"}
    assert min(step.command.speed for step in steps) >= 0


def test_it_says_how_the_run_would_end_and_goes_on():
    pilot, steps, _ = watched(3, in_shadow=True, mission=Mission(max_time=1))
    assert (steps[-1].status.state, pilot.verdict) == ("gave_up", None)


def test_a_robot_that_is_carried_off_gets_a_new_map():
    _, steps, maps = watched(9, in_shadow=True, carry_at=2)
    assert (len(set(maps)), steps[-1].status.state) == (2, "running")
