"""Publish what the pilot knows, for the window and RViz."""

import time
from collections.abc import Callable

from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from mazebot.core.geometry import Pose
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event
from mazebot.robot.messages import START_FRAME, from_odometry, from_time
from mazebot.robot.node_status import Diagnostic, SolverSetup, SolverStatus
from mazebot.robot.profile import Profile
from mazebot.robot.status import Phase, Status
from mazebot_ros.common import markers, messages, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.transforms import Broadcaster
from mazebot_ros.solver.start_frame import start_in_odometry

_REMIND_EVERY = 10.0  # s
_SENT_EVENTS = 50  # the newest; each change sends them all again


class Telemetry:
    """The solver's publishers of its status, settings, pose, path, map, notes and events.

    Apart from the status and the settings, a topic is published only while it has a subscriber.
    """

    def __init__(self, node: MazeNode) -> None:
        self._node = node
        self._status = topics.STATUS.publisher(node)
        self._setup = topics.SETUP.publisher(node)
        self._finish = topics.FINISH.publisher(node)
        self._pose = topics.POSE.publisher(node)
        self._path = topics.PATH.publisher(node)
        self._map = topics.MAP.publisher(node)
        self._marks = topics.MARKS.publisher(node)
        self._events = topics.EVENTS.publisher(node)
        self._transforms = Broadcaster(node)
        self._logged_at = 0.0
        self._last_status: Status | None = None
        self._last_published: Diagnostic | None = None
        self._last_drawn: object = None
        self._last_events: tuple[Event, ...] | None = None

    def show_setup(self, setup: SolverSetup) -> None:
        self._setup.publish(messages.to_status(self._node.get_name(), setup))
        self._finish.publish(markers.to_finish(setup.finish, setup.goal_radius))

    def show_status(self, solver: SolverStatus) -> None:
        """Log and publish the status, if it has changed."""
        self._log(solver.status)
        if solver.lidar_yaw is not None:
            self._node.get_logger().warning(
                "the lidar is not mounted as the profile and tf say; going on with lidar_yaw: "
                f"{solver.lidar_yaw:.4f} and lidar_upside_down: "
                f"{str(solver.lidar_upside_down).lower()}",
                once=True,
            )
        diagnostic = solver.to_diagnostic()
        if diagnostic != self._last_published:
            self._last_published = diagnostic
            self._status.publish(messages.to_status(self._node.get_name(), solver))

    def _log(self, status: Status) -> None:
        now = time.monotonic()
        last = self._last_status
        self._last_status = status
        if last and last.state is Phase.RUNNING and status.state is Phase.RUNNING:
            return  # what it is doing changes too often
        is_reminder_due = status.state is Phase.WAITING and now - self._logged_at > _REMIND_EVERY
        if status != last or is_reminder_due:
            self._node.get_logger().info(f"{status.state}: {status.reason}")
            self._logged_at = now

    def show_motion(
        self, pose: Pose, scan: LaserScan, odometry: Odometry | None, robot: Profile
    ) -> None:
        if self._pose.get_subscription_count():
            self._pose.publish(messages.to_pose_stamped(pose, from_time(scan.header.stamp)))
        if odometry is not None:
            # `maze` is a child of `odom`, whose one parent may already be a SLAM node's `map`.
            start = start_in_odometry(from_odometry(odometry).pose, pose)
            self._transforms.send(odometry.header, START_FRAME, start)
            self._transforms.stand_in_for_robot(odometry, scan.header.frame_id, robot)

    def show_path(self, pilot: Pilot, stamp: float) -> None:
        if self._path.get_subscription_count():
            self._path.publish(messages.to_path(pilot.path, stamp))
        notes = pilot.notes
        lines = Notes(marks=notes.marks, string=notes.string, route=notes.route, doubt=notes.doubt)
        events = pilot.log.events[-_SENT_EVENTS:]
        drawn = lines, pilot.entrance, events
        if self._marks.get_subscription_count() and drawn != self._last_drawn:
            self._last_drawn = drawn
            self._marks.publish(markers.to_notes(*drawn))
        if self._events.get_subscription_count() and events != self._last_events:
            self._last_events = events
            self._events.publish(messages.to_events(events, stamp))

    def show_map(self, image: Callable[[], MapImage], stamp: float) -> None:
        if self._map.get_subscription_count():
            self._map.publish(messages.to_grid(image(), stamp))
