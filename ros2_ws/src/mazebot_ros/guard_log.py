"""The guard's own recording. It is made on the robot, so Wi-Fi cannot lose any message."""

from collections import deque
from itertools import chain, count
from pathlib import Path

from rclpy.node import Node

from mazebot.bags.access import start_recording
from mazebot.bags.recording import is_taken, recording_to
from mazebot.errors import BadInputError
from mazebot.pilot.inputs import Log, Step
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry
from mazebot_ros import parameters

_MOST_UNLOGGED = 1000  # odometry readings between two scans


class GuardLog:
    """The guard's recorder, which does nothing unless the parameter `record` names a folder.

    If recording fails, the guard still runs.
    """

    def __init__(self, node: Node) -> None:
        self.odometry = deque[Odometry](maxlen=_MOST_UNLOGGED)
        self._log: Log | None = None
        folder, storage, note = parameters.recording(node)
        names = chain([folder], (f"{folder}-{number}" for number in count(2)))  # for restarts
        try:
            unused = folder and next(name for name in names if not is_taken(Path(name).absolute()))
            recording = recording_to(unused, storage, note)
            self._log = start_recording(recording, node.get_logger().error)
        except BadInputError as error:
            node.get_logger().error(f"guarding without a recording: {error}")

    def begin(self, robot: Profile) -> None:
        if self._log:
            self._log.begin(robot)

    def write(self, step: Step) -> None:
        """Record a step, together with the odometry since the last step."""
        if self._log:
            self._log.write(step._replace(odometry=[*self.odometry]))
        self.odometry.clear()

    def close(self) -> None:
        if self._log:
            self._log.close()
