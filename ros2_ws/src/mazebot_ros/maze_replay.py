"""The node `maze_replay`, which plays a bag to the solver."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from geometry_msgs.msg import PoseStamped, PoseWithCovariance, PoseWithCovarianceStamped
from rosgraph_msgs.msg import Clock
from std_msgs.msg import String
from std_srvs.srv import Trigger

from mazebot.bags import stored_settings
from mazebot.bags.opening import open_bag
from mazebot.briefing.run_options import EXIT_ON_OUTCOME, SPEED
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot.holds import Hold
from mazebot.robot.node_status import GuardStatus
from mazebot.robot.signals import STOP, Driver
from mazebot_ros.common import messages, parameters, services, topics
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.transforms import Broadcaster, describe_robot

_POLL = 0.002  # s
_IN_FLIGHT = 0.002  # s for a message to arrive before the next is sent on another topic
_SETTLING = 0.5  # s for the solver to find this node, once this node has found the solver
_BRIEFING_TIME = 0.2  # s for the solver to read a briefing
_PATIENCE = 2.0  # s for an answer

Waits = Iterator[None]  # a generator that yields for as long as it has to wait


class ReplayNode(MazeNode):
    """A node that publishes a bag's scans and odometry, with `/clock`, but never its commands."""

    def __init__(self) -> None:
        super().__init__("maze_replay")
        self._speed = parameters.read(self, SPEED)
        self._exits = parameters.read(self, EXIT_ON_OUTCOME)
        self._bag = open_bag(parameters.bag_source(self), self.get_logger().warning)
        self._clock_topic = topics.CLOCK.publisher(self)
        self._scan = topics.SCAN.publisher(self)
        self._odometry = topics.ODOM.publisher(self)
        self._driver = topics.DRIVER.publisher(self)
        self._guard = topics.GUARD.publisher(self)
        self._briefing = topics.BRIEFING.publisher(self)
        self._hazards = topics.HAZARDS.publisher(self)
        self._transforms = Broadcaster(self)
        self._reset = self.create_client(Trigger, services.RESET)
        self._start = self.create_client(Trigger, services.START)
        self._hint = topics.INITIAL_POSE.publisher(self)
        describe_robot(self, self._bag.briefing.robot)
        topics.POSE.subscribe(self, self._on_pose)
        self._is_answered = True
        self._last_driver = Driver.SOLVER
        self._last_hold: Hold | None = None
        self._scans = 0
        self._unanswered = 0
        playing = self._play()
        self.every(_POLL, lambda: next(playing, None))

    def _on_pose(self, _message: PoseStamped) -> None:
        """The solver sends one pose for each scan, but a command at other times too."""
        self._is_answered = True

    def _play(self) -> Waits:
        self.get_logger().info("waiting for a maze_solver that has this bag as its parameter")
        topic = self.resolve_topic_name(topics.CMD_REPLAY.name)
        yield from _until(lambda: self.count_publishers(topic) and self._reset.service_is_ready())
        yield from _pause(_SETTLING)
        due = time.monotonic()
        last_time = self._bag.start
        briefing = self._bag.briefing
        for entry in self._bag:
            if isinstance(entry, Briefing):
                briefing = entry
                yield from self._brief(briefing)
                yield from _until(self._reset.call_async(Trigger.Request()).done, _PATIENCE)
                continue
            if entry.mission:
                briefing = replace(briefing, mission=entry.mission)
                yield from self._brief(briefing)
            if entry.was_put_down or entry.hint:
                yield from self._put_down(entry)
            if entry.scan is not None:
                due = max(
                    due + (entry.time - last_time) / self._speed, time.monotonic() - _IN_FLIGHT
                )
                last_time = entry.time
                yield from _pause(due - time.monotonic())
                yield from self._publish(entry)
            else:
                self._tick(entry.time + _IN_FLIGHT)
        self.get_logger().info(f"played {self._scans} scans, {self._unanswered} unanswered")
        yield from _pause(_SETTLING)
        self.is_done = self._exits

    def _brief(self, briefing: Briefing) -> Waits:
        self._briefing.publish(String(data=stored_settings.as_json(briefing, "")))
        yield from _pause(_BRIEFING_TIME)

    def _put_down(self, cycle: ControlCycle) -> Waits:
        if cycle.hint:
            place = messages.to_pose_stamped(cycle.hint, cycle.time)
            hint = PoseWithCovariance(pose=place.pose)
            self._hint.publish(PoseWithCovarianceStamped(header=place.header, pose=hint))
            yield from _pause(_BRIEFING_TIME)
        if cycle.was_put_down:
            yield from _until(self._start.call_async(Trigger.Request()).done, _PATIENCE)

    def _publish(self, cycle: ControlCycle) -> Waits:
        """Publish a cycle and wait for the answer, so that a slow machine loses no scan."""
        assert cycle.scan
        self._tick(cycle.time)
        if cycle.driver is not self._last_driver:
            self._last_driver = cycle.driver
            self._driver.publish(String(data=cycle.driver.value))
            yield from _pause(10 * _IN_FLIGHT)
        if cycle.hold != self._last_hold:
            self._last_hold = cycle.hold
            self._guard.publish(messages.to_status(self.get_name(), GuardStatus.of(cycle.hold)))
            yield from _pause(10 * _IN_FLIGHT)
        if cycle.hazards:
            self._hazards.publish(String(data=stored_settings.hazards_as_json(cycle.hazards)))
            yield from _pause(10 * _IN_FLIGHT)
        for reading in cycle.odometry[-topics.ODOM.requested.depth :]:
            message = messages.to_odometry(reading, STOP)
            self._odometry.publish(message)
            self._transforms.send_odometry(message)
        yield from _pause(_IN_FLIGHT)
        self._is_answered = False
        self._scan.publish(messages.to_scan(cycle.scan))
        yield from _until(lambda: self._is_answered, _PATIENCE)
        self._scans += 1
        if not self._is_answered:
            self._unanswered += 1

    def _tick(self, seconds: float) -> None:
        self._clock_topic.publish(Clock(clock=messages.to_time(seconds)))

    def close(self) -> None:
        self._bag.close()


def _until(condition: Callable[[], object], patience: float = math.inf) -> Waits:
    deadline = time.monotonic() + patience
    while not condition() and time.monotonic() < deadline:
        yield


def _pause(seconds: float) -> Waits:
    return _until(lambda: False, seconds)


def main() -> int:
    return run_node(ReplayNode)


if __name__ == "__main__":
    sys.exit(main())
