"""The emergency stop beside another sender, such as Nav2, and what the window says of it."""

import time

import pygame
import pytest
import rclpy
from geometry_msgs.msg import Twist
from std_srvs.srv import SetBool

from mazebot.core.geometry import Pose
from mazebot.robot.messages import values_of
from mazebot.robot.signals import STOP, Command, Odometry
from mazebot.view.screens.robot.contest import Contest
from mazebot_ros.common import messages, topics
from tests.ros.guard.test_maze_guard import SOLVERS, Bench
from tests.view.player import Player


class TurtleBot3(Bench):
    """It obeys the last command of any sender, while its motors have power."""

    def __init__(self, graph, *, has_switch=True, obeys=True):
        super().__init__(graph)
        self.has_power, self.switched, self.x = True, [], 0.0
        self._obeys, self._moved_at = obeys, time.time()
        self._odometry = topics.ODOM.publisher(graph.node)
        self._nav2 = rclpy.create_node("controller_server", context=graph.context)
        self._rival = None
        if has_switch:
            graph.node.create_service(SetBool, "motor_power", self._switch)
        graph.wait_for(self.gets(SOLVERS), self.solver_speaks)

    def _switch(self, request, response):
        self.switched.append(request.data)
        response.success = self._obeys
        if self._obeys:
            self.has_power = request.data
        return response

    def nav2_speaks(self):
        self._rival = self._rival or self._nav2.create_publisher(Twist, "cmd_vel", 10)
        now = time.time()
        if now - self._moved_at > 0.05:
            self.solver_speaks()
            self._rival.publish(messages.to_twist(Command(0.2, 0)))
            self.x += self.has_power * self.wheels[-1].speed * (now - self._moved_at)
            self._moved_at = now
            self._odometry.publish(messages.to_odometry(Odometry(now, Pose(self.x)), STOP))

    def says(self, key):
        return values_of(self.statuses[-1])[key]


def test_the_motors_are_off_from_the_stop_until_its_release_and_over_a_restart(graph):
    robot = TurtleBot3(graph)
    graph.call(topics.RELEASE)
    graph.wait_for(lambda: robot.x > 0.05, robot.nav2_speaks)
    assert robot.switched == []  # it turns on only what it has turned off
    graph.call(topics.ESTOP, robot.nav2_speaks)
    graph.wait_for(lambda: robot.says("motors_off") == "true", robot.nav2_speaks)
    stopped_at = robot.x
    graph.spin(2, robot.nav2_speaks)
    assert (robot.x, robot.says("not_held"), set(robot.switched)) == (stopped_at, "", {False})

    robot.has_power = True  # as when the robot's bring-up starts again
    graph.wait_for(lambda: not robot.has_power, robot.nav2_speaks)
    robot.guard.terminate()
    robot.guard.wait(30)
    robot.guard = graph.start("maze_guard")
    graph.wait_for(lambda: graph.node.count_publishers("maze/guard"))
    graph.spin(1)
    assert not robot.has_power
    graph.call(topics.RELEASE)
    graph.wait_for(lambda: robot.has_power)


def test_power_that_a_guard_still_owes_is_given_by_the_next(graph):
    robot = TurtleBot3(graph)
    graph.call(topics.ESTOP)
    graph.wait_for(lambda: not robot.has_power)
    robot._obeys = False
    graph.call(topics.RELEASE)
    graph.wait_for(lambda: robot.switched[-2:] == [True, True])
    robot.guard.kill()
    robot.guard.wait()
    graph.spin(0.3)
    robot._obeys = True
    graph.start("maze_guard")
    graph.wait_for(lambda: robot.has_power)


def window_reads(graph, player, text, doing=lambda: None):
    graph.wait_for(lambda: text in " ".join(player.text.split()), lambda: (doing(), player.wait(0)))


@pytest.mark.parametrize(
    ("base", "cause"),
    [({"has_switch": False}, "has no motor switch"), ({"obeys": False}, "does not turn its")],
)
def test_the_window_says_when_the_guard_cannot_hold_the_robot(graph, view, tmp_path, base, cause):
    robot, teacher = TurtleBot3(graph, **base), Player(lambda app: Contest(app, view), (800, 600))
    teacher.press("x")
    window_reads(graph, teacher, "It is told to stand still", robot.solver_speaks)
    window_reads(graph, teacher, "controller_server sends commands too", robot.nav2_speaks)
    window_reads(graph, teacher, cause, robot.nav2_speaks)
    assert "Cannot hold the robot" in teacher.text
    pygame.image.save(pygame.display.get_surface(), tmp_path / "not-held.png")
    window_reads(graph, teacher, "Emergency stop", robot.solver_speaks)
    robot.guard.kill()
    window_reads(graph, teacher, "no guard answers")


def test_the_window_says_when_there_is_nobody_to_stop_the_robot(graph, view):
    teacher = Player(lambda app: Contest(app, view))
    teacher.press("x")
    window_reads(graph, teacher, "no guard answers")
