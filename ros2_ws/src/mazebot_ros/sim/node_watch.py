"""Watch the node that drives a simulated robot: record it, and find out why it has failed."""

from collections.abc import Iterator
from dataclasses import replace

from mazebot.briefing.run_options import USERS_NODE
from mazebot.pilot.inputs import ControlCycle
from mazebot.robot.node_status import RefereeStatus
from mazebot.robot.signals import STOP, Command, Odometry, Scan
from mazebot.sim import traps
from mazebot.sim.world import World
from mazebot_ros.common import graph, messages, parameters, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.recording import BackgroundRecording
from mazebot_ros.common.wheels import TYPES

_LOOK_EVERY = 0.5  # s; a node that has ended is no longer in the graph
_OFTEN_SILENT = ("/parameter_events", "/tf", "/tf_static")  # libraries listen there by themselves


class NodeWatch:
    """A watch on what passes between a simulated robot and whichever node drives it."""

    def __init__(self, node: MazeNode, world: World) -> None:
        self.is_users = parameters.read(node, USERS_NODE)
        self.command = STOP  # the latest
        self._node = node
        self._wheel_limit = traps.WheelLimit(world.motors)
        self._zero_test = traps.ZeroTest()
        self._test_scans: Iterator[Scan] | None = None  # while that test runs
        self._is_over = False
        self._unpublished = set[str]()
        self._listens_to_scan = False
        self._time = 0.0
        self._commands = topics.COMMANDED.publisher(node)
        self._recording = BackgroundRecording(*parameters.recording_texts(node), node.get_logger())
        self._recording.begin(world.robot)
        if self.is_users:
            node.every(_LOOK_EVERY, self._look)

    @property
    def is_testing(self) -> bool:
        return self._test_scans is not None

    def pass_command(self, command: Command) -> Command:
        """Return the command that the base gets."""
        self._zero_test.command = command
        if self._is_over:
            return STOP
        self.command = command
        was_within = not self._wheel_limit.ignored
        self._wheel_limit.hear(command)
        if was_within and self._wheel_limit.ignored:
            self._node.get_logger().warning(str(self._wheel_limit))
        if self._commands.get_subscription_count():
            self._commands.publish(messages.to_twist_stamped(command, self._time))
        return command

    def hear_odometry(self, odometry: Odometry) -> None:
        self._time = odometry.stamp
        self._recording.odometry.append(odometry)

    def pass_scan(self, scan: Scan) -> Scan:
        """Return the scan that the node gets."""
        if not self._is_over:
            self._zero_test.keep(scan)
            self._recording.write(ControlCycle(self._time, scan, command=self.command))
        elif self._test_scans and (test_scan := next(self._test_scans, None)):
            return replace(test_scan, stamp=scan.stamp)
        self._test_scans = None
        return scan

    def end_run(self, *, has_failed: bool) -> None:
        """A user's node has one run. After that, it no longer moves the robot."""
        self._is_over = self.is_users
        if self.is_users and has_failed and self._listens_to_scan:
            self._test_scans = self._zero_test.scans()

    def note_ruling(self, ruling: RefereeStatus) -> None:
        self._recording.write_ruling(ruling)

    def traps(self) -> list[str]:
        """Return, in words, the traps that it is known to have fallen into."""
        named = []
        if self._wheel_limit.ignored:
            named.append(str(self._wheel_limit))
        if self._zero_test.is_positive:
            named.append(traps.ZEROS)
        if self._unpublished and self.command == STOP:  # it may be waiting for them
            named.append(traps.unpublished(self._unpublished))
        return named

    def why_no_commands(self) -> str:
        node = self._node
        if graph.is_published(node, topics.CMD_VEL):
            return "it has a publisher there"
        others = [
            name
            for name, types in node.get_topic_names_and_types()
            if TYPES.keys() & types and "/maze/" not in name and node.count_publishers(name)
        ]
        return f"it publishes on {' and '.join(others)}" if others else "it has no publisher there"

    def close(self) -> None:
        self._recording.close()

    def _look(self) -> None:
        heard = graph.topics_that_users_listen_to(self._node)
        if heard and not self._is_over:
            self._listens_to_scan = self._node.resolve_topic_name(topics.SCAN.name) in heard
            silent = {topic for topic in heard if not self._node.count_publishers(topic)}
            self._unpublished = silent.difference(_OFTEN_SILENT)
