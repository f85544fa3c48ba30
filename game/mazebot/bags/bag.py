"""Read any rosbag as the inputs of a pilot."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from mazebot.algorithms.registry import DEFAULT_ALGORITHM
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.bags import stored_settings
from mazebot.bags.channels import Channels
from mazebot.bags.files import BagFiles
from mazebot.bags.source import BagSource
from mazebot.bags.topics import BagTopic
from mazebot.core.errors import BadInputError, require_between
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot import messages
from mazebot.robot.frames import Joint, TransformTree, mounted
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER, profile_named
from mazebot.robot.signals import MOST_BEAMS, Command, Driver, Echoes, Odometry, Scan
from mazebot.robot.status import Status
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
        self.release: str | None = None  # the mazebot version that recorded it, if any
        self._has_user_algorithm = False
        with naming_file(source.bag):
            self._files = BagFiles(Path(os.path.expanduser(source.bag)), self._tell)
            try:
                self._channels = Channels(self._files.counts, source.scan, source.odom)
                self.briefing = self._last_briefing()
            except BaseException:
                self.close()
                raise
        self.start, self.duration = self._files.start, self._files.end - self._files.start  # s

    @property
    def has_commands(self) -> bool:
        return self._channels.commands is not None

    def __iter__(self) -> Iterator[Briefing | ControlCycle]:
        with naming_file(self._source.bag):
            yield from self._own_steps() if self._channels.settings else self._others_steps()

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
            self._has_user_algorithm = any(
                is_user_algorithm(stored_settings.from_json(text)[0].algorithm) for text in texts
            )
            return self._recorded(texts[-1])
        robot = self._robot or BURGER
        algorithm = self._source.algorithm or DEFAULT_ALGORITHM
        config = self._config or DEFAULT_CONFIG
        return Briefing(algorithm, self._mounted(robot), Mission(), in_shadow=True, config=config)

    def _recorded(self, text: str) -> Briefing:
        briefing, self.release = stored_settings.from_json(text)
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
            self._has_user_algorithm
            and is_user_algorithm(algorithm)
            and not is_user_algorithm(briefing.algorithm)
        ):
            algorithm = briefing.algorithm  # the file was given for the bag's other runs
        config = self._config or briefing.config
        return replace(briefing, algorithm=algorithm, robot=robot, config=config)

    def _mounted(self, robot: Profile) -> Profile:
        channels = self._channels
        joints = dict[str, Joint]()
        for topic in channels.joints:
            for *_, message in islice(self._files.messages([topic]), _FIRST_TRANSFORMS):
                joints |= messages.joints_of(message)
        firsts = (islice(self._files.messages([t]), 1) for t in (channels.scans, channels.odometry))
        found = None
        for (*_, scan), (*_, odometry) in zip(*firsts, strict=False):
            frames = TransformTree(
                scan.header.frame_id, odometry.header.frame_id, odometry.child_frame_id
            )
            found = mounted(robot, frames, joints)
        if not (found or self._robot):
            self._tell("no transform places the lidar, so a Burger's mount is assumed; see --robot")
        return found or robot

    def _own_steps(self) -> Iterator[Briefing | ControlCycle]:
        """Read a bag that mazebot recorded.

        Each scan is followed by its command. A command without a scan was the answer to a time-out.
        """
        channels = self._channels
        briefing = self.briefing
        step = None
        odometry: deque[Odometry] = deque(maxlen=_MOST_ODOMETRY)
        latest: dict[BagTopic | None, Any] = {}
        others = channels.settings, channels.driver, channels.bumper, channels.status
        changes = channels.mission, channels.put_down, channels.hazards
        for topic, time, message in self._messages(*others, *changes):
            if topic == channels.status and step:
                reason = messages.values_of(message).get("reason", "")
                step = step._replace(status=Status(message.message, reason))
                continue
            if topic == channels.commands and step and step.command is None:
                step = step._replace(command=messages.from_twist(message))
                continue
            yield from filter(None, [step])
            latest[topic] = message
            step = None
            if topic == channels.settings:
                yield (briefing := self._recorded(message.data))
            elif topic == channels.odometry:
                odometry.append(messages.from_odometry(message))
            elif topic == channels.commands:
                step = ControlCycle(time, None, command=messages.from_twist(message))
            elif topic == channels.scans:
                scan = _scan_in(message)
                bumper = latest.get(channels.bumper)
                if briefing.has_sonar:
                    scan = Echoes(**vars(scan), is_bumped=bool(bumper and bumper.data))
                driver = getattr(latest.get(channels.driver), "data", Driver.SOLVER)
                step = ControlCycle(time, scan, list(odometry), Driver.named(driver))
                odometry.clear()
            step = step and self._with_changes(step, latest)
        yield from filter(None, [step])

    def _with_changes(self, step: ControlCycle, latest: dict[BagTopic | None, Any]) -> ControlCycle:
        """Add to the step what the user and the base have told the pilot since the last one."""
        if change := latest.pop(self._channels.mission, None):
            step = step._replace(mission=stored_settings.mission_from_json(change.data))
        if change := latest.pop(self._channels.put_down, None):
            step = stored_settings.with_put_down(step, change.data)
        if change := latest.pop(self._channels.hazards, None):
            step = step._replace(hazards=stored_settings.hazards_from_json(change.data))
        return step

    def _others_steps(self) -> Iterator[Briefing | ControlCycle]:
        """Read a bag without settings. Each scan gets the command that the base had then."""
        yield self.briefing
        odometry: deque[Odometry] = deque(maxlen=_MOST_ODOMETRY)
        command: Command | None = None
        last_scan = math.inf
        timeout = self.briefing.config.scan_timeout
        for topic, time, message in self._messages():
            if time - last_scan > timeout:
                yield ControlCycle(last_scan + timeout, None, command=command)
                last_scan = math.inf
            if topic == self._channels.odometry:
                odometry.append(messages.from_odometry(message))
            elif topic == self._channels.commands:
                command = messages.from_twist(message)
                command = command if all(map(math.isfinite, command)) else None
            else:
                yield ControlCycle(time, _scan_in(message), list(odometry), command=command)
                odometry.clear()
                last_scan = time

    def _messages(self, *others: BagTopic | None) -> Iterator[tuple[BagTopic, float, Any]]:
        channels = self._channels
        wanted = channels.scans, channels.odometry, channels.commands, *others
        return self._files.messages([topic for topic in wanted if topic])


def _scan_in(message: Any) -> Scan:
    require_between("a scan's number of beams", len(message.ranges), 0, MOST_BEAMS)
    return messages.from_scan(message)
