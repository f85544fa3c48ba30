"""The emergency stop beside another sender, such as Nav2, and what the window says of it."""

import signal
import time

from geometry_msgs.msg import Twist
from std_srvs.srv import SetBool

from mazebot.core.geometry import Pose
from mazebot.robot.signals import STOP, Command, Odometry
from mazebot.view.screens.robot.contest import Contest
from mazebot_ros.common import messages, services, topics
from tests.ros.guard.bench import SOLVERS, Bench
from tests.view.player import Player

_STEP = 0.05  # s


class TurtleBot3(Bench):
    """While Nav2 sends, it moves as long as its motors have power."""

    def __init__(self, graph, *, has_switch=True):
        super().__init__(graph)
        self.has_power = True
        self.obeys = True
        self.switched = []
        self.x = 0.0
        self._odometry = topics.ODOM.publisher(graph.node)
        if has_switch:
            graph.node.create_service(SetBool, "motor_power", self._switch)

    def _switch(self, request, response):
        self.switched.append(request.data)
        response.success = self.obeys
        if self.obeys:
            self.has_power = request.data
        return response

    def start_nav2(self):
        nav2 = self._graph.add_node("controller_server")
        wheels = nav2.create_publisher(Twist, "cmd_vel", 10)

        def drive():
            wheels.publish(messages.to_twist(Command(0.2, 0)))
            if self.has_power:
                self.x += 0.2 * _STEP
            self._odometry.publish(messages.to_odometry(Odometry(time.time(), Pose(self.x)), STOP))

        return self._graph.node.create_timer(_STEP, drive)


def test_the_motors_are_off_from_the_stop_until_its_release_and_over_a_restart(graph):
    robot = TurtleBot3(graph)
    robot.until_wheels_get(SOLVERS)
    graph.call(services.RELEASE)
    robot.start_nav2()
    graph.wait_for(lambda: robot.status.rival_on)
    assert robot.switched == []  # it turns on only what it has turned off
    graph.call(services.ESTOP)
    graph.wait_for(lambda: robot.status.has_motors_off)
    graph.spin(1.6)  # until it has checked that the robot stands
    graph.wait_for(lambda: not robot.status.not_held)
    assert set(robot.switched) == {False}
    robot.has_power = True  # as when the robot's bring-up starts again
    graph.wait_for(lambda: not robot.has_power)

    robot.obeys = False
    graph.call(services.RELEASE)
    graph.wait_for(lambda: robot.switched[-2:] == [True, True])
    robot.end(signal.SIGKILL)
    robot.obeys = True
    graph.start("maze_guard")  # it gives the power that the last one still owed
    graph.wait_for(lambda: robot.has_power)


def window_reads(graph, player, text):
    graph.wait_for(lambda: text in " ".join(player.text.split()), lambda: player.wait(0))


def test_the_window_stops_the_guard_and_says_when_that_cannot_hold_the_robot(graph, view):
    teacher = Player(lambda app: Contest(app, view), (800, 600))
    teacher.press("x")  # before there is a guard
    robot = TurtleBot3(graph, has_switch=False)
    window_reads(graph, teacher, "It is told to stand still")
    nav2 = robot.start_nav2()
    window_reads(graph, teacher, "controller_server sends commands too, and the base has no motor")
    assert "Cannot hold the robot" in teacher.text
    nav2.cancel()
    teacher.press("return")
    graph.wait_for(lambda: not view.scene.guard.is_emergency_stop, lambda: teacher.wait(0))
