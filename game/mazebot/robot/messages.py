"""Read ROS messages into mazebot's types, and work out the fields of new messages.

The functions take messages of rclpy and of `rosbags`, because both have the same fields.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from mazebot.core.geometry import Pose, wrap
from mazebot.robot.frames import Joint
from mazebot.robot.signals import Command, Odometry, Scan

# The frames of a TurtleBot3
ODOM_FRAME = "odom"
BASE_FRAME = "base_footprint"
BODY_FRAME = "base_link"
LIDAR_FRAME = "base_scan"
IMU_FRAME = "imu_link"

START_FRAME = "maze"  # where the robot started; the map and all that is on it are in this frame

_YAW_DIGITS = 12  # rounded to this, a yaw is exactly the same after a trip through a quaternion


def time_fields(seconds: float) -> tuple[int, int]:
    """Split a time into whole seconds and nanoseconds."""
    whole = math.floor(seconds)
    carry, nanoseconds = divmod(round((seconds - whole) * 1e9), 10**9)
    return whole + carry, nanoseconds


def quaternion_fields(yaw: float, *, upside_down: bool = False) -> dict[str, float]:
    cos = math.cos(yaw / 2)
    sin = math.sin(yaw / 2)
    if upside_down:
        return {"x": cos, "y": sin, "z": 0.0, "w": 0.0}
    return {"x": 0.0, "y": 0.0, "z": sin, "w": cos}


def from_time(time: Any) -> float:
    return _seconds(time.sec, time.nanosec)


def from_pose(pose: Any) -> Pose:
    return _pose_of(pose.position, pose.orientation)


def _pose_of(position: Any, q: Any) -> Pose:
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), q.w * q.w + q.x * q.x - q.y * q.y - q.z * q.z)
    return Pose(float(position.x), float(position.y), round(yaw, _YAW_DIGITS))


def from_twist(message: Any) -> Command:
    """Return the command in a `Twist` or a `TwistStamped`."""
    twist = getattr(message, "twist", message)
    return Command(twist.linear.x, twist.angular.z)


def from_scan(message: Any) -> Scan:
    return Scan(
        from_time(message.header.stamp),
        message.angle_min,
        message.angle_increment,
        message.range_min,
        message.range_max,
        np.asarray(message.ranges, float),
    )


def from_odometry(message: Any) -> Odometry:
    return Odometry(from_time(message.header.stamp), from_pose(message.pose.pose))


def odometry_on_tf(message: Any, base: str) -> list[Odometry]:
    """Return the poses of the frame `base` in a `TFMessage`."""
    return [
        Odometry(
            from_time(joint.header.stamp),
            _pose_of(joint.transform.translation, joint.transform.rotation),
        )
        for joint in message.transforms
        if joint.child_frame_id.lstrip("/") == base
    ]


def joints_of(message: Any) -> dict[str, Joint]:
    """Return the joints in a `TFMessage`, by the name of the child frame."""
    joints = {}
    for joint in message.transforms:
        at = joint.transform.translation
        turn = joint.transform.rotation
        joints[joint.child_frame_id.lstrip("/")] = Joint(
            joint.header.frame_id.lstrip("/"), (at.x, at.y, at.z), (turn.x, turn.y, turn.z, turn.w)
        )
    return joints


def values_of(status: Any) -> dict[str, str]:
    """Return the key-value pairs of a `DiagnosticStatus`."""
    return {pair.key: pair.value for pair in status.values}


def scan_as_sent(scan: Scan) -> Scan:
    """Round a scan as its ROS message would, so that a simulated run replays exactly."""
    floats = ("angle_min", "angle_increment", "range_min", "range_max")
    single: dict[str, Any] = {name: float(np.float32(getattr(scan, name))) for name in floats}
    ranges = scan.ranges.astype(np.float32).astype(float)
    return replace(scan, stamp=_seconds(*time_fields(scan.stamp)), ranges=ranges, **single)


def odometry_as_sent(stamp: float, pose: Pose) -> Odometry:
    """Make an odometry reading that is rounded as its ROS message would be."""
    yaw = round(wrap(pose.yaw), _YAW_DIGITS)
    return Odometry(_seconds(*time_fields(stamp)), pose._replace(yaw=yaw))


def _seconds(whole: int, nanoseconds: int) -> float:
    return float(whole + nanoseconds * 1e-9)
