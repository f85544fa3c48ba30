"""Make Gazebo's robot behave, for a user's node, as the built-in simulator's does."""

import numpy as np
from geometry_msgs.msg import Twist, TwistStamped
from sensor_msgs.msg import LaserScan

from mazebot.core.geometry import Pose
from mazebot.robot.messages import from_scan, from_twist
from mazebot.robot.signals import Command, Odometry
from mazebot.sim.firmware import Firmware
from mazebot.sim.lidar import Lidar
from mazebot.sim.world import World
from mazebot_ros.common import messages, topics, wheels
from mazebot_ros.common.node import MazeNode
from mazebot_ros.sim.referee_topics import RefereeTopics
from mazebot_ros.sim.robot_topics import RobotTopics

_EARLY = 0.75  # of the lidar's period; a scan that comes sooner after the last is dropped


class GazeboRobot:
    """The built-in simulator's firmware and lidar, put between Gazebo and the usual topics."""

    def __init__(self, node: MazeNode, world: World, referee_topics: RefereeTopics) -> None:
        assert isinstance(world.lidar, Lidar)
        self._node = node
        self._lidar = world.lidar
        self._random = np.random.default_rng(world.seed)
        self._firmware = Firmware(world.motors, self._random, world.odometry_origin)
        self._pass_command = referee_topics.pass_command
        self._sensors = RobotTopics(node, world, referee_topics.watch)
        self._wheels = topics.CMD_GAZEBO.publisher(node)
        self._last: Odometry | None = None  # the true pose
        self._scan_due = 0.0
        wheels.BaseInput(node, self._on_command)
        topics.GAZEBO_SCAN.subscribe(node, self._on_scan)

    def follow(self, stamp: float, pose: Pose, *, is_touching: bool, is_carried: bool) -> None:
        """Take the true pose, and send the odometry."""
        last = self._last
        self._last = Odometry(stamp, pose)
        if last is None or stamp <= last.stamp:
            return
        seconds = stamp - last.stamp
        move = Pose() if is_carried else last.pose.move_to(pose)
        velocity = Command(move.x, move.yaw).scaled(1 / seconds)
        if is_touching:  # the wheels slip, and keep counting
            velocity = velocity._replace(speed=self._firmware.wanted.speed)
        self._firmware.count(velocity, seconds)
        self._sensors.send_odometry(Odometry(stamp, self._firmware.odometry), velocity)

    def _on_command(self, message: Twist | TwistStamped) -> None:
        self._firmware.command(self._pass_command(from_twist(message)))
        self._wheels.publish(messages.to_twist_stamped(self._firmware.wanted, self._node.time))

    def _on_scan(self, message: LaserScan) -> None:
        exact = from_scan(message)
        if exact.stamp >= self._scan_due:
            self._scan_due = exact.stamp + _EARLY * self._lidar.period
            distances = np.maximum(exact.ranges, 0)  # Gazebo has -inf for a wall that is too near
            self._sensors.send_scan(self._lidar.measured(distances, exact.stamp, self._random))
