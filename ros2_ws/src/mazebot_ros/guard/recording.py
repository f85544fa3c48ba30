"""The guard's own recording. It is made on the robot, so Wi-Fi cannot lose any message."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, count
from pathlib import Path

from rclpy.node import Node

from mazebot.bags.opening import start_recording
from mazebot.bags.recording import is_taken, recording_to
from mazebot.core.errors import BadInputError
from mazebot.pilot.inputs import ControlCycle, Log
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry
from mazebot_ros.common import parameters

_MOST_UNLOGGED = 1000  # odometry readings between two scans
_MOST_UNWRITTEN = 600  # steps, which is a minute or more; later ones are left out


class GuardLog:
    """The guard's recorder, which does nothing unless the parameter `record` names a folder.

    If recording fails, the guard still runs. A thread does the writing, since a disk can stall.
    """

    def __init__(self, node: Node) -> None:
        self.odometry = deque[Odometry](maxlen=_MOST_UNLOGGED)
        self._log: Log | None = None
        self._writer = ThreadPoolExecutor(max_workers=1)  # SQLite must stay in one thread
        self._unwritten: deque[Future[None]] = deque()
        folder, storage, note = parameters.recording(node)
        names = chain([folder], (f"{folder}-{number}" for number in count(2)))  # for restarts
        try:
            unused = folder and next(name for name in names if not is_taken(Path(name).absolute()))
            recording = recording_to(unused, storage, note)
            if recording:
                started = self._writer.submit(start_recording, recording, node.get_logger().error)
                self._log = started.result()
        except BadInputError as error:
            node.get_logger().error(f"guarding without a recording: {error}")

    def begin(self, robot: Profile) -> None:
        if self._log:
            self._writer.submit(self._log.begin, robot)

    def write(self, step: ControlCycle) -> None:
        """Record a step, together with the odometry since the last step."""
        while self._unwritten and self._unwritten[0].done():
            self._unwritten.popleft().result()
        if self._log and len(self._unwritten) < _MOST_UNWRITTEN:
            step = step._replace(odometry=[*self.odometry])
            self._unwritten.append(self._writer.submit(self._log.write, step))
        self.odometry.clear()

    def close(self) -> None:
        if self._log:
            self._writer.submit(self._log.close).result()
        self._writer.shutdown()
