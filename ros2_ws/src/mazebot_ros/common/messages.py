"""Convert mazebot's types to rclpy messages, and read the messages that only nodes use.

`mazebot/robot/messages.py` reads the messages that are also in bags.
"""

from array import array
from collections.abc import Mapping

import numpy as np
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticStatus, KeyValue
from geometry_msgs import msg as geometry
from nav_msgs import msg as nav
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header

from mazebot.core.geometry import Points, Pose
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.messages import (
    BASE_FRAME,
    LIDAR_FRAME,
    ODOM_FRAME,
    level_of,
    quaternion_fields,
    time_fields,
)
from mazebot.robot.signals import Command, Odometry, Scan

START_FRAME = (
    "maze"  # where the robot started; the map and everything on it are given in this frame
)


def to_time(seconds: float) -> Time:
    whole, nanoseconds = time_fields(seconds)
    return Time(sec=whole, nanosec=nanoseconds)


def header(stamp: float, frame: str = START_FRAME) -> Header:
    return Header(stamp=to_time(stamp), frame_id=frame)


def to_point(point: complex) -> geometry.Point:
    return geometry.Point(x=float(point.real), y=float(point.imag))


def from_point(point: geometry.Point) -> complex:
    return complex(point.x, point.y)


def to_pose(pose: Pose) -> geometry.Pose:
    orientation = geometry.Quaternion(**quaternion_fields(pose.yaw))
    return geometry.Pose(position=to_point(pose.position), orientation=orientation)


def to_pose_stamped(pose: Pose, stamp: float) -> geometry.PoseStamped:
    return geometry.PoseStamped(header=header(stamp), pose=to_pose(pose))


def to_twist(command: Command) -> geometry.Twist:
    twist = geometry.Twist()
    twist.linear.x, twist.angular.z = map(float, command)
    return twist


def to_twist_stamped(command: Command, now: Time) -> geometry.TwistStamped:
    return geometry.TwistStamped(
        header=Header(stamp=now, frame_id="base_link"), twist=to_twist(command)
    )


def to_scan(scan: Scan, period: float) -> LaserScan:
    return LaserScan(
        header=header(scan.stamp, LIDAR_FRAME),
        angle_min=float(scan.angle_min),  # Humble refuses an int here
        angle_max=float(scan.angle_max),
        angle_increment=float(scan.angle_increment),
        scan_time=float(period),
        range_min=float(scan.range_min),
        range_max=float(scan.range_max),
        ranges=array("f", scan.ranges.astype(np.float32).tobytes()),
    )


def to_odometry(odometry: Odometry, velocity: Command) -> nav.Odometry:
    message = nav.Odometry(header=header(odometry.stamp, ODOM_FRAME), child_frame_id=BASE_FRAME)
    message.pose.pose = to_pose(odometry.pose)
    message.twist.twist = to_twist(velocity)
    return message


def to_grid(image: MapImage, stamp: float) -> nav.OccupancyGrid:
    grid = nav.OccupancyGrid(header=header(stamp), data=array("b", image.cells.T.tobytes()))
    grid.info.resolution = image.resolution
    grid.info.origin = to_pose(Pose.at(image.corner, 0))
    grid.info.width, grid.info.height = image.cells.shape
    return grid


def from_grid(grid: nav.OccupancyGrid) -> MapImage:
    cells = np.asarray(grid.data, np.int8).reshape(grid.info.height, grid.info.width).T
    return MapImage(from_point(grid.info.origin.position), grid.info.resolution, cells)


def to_path(points: Points, stamp: float) -> nav.Path:
    yaws = np.angle(np.gradient(points)) if len(points) > 1 else np.zeros(len(points))
    poses = [to_pose_stamped(pose, stamp) for pose in map(Pose.at, points, yaws)]
    return nav.Path(header=header(stamp), poses=poses)


def from_path(path: nav.Path) -> Points:
    return np.array([from_point(pose.pose.position) for pose in path.poses], complex)


def to_status(name: str, state: str, values: Mapping[str, str]) -> DiagnosticStatus:
    pairs = [KeyValue(key=key, value=value) for key, value in values.items()]
    level = bytes([level_of(state)])
    return DiagnosticStatus(level=level, name=name, message=state, values=pairs)
