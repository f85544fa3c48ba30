"""tf2, where it is installed: read the lidar's mount, and publish what RViz needs."""

import time
from typing import Any

from geometry_msgs.msg import Quaternion, TransformStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from mazebot.geometry import Pose
from mazebot.robot.frames import Joint, mounted
from mazebot.robot.messages import BASE_FRAME, LIDAR_FRAME, from_pose, joints_of, quaternion_fields
from mazebot.robot.profile import Profile
from mazebot_ros import messages

try:
    from tf2_msgs.msg import TFMessage
except ImportError:
    TFMessage = None

_PATIENCE = 2.0  # s after the first scan
_MOVING = QoSProfile(depth=100)
_FIXED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Mount:
    """Keeps `robot`'s lidar where the robot's own description has it."""

    def __init__(self, node: Node, robot: Profile, *, is_known: bool = False) -> None:
        self.robot = robot
        self._node = node
        self._joints: dict[str, Joint] = {}
        self._checked: str | None = None
        self._first_scan: float | None = None  # on the steady clock
        self._listens = TFMessage is not None and not is_known
        if self._listens:
            # In a namespace, a TurtleBot 4 has its own topic, and a TurtleBot3 prefixes its frames.
            for topic in {"/tf_static", node.resolve_topic_name("tf_static")}:
                node.create_subscription(TFMessage, topic, self._on_joints, _FIXED)

    @property
    def is_awaited(self) -> bool:
        """Discovery may bring the scans first, and a lidar taken to face the wrong way misleads."""
        if not self._listens or self._joints or self._first_scan is None:
            return False
        return time.monotonic() - self._first_scan < _PATIENCE

    def has_moved(self, lidar_frame: str) -> bool:
        """To be asked with every scan."""
        self._first_scan = self._first_scan or time.monotonic()
        if lidar_frame == self._checked:
            return False
        self._checked, before = lidar_frame, self.robot
        self.robot = mounted(before, lidar_frame.lstrip("/"), self._joints)
        if self.robot is not before:
            x, y, yaw = self.robot.lidar_mount
            self._node.get_logger().info(f"tf has the lidar at {x:.3f},{y:.3f}, yaw {yaw:.2f}")
        return self.robot is not before

    def _on_joints(self, message: Any) -> None:
        self._joints |= joints_of(message)
        self._checked = None


class Broadcaster:
    def __init__(self, node: Node, *, fixed: bool = False) -> None:
        topic, qos = ("tf_static", _FIXED) if fixed else ("tf", _MOVING)
        self._publisher = TFMessage and node.create_publisher(TFMessage, topic, qos)

    def send(self, header: Any, child: str, pose: Pose, *, upside_down: bool = False) -> None:
        if self._publisher is None:
            return
        message = TransformStamped(header=header, child_frame_id=child)
        at = message.transform.translation
        at.x, at.y = float(pose.x), float(pose.y)
        message.transform.rotation = Quaternion(
            **quaternion_fields(pose.yaw, upside_down=upside_down)
        )
        self._publisher.publish(TFMessage(transforms=[message]))

    def send_odometry(self, odometry: Odometry) -> None:
        if self._publisher is not None:
            pose = from_pose(odometry.pose.pose)
            self.send(odometry.header, odometry.child_frame_id, pose)


def describe_robot(node: Node, robot: Profile) -> None:
    """What `robot_state_publisher` does for a real one."""
    Broadcaster(node, fixed=True).send(
        messages.header(0, BASE_FRAME),
        LIDAR_FRAME,
        robot.lidar_mount,
        upside_down=robot.lidar_is_upside_down,
    )
