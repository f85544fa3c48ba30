"""Read the lidar's mount from tf, and publish the frames that RViz needs.

Both are skipped if `tf2_msgs` is not installed.
"""

import time
from functools import partial
from typing import Any

from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Header

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.robot.frames import Joint, TransformTree, mounted
from mazebot.robot.messages import BASE_FRAME, BODY_FRAME, IMU_FRAME, from_pose, joints_of
from mazebot.robot.profile import Profile
from mazebot_ros.common import messages, topics
from mazebot_ros.common.polled_subscription import PolledSubscription

try:
    from tf2_msgs.msg import TFMessage
except ImportError:
    TFMessage = None

_PATIENCE = 2.0  # s after the first scan
_MOVING = QoSProfile(depth=100)
_FIXED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Mount:
    """A listener to `tf_static` and `tf` that keeps the lidar's mount in `robot` up to date."""

    def __init__(self, node: Node, robot: Profile, *, is_known: bool = False) -> None:
        self.robot = robot
        self._node = node
        self._joints: dict[str, dict[str, Joint]] = {}  # by topic; the later topic wins
        self._frames = TransformTree("")
        self._checked: TransformTree | None = None
        self._first_scan: float | None = None  # on the steady clock
        self._is_placed = TFMessage is None or is_known
        # These topics have many messages, so they are read only until the lidar is placed.
        self._busy: dict[str, PolledSubscription] = {}
        if self._is_placed:
            return
        self._busy[topics.ODOM.name] = PolledSubscription(node, topics.ODOM)
        # In a namespace, a TurtleBot 4 has its own topics, and a TurtleBot3 prefixes its frames.
        for name in dict.fromkeys(("/tf", node.resolve_topic_name("tf"))):
            self._joints[name] = {}
            self._busy[name] = PolledSubscription(node, topics.every_message(name, TFMessage))
        for name in dict.fromkeys(("/tf_static", node.resolve_topic_name("tf_static"))):
            self._joints[name] = {}
            node.create_subscription(TFMessage, name, partial(self._on_joints, name), _FIXED)

    @property
    def is_awaited(self) -> bool:
        """Whether the robot should wait for its transforms, which may come after the scans."""
        if self._is_placed or self._first_scan is None:
            return False
        return time.monotonic() - self._first_scan < _PATIENCE

    def has_moved(self, lidar_frame: str) -> bool:
        """Update the mount, and return whether it changed. Call it for every scan."""
        self._first_scan = self._first_scan or time.monotonic()
        self._read_busy_topics()
        frames = self._frames._replace(lidar=lidar_frame)
        before = self.robot
        if frames == self._checked or not self._joints:
            return False
        self._checked = frames
        self._place(frames)
        if self.robot is not before:
            x, y, yaw = self.robot.lidar_mount
            self._node.get_logger().info(f"tf has the lidar at {x:.3f},{y:.3f}, yaw {yaw:.2f}")
        return self.robot is not before

    def _place(self, frames: TransformTree) -> None:
        joints = {frame: joint for some in self._joints.values() for frame, joint in some.items()}
        # The LDS-03's driver leaves out the prefix that the rest of a TurtleBot3's frames have.
        prefixed = f"{self._node.get_namespace()}/{frames.lidar.lstrip('/')}".lstrip("/")
        frames = frames._replace(lidar=prefixed) if prefixed in joints else frames
        try:
            found = mounted(self.robot, frames, joints)
        except BadInputError as error:
            self._node.get_logger().error(f"ignoring tf, as {error}", once=True)
            return
        self.robot = found or self.robot
        self._is_placed = found is not None
        if found and frames.base:
            for polled in self._busy.values():
                self._node.destroy_subscription(polled.subscription)
            self._busy.clear()

    def _read_busy_topics(self) -> None:
        for name, subscription in self._busy.items():
            for message in subscription:
                if name in self._joints:
                    self._on_joints(name, message)
                else:
                    self._frames = TransformTree(
                        "", message.header.frame_id, message.child_frame_id
                    )

    def _on_joints(self, topic: str, message: Any) -> None:
        self._joints[topic] |= joints_of(message)
        self._checked = None


class Broadcaster:
    """A publisher of transforms on `tf`. Without `tf2_msgs`, it does nothing."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._publisher = TFMessage and node.create_publisher(TFMessage, "tf", _MOVING)

    def send(self, header: Any, child: str, pose: Pose, *, upside_down: bool = False) -> None:
        if self._publisher is not None:
            message = messages.to_transform(header, child, pose, upside_down=upside_down)
            self._publisher.publish(message)

    def send_odometry(self, odometry: Odometry) -> None:
        if self._publisher is not None:
            pose = from_pose(odometry.pose.pose)
            self.send(odometry.header, odometry.child_frame_id, pose)

    def stand_in_for_robot(self, odometry: Odometry, lidar_frame: str, robot: Profile) -> None:
        """Send the robot's own frames, if it does not send them on this topic.

        In a namespace, a TurtleBot 4 sends them on that namespace's `tf`, and a TurtleBot3 on the
        global one. RViz reads only one of the two.
        """
        topic = self._publisher and self._publisher.topic_name
        if not topic or topic == "/tf" or self._node.count_publishers(topic) > 1:
            return
        self.send_odometry(odometry)
        if lidar_frame != odometry.child_frame_id:
            base = Header(stamp=odometry.header.stamp, frame_id=odometry.child_frame_id)
            self.send(base, lidar_frame, robot.lidar_mount, upside_down=robot.lidar_is_upside_down)


def describe_robot(node: Node, robot: Profile) -> None:
    """Publish the fixed frames, as `robot_state_publisher` does for a real robot."""
    if TFMessage is None:
        return
    message = messages.to_lidar_mount(robot)
    for frame in (BODY_FRAME, IMU_FRAME):
        joint = messages.to_transform(messages.header(0, BASE_FRAME), frame, Pose())
        message.transforms += joint.transforms
    node.create_publisher(TFMessage, "tf_static", _FIXED).publish(message)
