"""Between ROS messages and the types of `mazebot`: sensors, commands, poses and maps."""

import math
from array import array
from collections.abc import Mapping

import numpy as np
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticStatus, KeyValue
from geometry_msgs import msg as geometry
from nav_msgs import msg as nav
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header

from mazebot.geometry import Points, Pose
from mazebot.outcome import Outcome
from mazebot.pilot.occupancy import MapImage
from mazebot.robot.signals import Command, Odometry, Scan

START_FRAME = "maze"  # where the robot started; the map and all on it are given in this frame
BASE_FRAME, LIDAR_FRAME = "base_footprint", "base_scan"  # a TurtleBot3's

_LEVELS = {
    "holding": DiagnosticStatus.WARN,
    "waiting": DiagnosticStatus.WARN,
    Outcome.NO_EXIT.value: DiagnosticStatus.WARN,
    Outcome.GAVE_UP.value: DiagnosticStatus.WARN,
    Outcome.FAULT.value: DiagnosticStatus.ERROR,
}


def to_time(seconds: float) -> Time:
    whole, nanoseconds = divmod(round(seconds * 1e9), 10**9)
    return Time(sec=whole, nanosec=nanoseconds)


def from_time(time: Time) -> float:
    return float(time.sec + time.nanosec * 1e-9)


def header(stamp: float, frame: str = START_FRAME) -> Header:
    return Header(stamp=to_time(stamp), frame_id=frame)


def to_point(point: complex) -> geometry.Point:
    return geometry.Point(x=float(point.real), y=float(point.imag))


def from_point(point: geometry.Point) -> complex:
    return complex(point.x, point.y)


def to_pose(pose: Pose) -> geometry.Pose:
    orientation = geometry.Quaternion(z=math.sin(pose.yaw / 2), w=math.cos(pose.yaw / 2))
    return geometry.Pose(position=to_point(pose.position), orientation=orientation)


def from_pose(pose: geometry.Pose) -> Pose:
    q = pose.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), q.w * q.w + q.x * q.x - q.y * q.y - q.z * q.z)
    return Pose.at(from_point(pose.position), yaw)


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


def from_twist(message: geometry.Twist | geometry.TwistStamped) -> Command:
    twist = getattr(message, "twist", message)
    return Command(twist.linear.x, twist.angular.z)


def to_scan(scan: Scan, period: float) -> LaserScan:
    return LaserScan(
        header=header(scan.stamp, LIDAR_FRAME),
        angle_min=scan.angle_min,
        angle_max=float(scan.angles[-1]),
        angle_increment=scan.angle_increment,
        scan_time=period,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=array("f", scan.ranges.astype(np.float32).tobytes()),
    )


def from_scan(message: LaserScan) -> Scan:
    return Scan(
        from_time(message.header.stamp),
        message.angle_min,
        message.angle_increment,
        message.range_min,
        message.range_max,
        np.asarray(message.ranges, float),
    )


def to_odometry(odometry: Odometry, velocity: Command) -> nav.Odometry:
    message = nav.Odometry(header=header(odometry.stamp, "odom"), child_frame_id=BASE_FRAME)
    message.pose.pose, message.twist.twist = to_pose(odometry.pose), to_twist(velocity)
    return message


def from_odometry(message: nav.Odometry) -> Odometry:
    return Odometry(from_time(message.header.stamp), from_pose(message.pose.pose))


def to_grid(image: MapImage, stamp: float) -> nav.OccupancyGrid:
    grid = nav.OccupancyGrid(header=header(stamp), data=array("b", image.cells.T.tobytes()))
    grid.info.resolution, grid.info.origin = image.resolution, to_pose(Pose.at(image.corner, 0))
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
    level = _LEVELS.get(state, DiagnosticStatus.OK)
    return DiagnosticStatus(level=level, name=name, message=state, values=pairs)


def values_of(status: DiagnosticStatus) -> dict[str, str]:
    return {pair.key: pair.value for pair in status.values}
