"""Read any rosbag as the inputs of a pilot."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from mazebot.algorithms.registry import DEFAULT_ALGORITHM
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.bags import stored_settings
from mazebot.bags.channels import RECORD_AGAIN, Channels
from mazebot.bags.files import BagFiles
from mazebot.bags.source import BagSource
from mazebot.bags.topics import BagTopic
from mazebot.core.errors import BadInputError, require_between
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot import messages
from mazebot.robot.frames import Joint, TransformTree, frames_on_tf, mounted
from mazebot.robot.holds import Hold
from mazebot.robot.mission import Mission
from mazebot.robot.node_status import GuardStatus, RefereeStatus, SolverStatus
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER, profile_named
from mazebot.robot.signals import MOST_BEAMS, Command, Driver, Echoes, Odometry, Scan
from mazebot.system.text_files import naming_file

_MOST_ODOMETRY = 5000  # readings between two scans
_FIRST_TRANSFORMS = 2000  # messages; a mount that is sent on /tf is sent again and again


class Bag:
    """An open rosbag. Iterating over it gives each run's `Briefing`, followed by its cycles."""

    def __init__(self, source: BagSource, tell: Callable[[str], object]) -> None:
        self._source = source
        self._tell: Callable[[str], object] = lambda text: tell(f"{source.bag}: {text}")
        self._robot = profile_named(source.robot) if source.robot else None
        self._config = PilotConfig.read(source.pilot_config) if source.pilot_config else None
        self.made_by: stored_settings.Provenance | None = None  # None if mazebot did not record it
        self.has_users_file = False
        with naming_file(source.bag):
            self._files = BagFiles(Path(os.path.expanduser(source.bag)), self._tell)
            try:
                self._channels = Channels(self._files.counts, source.scan, source.odom)
                self.briefing = self._last_briefing()
            except BaseException:
                self.close()
                raise
        self.start = self._files.start  # s
        self.duration = self._files.end - self._files.start  # s

    @property
    def has_commands(self) -> bool:
        return self._channels.commands is not None

    def __iter__(self) -> Iterator[Briefing | ControlCycle]:
        with naming_file(self._source.bag):
            yield from self._own_cycles() if self._channels.settings else self._others_cycles()

    def close(self) -> None:
        self._files.close()

    def _last_briefing(self) -> Briefing:
        """Return the bag's last briefing, or a default one if the bag has none.

        An earlier briefing may have been made before the robot published its lidar's mount.
        """
        if self._channels.settings:
            texts = [
                message.data for *_, message in self._files.messages([self._channels.settings])
            ]
            self.has_users_file = any(
                is_user_algorithm(stored_settings.from_json(text)[0].algorithm) for text in texts
            )
            return self._recorded(texts[-1])
        robot = self._robot or BURGER
        algorithm = self._source.algorithm or DEFAULT_ALGORITHM
        config = self._config or DEFAULT_CONFIG
        return Briefing(algorithm, self._mounted(robot), Mission(), in_shadow=True, config=config)

    def _recorded(self, text: str) -> Briefing:
        briefing, self.made_by = stored_settings.from_json(text)
        if is_user_algorithm(briefing.algorithm) and not self._source.algorithm:
            raise BadInputError(
                f"it was driven by {briefing.algorithm}; a bag is not trusted to name code to run, "
                "so give that file with --algorithm"
            )
        robot = briefing.robot
        if self._robot:
            mount = robot.lidar_mount
            is_upside_down = robot.lidar_is_upside_down
            robot = replace(self._robot, lidar_mount=mount, lidar_is_upside_down=is_upside_down)
        algorithm = self._source.algorithm or briefing.algorithm
        if (
            self.has_users_file
            and is_user_algorithm(algorithm)
            and not is_user_algorithm(briefing.algorithm)
        ):
            algorithm = briefing.algorithm  # the file was given for the bag's other runs
        config = self._config or briefing.config
        return replace(briefing, algorithm=algorithm, robot=robot, config=config)

    def _mounted(self, robot: Profile) -> Profile:
        found = mounted(robot, self._frames, self._joints)
        if not (found or self._robot):
            self._tell("no transform places the lidar, so a Burger's mount is assumed; see --robot")
        return found or robot

    @cached_property
    def _joints(self) -> dict[str, Joint]:
        joints = dict[str, Joint]()
        for topic in self._channels.joints:
            for *_, message in islice(self._files.messages([topic]), _FIRST_TRANSFORMS):
                joints |= messages.joints_of(message)
        return joints

    @cached_property
    def _frames(self) -> TransformTree:
        channels = self._channels
        lidar = next((scan.header.frame_id for *_, scan in self._first_on(channels.scans)), "")
        if not channels.has_odometry_on_tf:
            for *_, odometry in self._first_on(channels.odometry):
                return TransformTree(lidar, odometry.header.frame_id, odometry.child_frame_id)
            return TransformTree(lidar)
        frames = frames_on_tf(lidar, self._joints)
        if frames is None:
            raise BadInputError(
                "it holds no odometry: no topic has Odometry messages, and "
                f"{channels.odometry.name} has no transform from odom to this robot; {RECORD_AGAIN}"
            )
        return frames

    def _first_on(self, topic: BagTopic) -> Iterator[tuple[BagTopic, float, Any]]:
        return islice(self._files.messages([topic]), 1)

    def _odometry_in(self, message: Any) -> list[Odometry]:
        if self._channels.has_odometry_on_tf:
            return messages.odometry_on_tf(message, self._frames.base)
        return [messages.from_odometry(message)]

    def _own_cycles(self) -> Iterator[Briefing | ControlCycle]:
        """Read a bag that mazebot recorded.

        Each scan is followed by its command. A command without a scan was the answer to a time-out.
        """
        channels = self._channels
        briefing = self.briefing
        cycle = None
        odometry: deque[Odometry] = deque(maxlen=_MOST_ODOMETRY)
        latest: dict[BagTopic | None, Any] = {}
        for topic, time, message in self._messages(*channels.of_mazebot):
            # A cycle's answers come after its scan. Any other message ends the cycle.
            if cycle and (answered := self._with_answer(cycle, topic, message)):
                cycle = answered
                continue
            if cycle:
                yield cycle
            cycle = None
            latest[topic] = message
            if topic == channels.settings:
                briefing = self._recorded(message.data)
                yield briefing
            elif topic == channels.odometry:
                odometry += self._odometry_in(message)
            elif topic == channels.commands:
                cycle = ControlCycle(time, None, command=messages.from_twist(message))
                cycle = self._with_changes(cycle, latest)
            elif topic == channels.scans:
                scan = self._own_scan(message, latest, has_sonar=briefing.has_sonar)
                driver = getattr(latest.get(channels.driver), "data", Driver.SOLVER)
                cycle = ControlCycle(time, scan, list(odometry), Driver.named(driver))
                cycle = self._with_changes(cycle, latest)
                odometry.clear()
        if cycle:
            yield cycle

    def _with_answer(
        self, cycle: ControlCycle, topic: BagTopic, message: Any
    ) -> ControlCycle | None:
        """Add the message to the cycle if it is its command, status or ruling. Else return None."""
        channels = self._channels
        if topic == channels.status:
            return cycle._replace(status=SolverStatus.read(message).status)
        if topic == channels.referee:
            return cycle._replace(ruling=RefereeStatus.read(message).verdict)
        if topic == channels.commands and cycle.command is None:
            return cycle._replace(command=messages.from_twist(message))
        return None

    def _own_scan(
        self, message: Any, latest: dict[BagTopic | None, Any], *, has_sonar: bool
    ) -> Scan:
        scan = _scan_in(message)
        if not has_sonar:
            return scan
        bumper = latest.get(self._channels.bumper)
        return Echoes(**vars(scan), is_bumped=bool(bumper and bumper.data))

    def _with_changes(
        self, cycle: ControlCycle, latest: dict[BagTopic | None, Any]
    ) -> ControlCycle:
        """Add to the cycle what the user, the base and the guard have said since the last one."""
        if guard := latest.get(self._channels.guard):
            cycle = cycle._replace(hold=GuardStatus.read(guard).hold)
        if change := latest.pop(self._channels.mission, None):
            cycle = cycle._replace(mission=stored_settings.mission_from_json(change.data))
        if change := latest.pop(self._channels.put_down, None):
            cycle = stored_settings.with_put_down(cycle, change.data)
        if change := latest.pop(self._channels.hazards, None):
            cycle = cycle._replace(hazards=stored_settings.hazards_from_json(change.data))
        return cycle

    def _others_cycles(self) -> Iterator[Briefing | ControlCycle]:
        """Read a bag without settings. Each scan gets the command that the base had then."""
        yield self.briefing
        odometry: deque[Odometry] = deque(maxlen=_MOST_ODOMETRY)
        command: Command | None = None
        hold: Hold | None = None
        last_scan = math.inf
        timeout = self.briefing.config.scan_timeout
        for topic, time, message in self._messages(self._channels.guard):
            if time - last_scan > timeout:
                yield ControlCycle(last_scan + timeout, None, command=command, hold=hold)
                last_scan = math.inf
            if topic == self._channels.odometry:
                odometry += self._odometry_in(message)
            elif topic == self._channels.commands:
                command = messages.from_twist(message)
                if not all(map(math.isfinite, command)):
                    command = None
            elif topic == self._channels.guard:
                hold = GuardStatus.read(message).hold
            else:
                scan = _scan_in(message)
                yield ControlCycle(time, scan, list(odometry), command=command, hold=hold)
                odometry.clear()
                last_scan = time

    def _messages(self, *others: BagTopic | None) -> Iterator[tuple[BagTopic, float, Any]]:
        channels = self._channels
        wanted = channels.scans, channels.odometry, channels.commands, *others
        return self._files.messages([topic for topic in wanted if topic])


def _scan_in(message: Any) -> Scan:
    require_between("a scan's number of beams", len(message.ranges), 0, MOST_BEAMS)
    return messages.from_scan(message)
