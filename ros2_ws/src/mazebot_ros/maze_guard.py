"""`maze_guard`: the last node before the wheels. On a real robot, it runs on the robot."""

import sys
import time
from collections import deque
from functools import partial
from itertools import chain, count
from pathlib import Path

from geometry_msgs.msg import TwistStamped
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.bags.recording import is_taken, recording_to
from mazebot.errors import BadInputError
from mazebot.pilot.briefing import Log, Step
from mazebot.pilot.guard import WALL_AHEAD, Guard, Ruling
from mazebot.pilot.pilot import Status
from mazebot.robot.messages import from_odometry, from_scan, from_twist
from mazebot.robot.signals import STOP, Driver, Odometry
from mazebot_ros import graph, lifecycle, messages, parameters, topics
from mazebot_ros.inbox import Inbox
from mazebot_ros.transforms import Mount
from mazebot_ros.wheels import Wheels

_MOST_UNLOGGED = 1000  # odometry readings between two scans
_CHECK_EVERY = 0.04  # s
_ANNOUNCE_EVERY = 0.5  # s; a solver that starts late must learn who is driving


class GuardNode(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_guard")
        self._mount = Mount(self, parameters.robot(self))
        self._guard = Guard(self._mount.robot, parameters.limit(self, "max_speed", "m/s"))
        self._ruling = Ruling(STOP)
        self._announced = Driver.SOLVER
        self._log_book, self._unlogged = (
            self._start_recording(),
            deque[Odometry](maxlen=_MOST_UNLOGGED),
        )

        self._wheels = Wheels(self)
        self._driver = topics.DRIVER.publisher(self)
        self._status = topics.GUARD.publisher(self)
        self._odometry = Inbox(self, topics.ODOM)
        topics.SCAN.subscribe(self, self._on_scan)
        topics.CMD_AUTO.subscribe(self, partial(self._on_command, Driver.SOLVER))
        topics.CMD_PLAYER.subscribe(self, partial(self._on_command, Driver.PLAYER))
        topics.offer(self, topics.ESTOP, self._emergency_stop)
        topics.offer(self, topics.RELEASE, self._release)
        self.every(_CHECK_EVERY, self._enforce)
        self.every(_ANNOUNCE_EVERY, self._announce)
        self._announce()

    def _start_recording(self) -> Log | None:
        """A guard that is started again, or cannot record, must still guard."""
        folder, storage, note = parameters.recording(self)
        names = chain([folder], (f"{folder}-{number}" for number in count(2)))
        try:
            unused = folder and next(name for name in names if not is_taken(Path(name).absolute()))
            recording = recording_to(unused, storage, note)
            log = recording and recording.start(self.get_logger().error)
        except BadInputError as error:
            self.get_logger().error(f"guarding without a recording: {error}")
            return None
        if log:
            log.begin(self._mount.robot)
        return log

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self._guard.remount(self._mount.robot)
            if self._log_book:
                self._log_book.begin(self._mount.robot)
        self._move()
        scan, guard, (command, why) = from_scan(message), self._guard, self._ruling
        guard.see(scan, time.monotonic())
        if self._log_book:
            status = Status(_state_of(why), why)
            self._log_book.write(
                Step(self.time, scan, [*self._unlogged], guard.driver, command, status)
            )
        self._unlogged.clear()

    def _move(self) -> None:
        readings = [*map(from_odometry, self._odometry)]
        self._guard.move(readings)
        self._unlogged += readings

    def _on_command(self, sender: Driver, message: TwistStamped) -> None:
        if self._guard.offer(sender, from_twist(message), time.monotonic()):
            self._enforce(is_news=True)

    def _emergency_stop(self) -> str:
        self._guard.emergency_stop()
        self._enforce(is_news=True)
        return f"stopped until a call to {topics.RELEASE}"

    def _release(self) -> str:
        self._guard.release()
        self._enforce(is_news=True)
        return "the solver has the wheel"

    def _enforce(self, *, is_news: bool = False) -> None:
        guard = self._guard
        self._move()
        guard.hold = (
            graph.several_robots(self)
            or graph.rivals(self, self._wheels.topic)
            or graph.rivals(self, self.resolve_topic_name(topics.CMD_AUTO.name))
        )
        ruling, before = guard.rule(time.monotonic()), self._ruling
        is_holding = ruling.why and ruling.command == STOP  # said again and again, lest it be lost
        if is_news or is_holding or ruling.command != before.command:
            self._wheels.send(ruling.command)
        self._ruling = ruling
        if ruling.why != before.why or guard.driver is not self._announced:
            self._announce()
            self._log(ruling.why)

    def _log(self, why: str) -> None:
        if why == WALL_AHEAD:
            self.get_logger().info(why, throttle_duration_sec=5)
        elif why:
            self.get_logger().warning(f"holding the robot: {why}")

    def _announce(self) -> None:
        self._announced, why = self._guard.driver, self._ruling.why
        self._driver.publish(String(data=self._announced.value))
        self._status.publish(messages.to_status(self.get_name(), _state_of(why), {"reason": why}))

    def close(self) -> None:
        self._wheels.stop_for_good()
        if self._log_book:
            self._log_book.close()


def _state_of(why: str) -> str:
    return "holding" if why else "passing"


def main() -> int:
    return lifecycle.main(GuardNode)


if __name__ == "__main__":
    sys.exit(main())
