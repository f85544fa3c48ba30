"""The solver from one run to the next, on the built-in simulator and without ROS."""

import logging
import math
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import mazebot
from mazebot import BadInputError
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.briefing.run_options import SAVE_MAP
from mazebot.briefing.solver_options import SOLVER_OPTIONS
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.pilot import Pilot
from mazebot.robot.events import EventCause
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.holds import HoldCause
from mazebot.robot.node_status import GuardStatus, MadeMap, RefereeStatus
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.robot.status import Phase
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator
from mazebot_ros.solver.run_series import RunSeries
from mazebot_ros.solver.settings import SolverSettings
from mazebot_ros.solver.start_frame import in_start_frame
from tests.helpers import EXAMPLE, SMALL

quick = pytest.mark.quick
LOGGER = logging.getLogger("solver")
IN_A_CORRIDOR = 0.25, 0.25, 0.0  # it leads straight ahead for 1.25 m, and then out of the maze


class Lab:
    """The `SolverHost` of a simulated robot, and the person who stands beside it."""

    def __init__(self, start=IN_A_CORRIDOR, *, autostart=True, bag=None, **parameters):
        self.simulator = Simulator(RunSettings(SMALL, start=start).build())
        self.drives_real_wheels = False
        self.trouble = ""
        self.command = None
        self.hazards = []
        texts = {option.name: "" for option in (*SOLVER_OPTIONS, SAVE_MAP)}
        texts |= {name: str(value) for name, value in parameters.items()}
        recorder = start_recording(recording_to(bag, None), print)
        self.runs = RunSeries(self, SolverSettings(texts, LOGGER), recorder, autostart=autostart)

    @property
    def time(self):
        return self.simulator.time

    def obstruction(self):
        return self.trouble

    def send(self, command):
        self.command = command
        if self.runs.driver is not Driver.PLAYER:
            self.simulator.command(command)

    def show_setup(self, setup):
        self.setup = setup

    def set_own_parameters(self, texts):
        self.runs.change_settings(texts)

    def set(self, **parameters):
        self.set_own_parameters({name: str(value) for name, value in parameters.items()})

    @property
    def status(self):
        return self.runs.status()

    @property
    def state(self):
        return self.status.status.state

    @property
    def pose(self):
        return self.simulator.base.pose

    def scan(self, count=1):
        for _ in range(count):
            readings = []
            scan = None
            while scan is None:
                reading, scan = self.simulator.tick()
                readings.append(reading)
            self.runs.take_scan(scan, readings, self.hazards)
            self.hazards = []

    def until(self, condition):
        for _ in range(600):
            if condition():
                return
            self.scan()
        raise AssertionError(self.status)

    def until_moving(self):
        self.until(lambda: self.command and self.command.speed > 0)

    def until_over(self):
        self.until(lambda: self.status.status.verdict)
        return self.state

    def steer(self, speed, until):
        self.runs.driver = Driver.PLAYER
        self.simulator.command(Command(speed, 0))
        self.until(lambda: until(self.pose.x))
        self.simulator.command(STOP)
        self.scan(3)
        self.runs.driver = Driver.SOLVER

    def carry_to(self, *pose):
        self.simulator.base.put_down(Pose(*pose))

    def feel(self, kind):
        self.hazards = [Hazard(self.time, kind)]
        self.scan()

    def assert_stands_still(self, state):
        for _ in range(4):
            self.scan()
            assert (self.command, self.state) == (STOP, state)


@quick
def test_it_waits_for_a_start_pauses_goes_on_and_forgets_the_maze():
    lab = Lab(autostart=False)
    lab.assert_stands_still(Phase.WAITING)
    assert (lab.status.is_ready, lab.status.is_held, lab.status.began) == (True, True, None)
    lab.runs.start()
    lab.until(lambda: lab.pose.x > 0.4)
    began = lab.status
    assert began.status.state is Phase.RUNNING
    lab.runs.pause()
    assert lab.command == STOP
    lab.assert_stands_still(Phase.PAUSED)
    assert (lab.status.is_ready, lab.status.is_held) == (False, True)
    lab.runs.start()
    lab.until_moving()
    assert (lab.status.run, lab.status.began) == (began.run, began.began)
    lab.runs.reset()
    assert lab.command == STOP
    lab.assert_stands_still(Phase.WAITING)
    assert (lab.status.run, lab.status.began) == (began.run + 1, None)
    assert abs(lab.runs.run.pilot.pose.position) < 0.05


@quick
def test_it_stands_still_for_an_obstruction_the_guard_and_a_lack_of_scans():
    lab = Lab()
    lab.trouble = "nothing subscribes"
    lab.assert_stands_still(Phase.WAITING)
    assert (lab.status.status.reason, lab.status.is_ready) == ("nothing subscribes", False)
    lab.trouble = ""
    lab.runs.driver = Driver.NOBODY
    lab.runs.hear_guard(GuardStatus(HoldCause.BAD_SETUP, "a rival"))
    lab.assert_stands_still(Phase.PAUSED)
    assert lab.status.status.reason == "the guard holds it: a rival"
    lab.runs.driver = Driver.SOLVER
    for interrupt in (lab.runs.scans_stopped, lab.runs.skip_scan):
        lab.until_moving()
        interrupt()
        assert lab.command == STOP


@quick
def test_a_run_ends_with_its_cause_and_its_time_and_only_a_reset_begins_another():
    lab = Lab(goal="0.4,0")
    assert lab.until_over() is Outcome.SOLVED
    status = lab.status
    assert (status.status.cause, status.claims) == (Cause.REACHED_GOAL, True)
    assert status.began + status.time == pytest.approx(lab.time, abs=0.3)
    assert "the run is over" in lab.runs.start()
    lab.assert_stands_still(Outcome.SOLVED)
    assert lab.status.time == status.time
    lab.runs.next_run()
    lab.assert_stands_still(Phase.WAITING)
    lab.runs.reset()
    lab.until(lambda: lab.state is Phase.RUNNING)


@quick
def test_before_a_run_its_frame_begins_anew_whenever_it_may_be_wrong():
    lab = Lab(autostart=False)

    def begins_anew(after):
        lab.scan(7)
        number = lab.status.run
        after()
        lab.scan(3)
        return lab.status.run > number

    assert not begins_anew(lambda: None)
    assert begins_anew(lambda: lab.carry_to(0.8, 1.25, 2.0))
    assert begins_anew(lambda: lab.feel(HazardKind.LIFT))
    assert begins_anew(lab.runs.skip_scan)
    robot = replace(lab.runs.run.briefing.robot, lidar_mount=Pose(-0.03, 0, 0))
    assert begins_anew(lambda: lab.runs.remount(robot))
    assert lab.runs.run.briefing.robot is robot


@quick
def test_a_robot_that_is_lifted_in_a_run_waits_for_a_start():
    lab = Lab()
    lab.until_moving()
    lab.feel(HazardKind.LIFT)
    lab.assert_stands_still(Phase.PAUSED)
    assert "picked up" in lab.status.status.reason


@quick
def test_settings_are_refused_whole_and_most_can_be_set_only_between_runs():
    lab = Lab(autostart=False)
    for changes, refusal in [
        ({"seed": 3, "algorithm": "magic"}, "unknown algorithm"),
        ({"bounds": "1,1,2,2"}, "round the start"),
        ({"map": "missing.yaml"}, "cannot read"),
        ({"save_map": "map.txt"}, "must end in"),
    ]:
        with pytest.raises(BadInputError, match=refusal):
            lab.set(**changes)
    assert lab.runs.settings.briefing.seed == 0
    with pytest.raises(BadInputError, match="no map yet"):
        lab.runs.speed_run()
    lab.set(algorithm="a-star")
    lab.runs.start()
    lab.assert_stands_still(Phase.WAITING)
    assert ("needs a map" in lab.status.status.reason, lab.status.algorithm) == (True, "a-star")
    lab.set(algorithm="pledge")
    lab.until_moving()
    assert (lab.runs.run.briefing.algorithm, lab.setup.is_finish_moved) == ("pledge", False)
    with pytest.raises(BadInputError, match="algorithm can be set only between runs"):
        lab.set(algorithm="tremaux")
    lab.set(max_speed=0.05, goal="1,0")
    lab.scan(8)
    assert 0 < lab.command.speed <= 0.05
    assert (lab.setup.max_speed, lab.setup.finish, lab.setup.is_finish_moved) == (
        0.05,
        Finish(1 + 0j),
        True,
    )


@quick
def test_the_finish_stays_where_the_robot_was_driven_to_though_it_starts_elsewhere():
    lab = Lab(autostart=False)
    with pytest.raises(BadInputError, match="does not know where it is"):
        lab.runs.finish_here()
    lab.scan(2)
    with pytest.raises(BadInputError, match="drive the robot to the finish first"):
        lab.runs.finish_here()
    lab.steer(0.2, lambda x: x > 0.8)
    finish = lab.pose.x
    lab.runs.finish_here()
    assert lab.setup.made_map is MadeMap.SOLVED
    with pytest.raises(BadInputError, match="seems to be at the finish"):
        lab.runs.start()
    lab.steer(-0.2, lambda x: x < 0.55)
    lab.runs.start()
    assert lab.setup.finish.goal == pytest.approx(finish - lab.pose.x, abs=0.03)


@quick
def test_only_a_solved_run_replaces_a_solved_map_and_a_speed_run_plans_on_it(tmp_path):
    file = tmp_path / "map.yaml"
    lab = Lab(goal="0.5,0", save_map=file)
    lab.until_over()
    assert yaml.safe_load(file.read_text())["mazebot_goal"] == pytest.approx([0.5, 0])
    solved = lab.runs.settings.made_map
    picture = file.with_suffix(".pgm").read_bytes()

    lab.runs.next_run()
    lab.carry_to(*IN_A_CORRIDOR)
    lab.runs.start()
    lab.until_moving()
    lab.runs.speed_run()  # which ends that run unsolved
    assert lab.runs.settings.made_map is solved
    assert (lab.status.algorithm, lab.status.is_ready) == ("dijkstra", True)
    assert lab.runs.shown_map() is solved.image
    lab.runs.start()
    assert lab.until_over() is Outcome.SOLVED
    assert lab.runs.settings.made_map is solved
    assert file.with_suffix(".pgm").read_bytes() == picture


@quick
def test_driving_back_to_the_start_by_hand_spoils_no_map():
    lab = Lab()
    lab.until(lambda: lab.pose.x > 0.5)
    lab.runs.next_run()
    made = lab.runs.settings.made_map
    lab.steer(-0.2, lambda x: x < 0.35)
    lab.runs.speed_run()
    assert lab.runs.settings.made_map is made


@quick
@pytest.mark.parametrize(
    ("algorithm", "note"),
    [("pledge", "counter"), ("tremaux", "marked_once"), ("ball-of-string", "turbo")],
)
def test_the_status_has_the_notes_of_its_algorithm_and_no_others(algorithm, note):
    lab = Lab((0.75, 0.75, 0.0), algorithm=algorithm)
    lab.until(lambda: getattr(lab.status, note) is not None)
    others = {"counter", "marked_once", "turbo"} - {note}
    assert [getattr(lab.status, other) for other in others] == [None, None]


@quick
def test_a_run_that_is_under_way_at_the_end_leaves_its_map(tmp_path):
    lab = Lab(save_map=tmp_path / "map.yaml")
    lab.until_moving()
    lab.runs.close()
    assert ((tmp_path / "map.yaml").exists(), lab.setup.made_map) == (True, MadeMap.UNSOLVED)


@quick
def test_an_algorithms_file_is_read_again_for_each_run_and_a_broken_one_is_waited_on(tmp_path):
    own = Path(shutil.copy(EXAMPLE, tmp_path))
    lab = Lab(algorithm=own)
    own.write_text("def choose(place, ways:")
    lab.runs.reset()
    lab.assert_stands_still(Phase.WAITING)
    assert own.name in lab.status.status.reason
    shutil.copy(EXAMPLE, own)
    lab.runs.reset()
    lab.until(lambda: lab.state is Phase.RUNNING)


@quick
@pytest.mark.parametrize("is_real", [True, False])
def test_on_a_real_robot_a_users_drive_passes_a_guard_even_if_none_runs(user_file, is_real):
    file = user_file("def drive(scan, odom):\n    return 0.2, 0")
    lab = Lab((1.0, 1.25, 0.0), algorithm=file)
    lab.drives_real_wheels = is_real
    lab.scan(20)
    assert lab.pose.x > 1.1
    lab.runs.mark_finish(Finish(1j))
    lab.scan()
    assert lab.runs.run.made_map().finish == Finish(1j)
    assert (lab.simulator.referee.contacts == 0, lab.status.claims) == (is_real, False)


@quick
def test_a_played_bag_keeps_its_settings_and_names_no_code_to_run():
    lab = Lab()
    recorded = replace(lab.runs.settings.briefing, algorithm="pledge")
    runs = RunSeries(lab, SolverSettings({}, LOGGER, recorded), None, autostart=True)
    with pytest.raises(BadInputError, match="settings that it was recorded with"):
        runs.mark_finish(Finish(1j))
    runs.take_recorded_briefing(replace(recorded, algorithm="stranger.py"), None)
    assert runs.run.briefing.algorithm == "tremaux"


@quick
def test_a_place_is_converted_from_a_known_frame_and_refused_in_any_other():
    starts = {"odom": Pose(1, 1, math.pi / 2)}
    assert in_start_frame(Pose(1, 3, math.pi), "odom", starts) == pytest.approx((2, 0, math.pi / 2))
    assert in_start_frame(Pose(1, 3, math.nan), "maze", starts) == (1, 3, 0)
    with pytest.raises(BadInputError, match="in the frame 'map'; give it in maze or odom"):
        in_start_frame(Pose(), "map", starts)
    with pytest.raises(BadInputError, match="not two finite numbers"):
        in_start_frame(Pose(math.nan), "maze", starts)


@pytest.mark.parametrize("has_hint", [False, True])
def test_a_carried_robot_waits_until_it_is_told_and_then_finds_its_goal(tmp_path, has_hint):
    lab = Lab((0.75, 0.75, 0.0), goal="-0.5,-0.5", bag=tmp_path / "bag")
    lab.until(lambda: lab.pose.y > 1.1 and lab.pose.x < 0.9)
    lab.carry_to(1.2, 0.75, 2.5)
    assert (lab.until_over(), lab.status.status.cause) == (Outcome.FAULT, Cause.LOST)
    first_began = lab.status.began
    if has_hint:
        lab.runs.hint = Pose(0.4, 0.05, lab.pose.yaw - 0.2)
    assert "find itself" in lab.runs.start()
    lab.scan()
    assert lab.runs.hint is None
    assert lab.until_over() is Outcome.SOLVED
    assert abs(lab.pose.position - (0.25 + 0.25j)) < 0.17
    assert lab.status.began > first_began
    lab.runs.close()
    mazebot.assert_replays(tmp_path / "bag", tolerance=1e-6)


def test_a_second_run_from_elsewhere_has_the_first_runs_frame_and_goal():
    lab = Lab((0.75, 0.75, 0.0), goal="-0.5,-0.5")
    assert lab.until_over() is Outcome.SOLVED
    lab.runs.speed_run()
    lab.carry_to(1.0, 1.25, math.pi)
    lab.scan(5)
    lab.runs.start()
    assert lab.until_over() is Outcome.SOLVED
    assert abs(lab.pose.position - (0.25 + 0.25j)) < 0.17
    assert lab.status.start.position == pytest.approx(0.25 + 0.5j, abs=0.08)


def test_a_given_map_brings_its_finish_and_is_never_saved_over(tmp_path):
    file = tmp_path / "map.yaml"
    mazebot.run(SMALL, start=IN_A_CORRIDOR, goal=(1.0, 0.25), save_map=file)
    picture = file.with_suffix(".pgm").read_bytes()
    lab = Lab(autostart=False, save_map=file)
    lab.set(algorithm="a-star")
    lab.set(map=file)
    lab.runs.start()
    assert (lab.until_over(), lab.status.status.cause) == (Outcome.SOLVED, Cause.REACHED_GOAL)
    assert file.with_suffix(".pgm").read_bytes() == picture


def test_a_second_run_that_has_not_found_itself_saves_no_finish_on_its_map(tmp_path):
    mazebot.run(SMALL, start=IN_A_CORRIDOR, goal=(1.0, 0.25), save_map=tmp_path / "map.yaml")
    lab = Lab((1.0, 1.25, 2.0), algorithm="a-star", map=tmp_path / "map.yaml")
    lab.until(lambda: lab.runs.run.made_map())
    assert lab.runs.run.mission.finish.is_marked
    assert lab.runs.run.made_map().finish == Finish()


def test_it_says_when_the_lidar_is_not_mounted_as_it_was_told():
    lab = Lab()
    robot = lab.simulator.robot
    lab.simulator.robot = replace(robot, lidar_mount=robot.lidar_mount._replace(yaw=math.pi))
    lab.until(lambda: lab.status.lidar_yaw is not None)
    assert abs(lab.status.lidar_yaw) == pytest.approx(math.pi, abs=0.05)


@quick
def test_a_hold_between_two_scans_and_the_ruling_reach_the_events_and_the_bag(tmp_path):
    lab = Lab(autostart=False, bag=tmp_path / "bag")
    runs = lab.runs
    runs.hear_guard(GuardStatus(HoldCause.NO_COMMAND, "it has not begun"))
    lab.scan(3)
    runs.start()
    runs.hear_guard(GuardStatus())
    lab.scan(3)
    runs.hear_guard(GuardStatus(HoldCause.WALL_AHEAD, "a chair"))
    runs.hear_guard(GuardStatus())
    lab.scan(2)
    runs.hear_referee(RefereeStatus(verdict=Verdict(Outcome.GAVE_UP, Cause.OUT_OF_TIME, "late")))
    runs.close()
    (hold,) = [event for event in runs.run.pilot.log.events if event.cause == "hold"]
    assert "a chair" in hold.text
    replayed = mazebot.replay(tmp_path / "bag")
    assert [event.text for event in replayed.events if event.cause == "hold"] == [hold.text]
    assert (replayed.runs[-1].cause, replayed.max_command_error) == (Cause.OUT_OF_TIME, 0)


@quick
def test_the_pilots_recoveries_are_in_the_status_and_its_entrance_is_on_the_map(monkeypatch):
    entrance = Opening(0.25j, -0.25j)
    monkeypatch.setattr(Pilot, "entrance", entrance)
    lab = Lab()
    lab.until_moving()
    lab.runs.run.pilot.log.add(EventCause.RECOVERY, "afresh")
    assert lab.status.recoveries == 1
    assert lab.runs.run.made_map().entrance == entrance
