"""Record a pilot's inputs and commands, in their original order, as standard ROS messages."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mazebot.bags import stored_settings, topics
from mazebot.bags.recording import Recording
from mazebot.bags.topics import TYPES, BagTopic
from mazebot.bags.writer import BagWriter
from mazebot.briefing.run_options import MCAP
from mazebot.core.geometry import Floats
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot.message_builder import MessageBuilder
from mazebot.robot.messages import BASE_FRAME
from mazebot.robot.node_status import GuardStatus, NodeStatus, RefereeStatus, SolverStatus
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Echoes, Odometry, Scan

_FLUSH_EVERY = 2.0  # s of the run
_MOST_CYCLES = 50  # between two flushes, in case the clock stands still


class _BagMessages(MessageBuilder):
    def make(self, kind: str, /, **fields: Any) -> Any:
        return TYPES.types[kind.replace("/", "/msg/")](**fields)

    def byte(self, value: int) -> int:
        return int(value)

    def float32_array(self, values: Floats) -> Any:
        return values.astype(np.float32)


MESSAGES = _BagMessages()


class Recorder:
    """A `Log` that writes a pilot's briefings and control cycles to a rosbag."""

    def __init__(self, recording: Recording, tell: Callable[[str], object]) -> None:
        self._bag = BagWriter(recording, tell)
        self._note = recording.note
        # A sqlite3 bag is for Humble, whose robots take Twist and not TwistStamped.
        self._commands = topics.CMD_VEL if recording.storage == MCAP else topics.CMD_VEL_UNSTAMPED
        self._next_pilot: Briefing | Profile | None = None
        self._algorithm = ""
        self._latest: dict[BagTopic, object] = {}
        self._odometry: Odometry | None = None
        self._time = 0.0  # s, of the last cycle
        self._flushed_at = -math.inf
        self._unflushed = 0

    def begin(self, briefing: Briefing | Profile) -> None:
        self._next_pilot = briefing

    def write(self, cycle: ControlCycle) -> None:
        # The odometry arrived one reading at a time before the scan, so give each its own time.
        times = [cycle.time - _age(reading, cycle.odometry[-1]) for reading in cycle.odometry]
        if self._next_pilot:
            self._write_settings(self._next_pilot, min(times, default=cycle.time))
        for time, reading in zip(times, cycle.odometry, strict=True):
            self._write_odometry(time, reading)
        self._write_news(cycle)
        if cycle.scan is not None:
            self._write_scan(cycle.time, cycle.scan, cycle.driver)
        if cycle.command is not None:
            self._write_command(cycle.time, cycle.command)
        if cycle.status is not None:
            self.write_status(cycle.time, SolverStatus(cycle.status, self._algorithm))
        self._time = cycle.time
        self._unflushed += 1
        is_due = abs(cycle.time - self._flushed_at) >= _FLUSH_EVERY
        if is_due or self._unflushed >= _MOST_CYCLES:
            self._bag.flush()
            self._flushed_at = cycle.time
            self._unflushed = 0

    def write_status(self, time: float, status: NodeStatus) -> None:
        self._on_change(topics.STATUS, time, MESSAGES.status("mazebot", status))

    def write_ruling(self, ruling: RefereeStatus) -> None:
        self._bag.write(topics.REFEREE, self._time, MESSAGES.status("referee", ruling))

    def close(self) -> None:
        self._bag.close()

    def _write_news(self, cycle: ControlCycle) -> None:
        """Write what the user, the base and the guard have said since the last cycle."""
        if cycle.hold or topics.GUARD in self._latest:
            guard = GuardStatus.of(cycle.hold)
            self._on_change(topics.GUARD, cycle.time, MESSAGES.status("guard", guard))
        if cycle.mission is not None:
            text = stored_settings.mission_as_json(cycle.mission)
            self._bag.write(topics.MISSION, cycle.time, MESSAGES.string(text))
        if cycle.was_put_down or cycle.hint:
            text = stored_settings.put_down_as_json(cycle)
            self._bag.write(topics.PUT_DOWN, cycle.time, MESSAGES.string(text))
        if cycle.hazards:
            text = stored_settings.hazards_as_json(cycle.hazards)
            self._bag.write(topics.HAZARDS, cycle.time, MESSAGES.string(text))

    def _write_settings(self, briefing: Briefing | Profile, time: float) -> None:
        robot = briefing.robot if isinstance(briefing, Briefing) else briefing
        if isinstance(briefing, Briefing):
            text = stored_settings.as_json(briefing, self._note)
            self._algorithm = briefing.algorithm
            self._bag.write(topics.SETTINGS, time, MESSAGES.string(text))
        self._on_change(topics.TF_STATIC, time, MESSAGES.lidar_mount(robot))
        self._latest.pop(topics.STATUS, None)
        self._next_pilot = None

    def _write_scan(self, time: float, scan: Scan, driver: Driver) -> None:
        self._on_change(topics.DRIVER, time, MESSAGES.string(driver.value))
        if isinstance(scan, Echoes):
            bumper = MESSAGES.make("std_msgs/Bool", data=scan.is_bumped)
            self._on_change(topics.BUMPER, time, bumper)
        self._bag.write(topics.SCAN, time, MESSAGES.scan(scan))

    def _write_odometry(self, time: float, reading: Odometry) -> None:
        if not all(map(math.isfinite, (reading.stamp, *reading.pose))):
            return  # the pilot ignores such a reading too
        last = self._odometry
        self._odometry = reading
        velocity = STOP
        if last and reading.stamp > last.stamp:
            move = last.pose.move_to(reading.pose)
            velocity = Command(move.x, move.yaw).scaled(1 / (reading.stamp - last.stamp))
        odometry = MESSAGES.odometry(reading, velocity)
        transform = MESSAGES.transform(odometry.header, BASE_FRAME, reading.pose)
        self._bag.write(topics.ODOM, time, odometry)
        self._bag.write(topics.TF, time, transform)

    def _write_command(self, time: float, command: Command) -> None:
        if self._commands is topics.CMD_VEL:
            message = MESSAGES.twist_stamped(command, time)
        else:
            message = MESSAGES.twist(command)
        self._bag.write(self._commands, time, message)

    def _on_change(self, topic: BagTopic, time: float, message: Any) -> None:
        if message != self._latest.get(topic):
            self._latest[topic] = message
            self._bag.write(topic, time, message)


def _age(reading: Odometry, newest: Odometry) -> float:
    age = newest.stamp - reading.stamp
    return age if age > 0 else 0.0
