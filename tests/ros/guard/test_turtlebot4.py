"""The nodes on a TurtleBot 4, with the real message types of its base."""

import time

import pytest
from geometry_msgs.msg import TwistStamped
from irobot_create_msgs import msg as create3
from irobot_create_msgs.srv import EStop
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock

import mazebot
from mazebot.core.geometry import Pose
from mazebot.robot.holds import DOCKED, LIFTED, TOUCHED, WHEELS_OFF
from mazebot.robot.messages import from_twist, values_of
from mazebot.robot.signals import STOP, Command
from mazebot.sim.simulator import TICK, Simulator
from mazebot_ros.common import messages, services, topics
from tests.create3 import FORK, ROOM, SHOE, Create3, has_stairs, world_of
from tests.ros.conftest import THROUGH_GUARD, reason_of, state_of
from tests.ros.doctor.test_doctor import until_it_finds

ON_IT = {"robot": "turtlebot4", "use_sim_time": True}
SPEED = 3  # times real time


class TurtleBot4:
    def __init__(self, graph, walls, low=None, is_pit=lambda point: False):
        self.simulator = Simulator(world_of(walls, low))
        self.base = Create3(self.simulator, walls, is_pit)
        self.is_docked = False
        self.has_wheels = True
        self.commands = []
        self._node = graph.node
        self._publishers = {}
        self._is_answered = True
        self._ticked_at = 0.0
        graph.node.create_subscription(TwistStamped, "cmd_vel", self._obey, 10)
        graph.node.create_service(EStop, "e_stop", self._e_stop)
        graph.node.create_timer(TICK / SPEED, self._tick)

    def _obey(self, message):
        self.commands.append(from_twist(message))
        self.simulator.command(self.commands[-1] if self.has_wheels else STOP)
        self._is_answered = True

    def _e_stop(self, request, response):
        self.has_wheels = not request.e_stop_on
        response.success = True
        return response

    def _publish(self, topic, message):
        if topic not in self._publishers:
            publisher = self._node.create_publisher(type(message), topic, qos_profile_sensor_data)
            self._publishers[topic] = publisher
        self._publishers[topic].publish(message)

    def _tick(self):
        if not self._is_answered and time.monotonic() < self._ticked_at + 2 * TICK:
            return  # a busy machine must not add latency
        self._ticked_at = time.monotonic()
        odometry, scan = self.simulator.tick()
        now = self.simulator.time
        header = messages.header(now, "base_link")
        detections = [
            create3.HazardDetection(header=messages.header(now, sensor), type=kind)
            for kind, sensor in self.base.detections
        ]
        hazards = create3.HazardDetectionVector(header=header, detections=detections)
        self._publish("/clock", Clock(clock=header.stamp))
        self._publish("odom", messages.to_odometry(odometry, STOP))
        self._publish("hazard_detection", hazards)
        self._publish(
            "kidnap_status", create3.KidnapStatus(header=header, is_kidnapped=self.base.is_lifted)
        )
        self._publish("dock_status", create3.DockStatus(is_docked=self.is_docked))
        self._publish("wheel_status", create3.WheelStatus(wheels_enabled=self.has_wheels))
        if scan:
            self._publish("scan", messages.to_scan(scan, 0.135))
            self._is_answered = False

    @property
    def pose(self):
        return self.simulator.base.pose


def ending(graph, statuses):
    graph.wait_for(lambda: state_of(statuses) in ("solved", "no_exit", "gave_up", "fault"))
    return state_of(statuses)


@pytest.mark.thorough
def test_a_solver_alone_touches_a_shoe_once_and_its_bag_replays(graph, tmp_path):
    robot = TurtleBot4(graph, ROOM, SHOE)
    statuses = graph.listen(topics.STATUS)
    solver = graph.start("maze_solver", goal=[2.1, 0.0], record=tmp_path / "bag", **ON_IT)
    assert (ending(graph, statuses), robot.base.touches) == ("solved", 1)
    solver.terminate()
    solver.wait(30)
    mazebot.assert_replays(tmp_path / "bag")

    graph.executor.remove_node(graph.node)  # the robot stands still, and the bag is played
    elsewhere = ("-r", "__ns:=/replay")
    again = tmp_path / "again"
    given = {"bag": tmp_path / "bag", "use_sim_time": True}
    solver = graph.start("maze_solver", *elsewhere, record=again, **given)
    player = graph.start("maze_replay", *elsewhere, bag=given["bag"], speed=8, exit_on_outcome=True)
    player.wait(120)
    solver.terminate()
    solver.wait(30)
    assert mazebot.replay(again).recorded_outcome == "solved"
    assert b"/maze/hazards" in (again / "metadata.yaml").read_bytes()


@pytest.mark.thorough
def test_through_the_guard_it_tries_the_stairs_once_and_gets_out_another_way(graph):
    robot = TurtleBot4(graph, FORK, is_pit=has_stairs)
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_guard", **ON_IT)
    graph.start("maze_solver", *THROUGH_GUARD, algorithm="pledge", **ON_IT)
    assert (ending(graph, statuses), robot.base.touches) == ("solved", 1)


def test_the_guard_alone_keeps_a_player_off_an_edge_and_uses_the_bases_e_stop(graph):
    robot = TurtleBot4(graph, FORK, is_pit=has_stairs)
    statuses = graph.listen(topics.GUARD)
    player = topics.CMD_PLAYER.publisher(graph.node)
    ahead = messages.to_twist_stamped(Command(0.3, 0), 0)
    graph.node.create_timer(0.05, lambda: player.publish(ahead))
    graph.start("maze_guard", **ON_IT)
    graph.wait_for(lambda: reason_of(statuses) == TOUCHED.reason)
    touched_at = robot.simulator.time
    graph.wait_for(lambda: robot.simulator.time > touched_at + 4)
    graph.wait_for(lambda: reason_of(statuses) == TOUCHED.reason and robot.commands[-1] == STOP)
    assert robot.base.touches == 1

    graph.call(services.ESTOP)
    graph.wait_for(lambda: values_of(statuses[-1])["motors_off"] == "true")
    assert not robot.has_wheels
    graph.call(services.RELEASE)
    graph.wait_for(lambda: robot.has_wheels)
    robot.has_wheels = False  # by someone else
    graph.wait_for(lambda: reason_of(statuses) == WHEELS_OFF.reason)
    until_it_finds(graph, f"problem base: {WHEELS_OFF.problem}", "ok hazards")


@pytest.mark.parametrize(
    "is_guarded", [pytest.param(True, marks=pytest.mark.thorough), False], ids=["guarded", "alone"]
)
def test_it_waits_on_the_dock_and_after_a_lift(graph, is_guarded):
    robot = TurtleBot4(graph, FORK)
    statuses = graph.listen(topics.STATUS)
    robot.is_docked = True
    if is_guarded:
        graph.start("maze_guard", **ON_IT)
    graph.start("maze_solver", *(THROUGH_GUARD if is_guarded else ()), goal=[1.0, 0.0], **ON_IT)
    graph.wait_for(lambda: reason_of(statuses) == DOCKED.reason)
    graph.wait_for(lambda: len(robot.commands) > 10)
    assert set(robot.commands) == {STOP}
    robot.is_docked = False

    graph.wait_for(lambda: robot.pose.x > 0.4)
    robot.base.is_lifted = True
    graph.wait_for(lambda: reason_of(statuses) == LIFTED.reason and robot.commands[-1] == STOP)
    robot.simulator.base.put_down(Pose(0.1, 0.05, 0.5))
    robot.base.is_lifted = False
    graph.wait_for(lambda: "picked up" in reason_of(statuses))
    graph.drain()
    robot.commands.clear()
    graph.wait_for(lambda: len(robot.commands) > 15)
    assert set(robot.commands) == {STOP}
    graph.call(services.START)
    assert ending(graph, statuses) == "solved"
    assert abs(robot.pose.position - 1) < 0.15
