import math
import time

import numpy as np
import pytest
from geometry_msgs.msg import Point, Pose
from rclpy.qos import DurabilityPolicy, QoSProfile
from tf2_msgs.msg import TFMessage

from mazebot.core.geometry import Pose as Pose2D
from mazebot.robot.messages import from_pose, from_time, values_of
from mazebot.robot.signals import STOP, Odometry, Scan
from mazebot_ros.common import messages, services, topics
from tests.ros.conftest import IN_A_CORRIDOR, THROUGH_GUARD, assert_ruled_solved, is_ready

ODD_BURGER = """
front: 0.038
back: 0.102
width: 0.14
wheel_separation: 0.16
wheel_speed: 0.2
lidar_x: -0.04
lidar_y: 0.02
lidar_yaw: 2.0
lidar_upside_down: true
"""


def pose_of(transform):
    position = Point(x=transform.translation.x, y=transform.translation.y)
    return from_pose(Pose(position=position, orientation=transform.rotation))


def test_the_lidars_mount_comes_from_tf_and_the_start_frame_hangs_from_odom(graph, small_maze):
    robot = small_maze.with_name("odd.yaml")
    transforms = []
    robot.write_text(ODD_BURGER)
    rulings = graph.listen(topics.REFEREE, "tb3/")
    graph.node.create_subscription(
        TFMessage, "tb3/tf", lambda m: transforms.extend(m.transforms), 100
    )
    statuses = graph.listen(topics.STATUS, "tb3/")
    truths = graph.listen(topics.TRUE_POSE, "tb3/")
    inside = ("-r", "__ns:=/tb3")
    graph.start("maze_guard", *inside, robot="burger")
    told = {"robot": "burger", "goal": [0.9, 0.0], "autostart": False}
    graph.start("maze_solver", *inside, *THROUGH_GUARD, **told)
    place = {"maze": small_maze, "start": IN_A_CORRIDOR, "goal": [1.15, 0.25]}
    graph.start("maze_sim", *inside, robot=robot, speed=3, **place)
    graph.wait_for(lambda: truths and is_ready(statuses))
    graph.call(f"tb3/{services.START}")
    assert_ruled_solved(graph, rulings)
    assert not any("lidar_yaw" in values_of(one) for one in statuses)  # or tf was not believed

    def errors():
        """How far the robot's true pose is from where the transforms put it, at each stamp."""
        in_odom = {
            (one.child_frame_id, from_time(one.header.stamp)): pose_of(one.transform)
            for one in transforms
        }
        found = []
        for truth in truths:
            stamp = from_time(truth.header.stamp)
            start = in_odom.get(("maze", stamp))
            base = in_odom.get(("base_footprint", stamp))
            if start and base:
                found.append(start.then(from_pose(truth.pose)).move_to(base))
        return found

    graph.wait_for(lambda: len(errors()) > 20, lambda: graph.spin(0.5))
    assert {one.header.frame_id for one in transforms} == {"odom"}
    assert np.abs(errors()).max() < 0.05


def test_a_namespaced_turtlebot3s_frames_are_read_from_the_global_tf_and_repeated_for_rviz(graph):
    """Its frames have a prefix, which the LDS-03's driver leaves off the scans."""
    transforms = []
    graph.node.create_subscription(
        TFMessage, "tb3/tf", lambda m: transforms.extend(m.transforms), 100
    )
    mount = Pose2D(-0.05, 0.0, 1.0)
    latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    description = graph.node.create_publisher(TFMessage, "/tf_static", latched)
    base = messages.header(0, "tb3/base_link")
    description.publish(messages.to_transform(base, "tb3/base_scan", mount))
    scans = topics.SCAN._replace(name="tb3/scan").publisher(graph.node)
    odometry = topics.ODOM._replace(name="tb3/odom").publisher(graph.node)

    def stand():
        message = messages.to_odometry(Odometry(time.time(), Pose2D(1, 2, 0)), STOP)
        message.header.frame_id = "tb3/odom"
        message.child_frame_id = "tb3/base_footprint"
        odometry.publish(message)
        scan = Scan(time.time(), 0, math.tau / 360, 0.1, 9, np.full(360, 1.0))
        scans.publish(messages.to_scan(scan, 0.1))

    def tree():
        return {one.child_frame_id: one for one in transforms}

    graph.node.create_timer(0.1, stand)
    graph.start("maze_solver", "-r", "__ns:=/tb3")
    graph.wait_for(lambda: "base_scan" in tree() and pose_of(tree()["base_scan"].transform).yaw)
    assert pose_of(tree()["base_scan"].transform) == pytest.approx(mount)
    assert {child: one.header.frame_id for child, one in tree().items()} == {
        "maze": "tb3/odom",
        "tb3/base_footprint": "tb3/odom",
        "base_scan": "tb3/base_footprint",
    }
