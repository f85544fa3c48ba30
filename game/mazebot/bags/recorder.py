"""Record a pilot's inputs and commands, in their original order, as standard ROS messages."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mazebot.bags import stored_settings, topics
from mazebot.bags.recording import Recording
from mazebot.bags.topics import BagTopic, make
from mazebot.bags.writer import BagWriter
from mazebot.briefing.run_options import MCAP
from mazebot.core.geometry import Pose
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot.messages import (
    BASE_FRAME,
    LIDAR_FRAME,
    ODOM_FRAME,
    level_of,
    quaternion_fields,
    time_fields,
)
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Echoes, Odometry, Scan
from mazebot.robot.status import Status

_FLUSH_EVERY = 2.0  # s of the run
_MOST_STEPS = 50  # between two flushes, in case the clock stands still
_NO_COVARIANCE = np.zeros(36)


class Recorder:
    """A `Log` that writes a pilot's briefings and steps to a rosbag."""

    def __init__(self, recording: Recording, tell: Callable[[str], object]) -> None:
        self._bag = BagWriter(recording, tell)
        self._note = recording.note
        # A sqlite3 bag is for Humble, whose robots take Twist and not TwistStamped.
        self._commands = topics.CMD_VEL if recording.storage == MCAP else topics.CMD_VEL_UNSTAMPED
        self._next_pilot: Briefing | Profile | None = None
        self._algorithm = ""
        self._latest: dict[BagTopic, object] = {}
        self._odometry: Odometry | None = None
        self._flushed_at = -math.inf
        self._unflushed = 0

    def begin(self, briefing: Briefing | Profile) -> None:
        self._next_pilot = briefing

    def write(self, step: ControlCycle) -> None:
        # The odometry arrived one reading at a time before the scan, so give each its own time.
        times = [step.time - _age(reading, step.odometry[-1]) for reading in step.odometry]
        if self._next_pilot:
            self._write_settings(self._next_pilot, min(times, default=step.time))
        for time, reading in zip(times, step.odometry, strict=True):
            self._write_odometry(time, reading)
        self._write_news(step)
        if step.scan is not None:
            driver = step.driver.value
            self._on_change(topics.DRIVER, step.time, make("std_msgs/String", driver))
            if isinstance(step.scan, Echoes):
                self._on_change(
                    topics.BUMPER, step.time, make("std_msgs/Bool", step.scan.is_bumped)
                )
            self._bag.write(topics.SCAN, step.time, _scan(step.scan))
        if step.command is not None:
            self._write_command(step.time, step.command)
        if step.status is not None:
            self._on_change(topics.STATUS, step.time, _status(step.status, self._algorithm))
        self._unflushed += 1
        is_due = abs(step.time - self._flushed_at) >= _FLUSH_EVERY
        if is_due or self._unflushed >= _MOST_STEPS:
            self._bag.flush()
            self._flushed_at = step.time
            self._unflushed = 0

    def close(self) -> None:
        self._bag.close()

    def _write_news(self, step: ControlCycle) -> None:
        """Write what the user and the base have told the pilot since the last step."""
        if step.mission is not None:
            text = stored_settings.mission_as_json(step.mission)
            self._bag.write(topics.MISSION, step.time, make("std_msgs/String", text))
        if step.was_put_down or step.hint:
            text = stored_settings.put_down_as_json(step)
            self._bag.write(topics.PUT_DOWN, step.time, make("std_msgs/String", text))
        if step.hazards:
            text = stored_settings.hazards_as_json(step.hazards)
            self._bag.write(topics.HAZARDS, step.time, make("std_msgs/String", text))

    def _write_settings(self, briefing: Briefing | Profile, time: float) -> None:
        robot = briefing.robot if isinstance(briefing, Briefing) else briefing
        if isinstance(briefing, Briefing):
            text = stored_settings.as_json(briefing, self._note)
            self._algorithm = briefing.algorithm
            self._bag.write(topics.SETTINGS, time, make("std_msgs/String", text))
        mount = _transform(
            _header(0, BASE_FRAME), LIDAR_FRAME, robot.lidar_mount, robot.lidar_is_upside_down
        )
        self._on_change(topics.TF_STATIC, time, mount)
        self._latest.pop(topics.STATUS, None)
        self._next_pilot = None

    def _write_odometry(self, time: float, reading: Odometry) -> None:
        if not all(map(math.isfinite, (reading.stamp, *reading.pose))):
            return  # the pilot ignores such a reading too
        last = self._odometry
        self._odometry = reading
        velocity = STOP
        if last and reading.stamp > last.stamp:
            move = last.pose.move_to(reading.pose)
            velocity = Command(move.x, move.yaw).scaled(1 / (reading.stamp - last.stamp))
        header = _header(reading.stamp, ODOM_FRAME)
        (x, y, yaw) = reading.pose
        turn = make("geometry_msgs/Quaternion", **quaternion_fields(yaw))
        pose = make("geometry_msgs/Pose", make("geometry_msgs/Point", x, y, 0.0), turn)
        odometry = make(
            "nav_msgs/Odometry",
            header,
            BASE_FRAME,
            make("geometry_msgs/PoseWithCovariance", pose, _NO_COVARIANCE),
            make("geometry_msgs/TwistWithCovariance", _twist(velocity), _NO_COVARIANCE),
        )
        self._bag.write(topics.ODOM, time, odometry)
        self._bag.write(topics.TF, time, _transform(header, BASE_FRAME, reading.pose))

    def _write_command(self, time: float, command: Command) -> None:
        message = _twist(command)
        if self._commands is topics.CMD_VEL:
            message = make("geometry_msgs/TwistStamped", _header(time, "base_link"), message)
        self._bag.write(self._commands, time, message)

    def _on_change(self, topic: BagTopic, time: float, message: Any) -> None:
        if message != self._latest.get(topic):
            self._latest[topic] = message
            self._bag.write(topic, time, message)


def _age(reading: Odometry, newest: Odometry) -> float:
    age = newest.stamp - reading.stamp
    return age if age > 0 else 0.0


def _header(stamp: float, frame: str) -> Any:
    return make("std_msgs/Header", make("builtin_interfaces/Time", *time_fields(stamp)), frame)


def _vector(x: float, y: float, z: float) -> Any:
    return make("geometry_msgs/Vector3", x, y, z)


def _twist(command: Command) -> Any:
    speed, turn_rate = command
    return make("geometry_msgs/Twist", _vector(speed, 0, 0), _vector(0, 0, turn_rate))


def _transform(header: Any, child: str, pose: Pose, upside_down: bool = False) -> Any:
    turn = make("geometry_msgs/Quaternion", **quaternion_fields(pose.yaw, upside_down=upside_down))
    transform = make("geometry_msgs/Transform", _vector(pose.x, pose.y, 0), turn)
    stamped = make("geometry_msgs/TransformStamped", header, child, transform)
    return make("tf2_msgs/TFMessage", [stamped])


def _scan(scan: Scan) -> Any:
    return make(
        "sensor_msgs/LaserScan",
        _header(scan.stamp, LIDAR_FRAME),
        angle_min=scan.angle_min,
        angle_max=scan.angle_max,
        angle_increment=scan.angle_increment,
        time_increment=0.0,
        scan_time=0.0,
        range_min=scan.range_min,
        range_max=scan.range_max,
        ranges=scan.ranges.astype(np.float32),
        intensities=np.empty(0, np.float32),
    )


def _status(status: Status, algorithm: str) -> Any:
    values = {"reason": status.reason, "algorithm": algorithm}
    pairs = [make("diagnostic_msgs/KeyValue", *pair) for pair in values.items()]
    level = level_of(status.state)
    return make("diagnostic_msgs/DiagnosticStatus", level, "mazebot", status.state, "", pairs)
