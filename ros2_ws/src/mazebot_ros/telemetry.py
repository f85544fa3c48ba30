"""Publish what the pilot knows, no more often than anyone can watch it."""

from collections import Counter

from mazebot.pilot.pilot import Pilot, Status
from mazebot.pilot.scout import Mark
from mazebot_ros import markers, messages, topics
from mazebot_ros.lifecycle import MazeNode


class Telemetry:
    def __init__(self, node: MazeNode, algorithm: str) -> None:
        self._node = node
        self._algorithm = algorithm
        self._status = topics.STATUS.publisher(node)
        self._pose = topics.POSE.publisher(node)
        self._path = topics.PATH.publisher(node)
        self._map = topics.MAP.publisher(node)
        self._marks = topics.MARKS.publisher(node)
        self._last_status = Status("", "")
        self._last_values: dict[str, str] = {}
        self._last_marks: tuple[Mark, ...] | None = None

    def report(self, status: Status, pilot: Pilot, *, is_held: bool) -> None:
        """Publishes only a change."""
        notes, values = pilot.notes, {"reason": status.reason, "algorithm": self._algorithm}
        values["held"] = str(is_held).lower()
        if notes.counter is not None:
            values["counter"] = str(round(notes.counter))
        if notes.marks:
            counts = Counter(mark.times for mark in notes.marks)
            values |= {"marked_once": str(counts[1]), "marked_twice": str(counts[2])}
        if status != self._last_status and {status.state, self._last_status.state} != {"running"}:
            self._node.get_logger().info(f"{status.state}: {status.reason}")
        if (status, values) != (self._last_status, self._last_values):
            self._status.publish(messages.to_status(self._node.get_name(), status.state, values))
        self._last_status, self._last_values = status, values

    def show_motion(self, pilot: Pilot, stamp: float) -> None:
        if self._pose.get_subscription_count():
            self._pose.publish(messages.to_pose_stamped(pilot.pose, stamp))

    def show_plan(self, pilot: Pilot, stamp: float) -> None:
        if self._path.get_subscription_count():
            self._path.publish(messages.to_path(pilot.path, stamp))
        if self._marks.get_subscription_count() and pilot.notes.marks is not self._last_marks:
            self._last_marks = pilot.notes.marks
            self._marks.publish(markers.to_marks(self._last_marks))

    def show_map(self, pilot: Pilot, stamp: float) -> None:
        if self._map.get_subscription_count():
            self._map.publish(messages.to_grid(pilot.map.image(), stamp))
