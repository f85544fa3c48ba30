"""Build the ROS messages that go both on topics and into bags."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from mazebot.core.geometry import Floats, Pose
from mazebot.robot.messages import (
    BASE_FRAME,
    BODY_FRAME,
    LIDAR_FRAME,
    ODOM_FRAME,
    quaternion_fields,
    time_fields,
)
from mazebot.robot.node_status import NodeStatus
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Command, Odometry, Scan

_NO_COVARIANCE = np.zeros(36)


class MessageBuilder(ABC):
    """A builder of messages. One subclass makes those of rclpy, and one those of `rosbags`.

    Every field is given, since `rosbags` has no defaults. Every number is made a float, since
    Humble refuses an int. Stamps are in seconds.
    """

    @abstractmethod
    def make(self, kind: str, /, **fields: Any) -> Any:
        """Make a message of the type called `kind`, such as `std_msgs/Header`."""

    @abstractmethod
    def byte(self, value: int) -> Any:
        """Return the value of a field of the type `byte`."""

    @abstractmethod
    def float32_array(self, values: Floats) -> Any:
        """Return the value of a field of the type `float32[]`."""

    def string(self, text: str) -> Any:
        return self.make("std_msgs/String", data=text)

    def time(self, seconds: float) -> Any:
        whole, nanoseconds = time_fields(seconds)
        return self.make("builtin_interfaces/Time", sec=whole, nanosec=nanoseconds)

    def header(self, stamp: float, frame: str) -> Any:
        return self.make("std_msgs/Header", stamp=self.time(stamp), frame_id=frame)

    def point(self, point: complex) -> Any:
        return self.make("geometry_msgs/Point", x=float(point.real), y=float(point.imag), z=0.0)

    def pose(self, pose: Pose) -> Any:
        position = self.point(pose.position)
        orientation = self._quaternion(pose.yaw)
        return self.make("geometry_msgs/Pose", position=position, orientation=orientation)

    def twist(self, command: Command) -> Any:
        linear = self._vector(x=command.speed)
        angular = self._vector(z=command.turn_rate)
        return self.make("geometry_msgs/Twist", linear=linear, angular=angular)

    def twist_stamped(self, command: Command, stamp: float) -> Any:
        header = self.header(stamp, BODY_FRAME)
        return self.make("geometry_msgs/TwistStamped", header=header, twist=self.twist(command))

    def scan(self, scan: Scan, period: float = 0.0) -> Any:
        return self.make(
            "sensor_msgs/LaserScan",
            header=self.header(scan.stamp, LIDAR_FRAME),
            angle_min=float(scan.angle_min),
            angle_max=float(scan.angle_max),
            angle_increment=float(scan.angle_increment),
            time_increment=0.0,
            scan_time=float(period),
            range_min=float(scan.range_min),
            range_max=float(scan.range_max),
            ranges=self.float32_array(scan.ranges),
            intensities=self.float32_array(np.empty(0)),
        )

    def odometry(self, reading: Odometry, velocity: Command) -> Any:
        pose = self.pose(reading.pose)
        twist = self.twist(velocity)
        return self.make(
            "nav_msgs/Odometry",
            header=self.header(reading.stamp, ODOM_FRAME),
            child_frame_id=BASE_FRAME,
            pose=self._with_covariance("geometry_msgs/PoseWithCovariance", pose=pose),
            twist=self._with_covariance("geometry_msgs/TwistWithCovariance", twist=twist),
        )

    def transform(self, header: Any, child: str, pose: Pose, *, upside_down: bool = False) -> Any:
        """Make a `TFMessage` that places the frame `child` in the header's frame."""
        transform = self.make(
            "geometry_msgs/Transform",
            translation=self._vector(x=pose.x, y=pose.y),
            rotation=self._quaternion(pose.yaw, upside_down=upside_down),
        )
        stamped = self.make(
            "geometry_msgs/TransformStamped",
            header=header,
            child_frame_id=child,
            transform=transform,
        )
        return self.make("tf2_msgs/TFMessage", transforms=[stamped])

    def lidar_mount(self, robot: Profile) -> Any:
        """Make the `TFMessage` that `robot_state_publisher` sends for a real robot's lidar."""
        base = self.header(0, BASE_FRAME)
        is_upside_down = robot.lidar_is_upside_down
        return self.transform(base, LIDAR_FRAME, robot.lidar_mount, upside_down=is_upside_down)

    def status(self, sender: str, status: NodeStatus) -> Any:
        level, message, values = status.to_diagnostic()
        pairs = [
            self.make("diagnostic_msgs/KeyValue", key=key, value=value)
            for key, value in values.items()
        ]
        return self.make(
            "diagnostic_msgs/DiagnosticStatus",
            level=self.byte(level),
            name=sender,
            message=message,
            hardware_id="",
            values=pairs,
        )

    def _vector(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Any:
        return self.make("geometry_msgs/Vector3", x=float(x), y=float(y), z=float(z))

    def _quaternion(self, yaw: float, *, upside_down: bool = False) -> Any:
        fields = quaternion_fields(yaw, upside_down=upside_down)
        return self.make("geometry_msgs/Quaternion", **fields)

    def _with_covariance(self, kind: str, **fields: Any) -> Any:
        return self.make(kind, covariance=_NO_COVARIANCE, **fields)
