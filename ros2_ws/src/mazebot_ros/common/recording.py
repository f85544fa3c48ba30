"""Record a robot that has no pilot in this process: for the guard, or for a simulator."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from mazebot.bags.recording import Recording, is_taken, recording_to
from mazebot.core.errors import BadInputError
from mazebot.pilot.inputs import ControlCycle
from mazebot.robot.node_status import GuardStatus, RefereeStatus
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry
from mazebot_ros.common.logger import Logger

if TYPE_CHECKING:
    from mazebot.bags.recorder import Recorder

_MOST_UNLOGGED = 1000  # odometry readings between two scans
_MOST_UNWRITTEN = 600  # cycles, which is a minute or more; later ones are left out


class BackgroundRecording:
    """A recorder that does nothing unless it is given a folder.

    If recording fails, the node still runs. A thread does the writing, since a disk can stall.
    """

    def __init__(self, folder: str, storage: str, note: str, logger: Logger) -> None:
        self.odometry = deque[Odometry](maxlen=_MOST_UNLOGGED)
        self._logger = logger
        self._recorder: Recorder | None = None
        self._writer = ThreadPoolExecutor(max_workers=1)  # SQLite must stay in one thread
        self._unwritten: deque[Future[None]] = deque()
        try:
            if recording := recording_to(folder and _unused(folder), storage, note):
                self._recorder = self._writer.submit(self._start, recording).result()
        except BadInputError as error:
            logger.error(f"going on without a recording: {error}")

    def begin(self, robot: Profile) -> None:
        if self._recorder:
            self._writer.submit(self._recorder.begin, robot)

    def write(self, cycle: ControlCycle, status: GuardStatus | None = None) -> None:
        """Record a cycle, together with the odometry since the last one."""
        while self._unwritten and self._unwritten[0].done():
            self._unwritten.popleft().result()
        if self._recorder and len(self._unwritten) < _MOST_UNWRITTEN:
            cycle = cycle._replace(
                odometry=list(self.odometry), hold=status.hold if status else None
            )
            self._unwritten.append(self._writer.submit(_write, self._recorder, cycle, status))
        self.odometry.clear()

    def write_ruling(self, ruling: RefereeStatus) -> None:
        if self._recorder:
            self._writer.submit(self._recorder.write_ruling, ruling)

    def close(self) -> None:
        if self._recorder:
            self._writer.submit(self._recorder.close).result()
        self._writer.shutdown()

    def _start(self, recording: Recording) -> "Recorder":
        from mazebot.bags.recorder import Recorder  # it needs `rosbags`, which may be missing

        return Recorder(recording, self._logger.error)


def _write(recorder: "Recorder", cycle: ControlCycle, status: GuardStatus | None) -> None:
    recorder.write(cycle)
    if status:
        recorder.write_status(cycle.time, status)


def _unused(folder: str) -> str:
    """Return the folder, or a numbered one beside it if an earlier guard has recorded there."""
    names = chain([folder], (f"{folder}-{number}" for number in count(2)))
    return next(name for name in names if not is_taken(Path(name).absolute()))
