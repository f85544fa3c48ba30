"""Publish what the pilot knows, for the window and RViz."""

import time
from collections import Counter
from collections.abc import Callable, Mapping

from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from mazebot.core.geometry import Pose
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.messages import from_time
from mazebot.robot.profile import Profile
from mazebot.robot.status import Phase, Status
from mazebot_ros.common import markers, messages, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.transforms import Broadcaster
from mazebot_ros.solver.start_frame import start_in

_REMIND_EVERY = 10.0  # s


class Telemetry:
    """The solver's publishers of its status, pose, path, map and marks.

    Apart from the status, a topic is published only while it has a subscriber.
    """

    def __init__(self, node: MazeNode) -> None:
        self._node = node
        self._status = topics.STATUS.publisher(node)
        self._pose = topics.POSE.publisher(node)
        self._path = topics.PATH.publisher(node)
        self._map = topics.MAP.publisher(node)
        self._marks = topics.MARKS.publisher(node)
        self._transforms = Broadcaster(node)
        self._logged_at = 0.0
        self._last_status = Status(Phase.WAITING, "")
        self._last_values: dict[str, str] = {}
        self._last_drawn: Notes | None = None

    def report(self, status: Status, notes: Notes, facts: Mapping[str, str]) -> None:
        """Publish the status if it has changed."""
        values = {"reason": status.reason, **facts}
        if notes.counter is not None:
            values["counter"] = str(round(notes.counter))
        if notes.marks:
            counts = Counter(mark.times for mark in notes.marks)
            values |= {"marked_once": str(counts[1]), "marked_twice": str(counts[2])}
        if notes.string:
            values["turbo"] = str(notes.turbo).lower()
        self._log(status)
        if (status, values) != (self._last_status, self._last_values):
            self._status.publish(messages.to_status(self._node.get_name(), status.state, values))
        self._last_status = status
        self._last_values = values

    def _log(self, status: Status) -> None:
        now = time.monotonic()
        last = self._last_status
        has_changed = status != last and {status.state, last.state} != {"running"}
        if has_changed or (status.state == "waiting" and now - self._logged_at > _REMIND_EVERY):
            self._node.get_logger().info(f"{status.state}: {status.reason}")
            self._logged_at = now

    def show_motion(
        self, pose: Pose, scan: LaserScan, odometry: Odometry | None, robot: Profile
    ) -> None:
        if self._pose.get_subscription_count():
            self._pose.publish(messages.to_pose_stamped(pose, from_time(scan.header.stamp)))
        if odometry is not None:
            # `maze` is a child of `odom`, whose one parent may already be a SLAM node's `map`.
            self._transforms.send(odometry.header, messages.START_FRAME, start_in(odometry, pose))
            self._transforms.stand_in_for_robot(odometry, scan.header.frame_id, robot)

    def show_plan(self, pilot: Pilot, stamp: float) -> None:
        if self._path.get_subscription_count():
            self._path.publish(messages.to_path(pilot.path, stamp))
        notes = pilot.notes
        drawn = Notes(marks=notes.marks, string=notes.string, route=notes.route)
        if self._marks.get_subscription_count() and drawn != self._last_drawn:
            self._last_drawn = drawn
            self._marks.publish(markers.to_marks(drawn))

    def show_map(self, image: Callable[[], MapImage], stamp: float) -> None:
        if self._map.get_subscription_count():
            self._map.publish(messages.to_grid(image(), stamp))
