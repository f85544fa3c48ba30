"""Convert mazebot's types to rclpy messages, and read the messages that only nodes use.

The messages that are also in bags are built by `mazebot.robot.message_builder`, and read by
`mazebot.robot.messages`.
"""

import cmath
import math
from array import array
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import Point, PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from sensor_msgs.msg import Imu
from std_msgs.msg import Header

from mazebot.core.geometry import Floats, Points, Pose
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event, EventCause
from mazebot.robot.message_builder import MessageBuilder
from mazebot.robot.messages import IMU_FRAME, START_FRAME, values_of
from mazebot.robot.signals import Command, Odometry

_GRAVITY = 9.81  # m/s²


class _RclpyMessages(MessageBuilder):
    def make(self, kind: str, /, **fields: Any) -> Any:
        return _type_named(kind)(**fields)

    def byte(self, value: int) -> bytes:
        return bytes([value])

    def float32_array(self, values: Floats) -> Any:
        return array("f", values.astype(np.float32).tobytes())


@cache
def _type_named(kind: str) -> Any:
    package, name = kind.split("/")
    return getattr(import_module(f"{package}.msg"), name)


_builder = _RclpyMessages()
to_string = _builder.string
to_time = _builder.time
to_point = _builder.point
to_pose = _builder.pose
to_twist = _builder.twist
to_twist_stamped = _builder.twist_stamped
to_scan = _builder.scan
to_odometry = _builder.odometry
to_transform = _builder.transform
to_lidar_mount = _builder.lidar_mount
to_status = _builder.status


def header(stamp: float, frame: str = START_FRAME) -> Header:
    return _builder.header(stamp, frame)


def from_point(point: Point) -> complex:
    return complex(point.x, point.y)


def to_pose_stamped(pose: Pose, stamp: float) -> PoseStamped:
    return PoseStamped(header=header(stamp), pose=to_pose(pose))


def to_imu(odometry: Odometry, velocity: Command, acceleration: float) -> Imu:
    """A TurtleBot3's odometry takes its heading from the IMU, so the two agree."""
    imu = Imu(header=header(odometry.stamp, IMU_FRAME))
    imu.orientation = to_pose(odometry.pose).orientation
    imu.angular_velocity.z = float(velocity.turn_rate)
    imu.linear_acceleration.x = float(acceleration)
    imu.linear_acceleration.y = float(velocity.speed * velocity.turn_rate)
    imu.linear_acceleration.z = _GRAVITY
    return imu


def to_grid(image: MapImage, stamp: float) -> OccupancyGrid:
    grid = OccupancyGrid(header=header(stamp), data=array("b", image.cells.T.tobytes()))
    grid.info.resolution = image.resolution
    grid.info.origin = to_pose(Pose.at(image.corner, 0))
    grid.info.width, grid.info.height = image.cells.shape
    return grid


def from_grid(grid: OccupancyGrid) -> MapImage:
    cells = np.asarray(grid.data, np.int8).reshape(grid.info.height, grid.info.width).T
    return MapImage(from_point(grid.info.origin.position), grid.info.resolution, cells)


def to_path(points: Points, stamp: float) -> Path:
    yaws = np.angle(np.gradient(points)) if len(points) > 1 else np.zeros(len(points))
    poses = [to_pose_stamped(pose, stamp) for pose in map(Pose.at, points, yaws)]
    return Path(header=header(stamp), poses=poses)


def to_events(events: Iterable[Event], stamp: float) -> DiagnosticArray:
    statuses = []
    for time, place, cause, text in events:
        values = {"time": f"{time:.3f}", "x": f"{place.real:.3f}", "y": f"{place.imag:.3f}"}
        pairs = [KeyValue(key=key, value=value) for key, value in values.items()]
        statuses.append(DiagnosticStatus(name=str(cause), message=text, values=pairs))
    return DiagnosticArray(header=header(stamp), status=statuses)


def from_events(message: DiagnosticArray) -> list[Event]:
    """Return the events in the message. One that cannot be read is left out."""
    events = []
    for status in message.status:
        values = values_of(status)
        with suppress(KeyError, ValueError):
            time = float(values["time"])
            place = complex(float(values["x"]), float(values["y"]))
            if math.isfinite(time) and cmath.isfinite(place):
                events.append(Event(time, place, EventCause(status.name), status.message))
    return events


def from_path(path: Path) -> Points:
    return np.array([from_point(pose.pose.position) for pose in path.poses], complex)
