"""What the window makes of the statuses, and what it asks for. No node runs here."""

import csv
import logging
from dataclasses import replace

import pygame
import pytest

from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.robot.events import Event, EventCause
from mazebot.robot.holds import HoldCause
from mazebot.robot.mission import REACHED_THE_GOAL
from mazebot.robot.node_status import (
    GuardStatus,
    MadeMap,
    RefereeStatus,
    SolverSetup,
    SolverStatus,
)
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.robot.status import Phase, Status
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.sources.scene import Scene
from mazebot_ros.common.services import ESTOP, PAUSE, PUT_BACK, RELEASE, RESET, SPEED_RUN, START
from mazebot_ros.view.remote_robot import RemoteRobot
from mazebot_ros.view.scorer import Scorer
from tests.helpers import boards, box
from tests.view.player import Player

pytestmark = pytest.mark.quick

# The words are not those of the nodes, so nothing here can depend on them.
STOPPED = GuardStatus(HoldCause.EMERGENCY_STOP, "halt", Driver.NOBODY)
READY = SolverStatus(Status(Phase.WAITING, "bereit"), "pledge", 1, is_held=True, is_ready=True)
RUNNING = SolverStatus(Status(Phase.RUNNING, "unterwegs"), "pledge", 1, began=10.0)
SOLVED = replace(RUNNING, status=Status.of(REACHED_THE_GOAL), time=12.5)


class Nodes:
    """A `Remote` that notes what the window asks for, with the window's robot and clock."""

    def __init__(self):
        self.services = {ESTOP, PAUSE}
        self.asked = []
        self.commands = []
        self.time = 0.0
        self.scene = Scene(BURGER, is_remote=True)
        scorer = Scorer(self.scene, logging.getLogger("view"), is_saved=True)
        self.robot = RemoteRobot(self.scene, scorer, self, lambda: True, lambda: self.time)

    def has(self, name):
        return name in self.services

    def has_guard(self):
        return self.has(ESTOP)

    def call(self, *services):
        self.asked += services

    def set(self, node, **values):
        self.asked.append(values)

    def drop_waiting(self):
        self.asked.clear()

    def steer(self, command):
        self.commands.append(command)

    def asked_within(self, seconds):
        """Let that time pass, and return all that was asked since the last call."""
        for _ in range(round(seconds / 0.125)):
            self.time += 0.125
            self.robot.advance(0.125)
        asked = self.asked
        self.asked = []
        return asked


@pytest.fixture
def nodes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the table of runs is saved there
    return Nodes()


@pytest.fixture
def teacher(nodes):
    yield Player(lambda app: Contest(app, nodes.robot), (800, 600))
    pygame.quit()


def reads(teacher, text):
    teacher.wait(0)
    return text in " ".join(teacher.text.split())


def test_an_emergency_stop_is_asked_for_until_the_guard_confirms_it(nodes):
    nodes.call(RELEASE)  # it still waits for its service
    nodes.robot.hand_back()
    nodes.robot.emergency_stop()
    assert nodes.asked_within(0) == [ESTOP]
    assert (nodes.asked_within(1), nodes.scene.not_held) == ([ESTOP] * 4, "")
    nodes.asked_within(1.5)
    assert nodes.scene.not_held == "no guard answers"
    nodes.robot.hear_guard(STOPPED)
    assert (nodes.asked_within(1), nodes.scene.not_held) == ([], "")
    nodes.robot.hear_guard(replace(STOPPED, not_held="it is still moving"))
    nodes.asked_within(1)
    assert nodes.scene.not_held == "it is still moving"
    nodes.asked_within(1.5)
    assert nodes.scene.not_held == "no guard answers"


def test_with_no_guard_the_solver_is_paused_once_and_a_later_guard_is_still_stopped(nodes):
    nodes.services = {PAUSE}
    nodes.robot.emergency_stop()
    assert nodes.asked_within(0.25) == [PAUSE] * 2
    nodes.robot.hear_solver(replace(RUNNING, is_held=True))
    assert (nodes.asked_within(3), nodes.scene.not_held) == ([], "")
    nodes.robot.hear_solver(RUNNING)  # after Space
    assert nodes.asked_within(1) == []
    nodes.services.add(ESTOP)
    assert nodes.asked_within(0.25) == [ESTOP]
    nodes.robot.hand_back()
    assert nodes.asked_within(1) == [RELEASE]


def test_the_wheel_is_handed_back_only_after_the_last_command_has_landed(nodes):
    for command in (Command(0.1, 0), Command(0.1, 0), STOP):
        nodes.robot.steer(command)
    assert nodes.commands == [Command(0.1, 0), STOP]
    nodes.robot.hand_back()
    assert nodes.asked_within(0.125) == []
    assert nodes.asked_within(1) == [RELEASE]


def test_a_simulated_robot_is_put_back_and_a_real_one_waits_to_be_carried(nodes):
    nodes.robot.reset()
    nodes.robot.speed_run()
    assert nodes.asked_within(0) == [RESET, SPEED_RUN]
    nodes.scene.walls = boards(box(-1, -1, 1, 1))
    nodes.robot.reset()
    nodes.robot.speed_run()
    assert nodes.asked_within(0) == [PUT_BACK, SPEED_RUN, PUT_BACK, START]


def saved_rows(folder, *columns):
    (file,) = folder.glob("runs-*.csv")
    rows = csv.DictReader(file.read_text().splitlines())
    return [tuple(row[column] for column in columns) for row in rows]


def test_on_a_real_robot_the_solver_times_each_run_and_the_table_is_saved(nodes, tmp_path):
    nodes.robot.hear_setup(SolverSetup({"max_speed": "0.1"}, Finish(1 + 0j)))
    nodes.robot.hear_solver(RUNNING)
    nodes.robot.hear_driver(Driver.PLAYER)
    nodes.asked_within(0.125)
    nodes.robot.hear_solver(SOLVED)
    columns = "driver", "outcome", "time", "judge", "max_speed", "finish"
    first = "pledge and player", "solved", "12.5", "solver", "0.1", "goal 1.00,0.00"
    assert saved_rows(tmp_path, *columns) == [first]
    nodes.robot.hear_solver(replace(RUNNING, run=2, began=40.0))
    nodes.robot.close()
    assert saved_rows(tmp_path, "outcome") == [("solved",), ("stopped",)]


def test_a_referee_overrules_the_solver(nodes, tmp_path):
    nodes.robot.hear_referee(RefereeStatus(began=9.0))
    nodes.asked_within(0.125)
    assert nodes.scene.status == Status(Phase.RUNNING, "another node is driving")
    nodes.robot.hear_solver(SOLVED)
    assert nodes.robot.table.ended == []
    nodes.robot.hear_solver(READY)
    nodes.robot.hear_referee(RefereeStatus(2, 9.0, REACHED_THE_GOAL, 11.0, 1.5))
    nodes.asked_within(0.125)
    assert (nodes.scene.status.verdict, nodes.scene.is_ready) == (REACHED_THE_GOAL, False)
    columns = "time", "distance", "contacts", "judge"
    assert saved_rows(tmp_path, *columns) == [("11.0", "1.5", "2", "referee")]


def test_the_scene_follows_the_solvers_run_lidar_and_finish(nodes):
    scene = nodes.scene
    nodes.robot.hear_solver(RUNNING)
    scene.start = Pose(1, 1, 0)
    scene.move_robot(Pose())
    nodes.robot.hear_solver(replace(RUNNING, lidar_yaw=3.0, lidar_upside_down=True, counter=90))
    nodes.robot.hear_setup(SolverSetup(finish=Finish(1j)))
    nodes.asked_within(0.125)
    assert (scene.robot.lidar_mount.yaw, scene.robot.lidar_is_upside_down) == (3.0, True)
    assert (scene.trail, scene.notes.counter, scene.finish.goal) == ([0j], 90, 1 + 2j)
    nodes.robot.hear_solver(replace(RUNNING, run=2))
    assert scene.trail == []


@pytest.mark.parametrize("is_own", [True, False], ids=["by X, unconfirmed", "by someone else"])
def test_no_key_but_enter_releases_an_emergency_stop(nodes, teacher, is_own):
    nodes.scene.walls = boards(box(-1, -1, 1, 1))
    nodes.robot.hear_solver(READY)
    teacher.press("left")
    if is_own:
        teacher.press("x")
    else:
        nodes.robot.hear_guard(replace(STOPPED, has_motors_off=True))
        assert reads(teacher, "Emergency stop The motors are off")
    teacher.press("s", "r", "space")
    assert RELEASE not in nodes.asked_within(1)
    teacher.press("return")
    assert nodes.asked_within(1) == [RELEASE]


def test_the_window_shows_the_next_runs_settings_and_its_keys_change_them(nodes, teacher):
    nodes.robot.hear_solver(READY)
    parameters = {"algorithm": "dijkstra", "max_speed": "0.1"}
    nodes.robot.hear_setup(SolverSetup(parameters, made_map=MadeMap.SOLVED))
    for text in ("Ready Put the robot", "Dijkstra", "Speed: 0.1 m/s", "Map: just made"):
        assert reads(teacher, text), teacher.text
    nodes.robot.hear_guard(GuardStatus(max_speed=0.05))
    assert reads(teacher, "0.05 m/s (guard)")
    teacher.press("a", "k", "space")
    teacher.drop("lab.yaml")
    teacher.drop("mine.py")
    assert nodes.asked_within(0) == [
        {"algorithm": "pledge"},
        {"max_speed": "0.15"},
        START,
        {"map": "lab.yaml", "start": ""},
        {"algorithm": "mine.py"},
    ]
    nodes.robot.hear_guard(replace(STOPPED, not_held="it is still moving"))
    assert reads(teacher, "Cannot hold the robot Stop it by hand: it is still moving")


def test_a_player_can_drive_a_robot_that_is_ready_but_not_one_that_is_paused(nodes, teacher):
    nodes.robot.hear_solver(READY)
    teacher.wait(0)
    teacher.hold("up")
    assert nodes.commands[-1].speed > 0
    nodes.robot.hear_solver(replace(RUNNING, is_held=True))
    teacher.wait(0.2)
    assert nodes.commands[-1] == STOP


@pytest.mark.parametrize("event", ["KEYUP", "WINDOWFOCUSLOST", "QUIT"])
def test_a_robot_that_the_player_drives_stops_with_the_key_the_focus_or_the_window(
    nodes, teacher, event
):
    teacher.click_at(200 + 100j)
    assert nodes.commands == []  # a stray click must not move a real robot
    teacher.hold("left")
    assert nodes.commands[-1].turn_rate > 1
    teacher.send(getattr(pygame, event), key=pygame.K_LEFT)
    assert nodes.commands[-1] == STOP


def test_events_are_timed_from_the_start_of_the_run():
    nodes = Nodes()
    nodes.robot.hear_events([Event(14.0, 1j, EventCause.STALL, "festgefahren")])
    nodes.robot.hear_solver(RUNNING)
    nodes.robot.advance(0)
    assert nodes.scene.events == [Event(4.0, 1j, EventCause.STALL, "festgefahren")]
