"""The controller: from a path to a wheel command that is safe."""

from collections import deque
from dataclasses import replace

import numpy as np

from mazebot.core.geometry import Points, Pose
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.control.pure_pursuit import PurePursuit
from mazebot.pilot.control.stall_recovery import StallRecovery
from mazebot.pilot.control.yield_to_people import Yielding
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.perception.empty_scans import SEARCH_SPEED
from mazebot.pilot.planning.costmap import Margins
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_UNNOTICED_DELAY = 0.06  # s of extra latency that need no allowance
_LONGEST_REACTION = 1.5  # s
_REMEMBERED_COMMANDS = 32
_LEAST_ROOM = 0.06  # m to stop in that it always counts on, so that it can creep
_BOARD_THICKNESS = 0.02  # m
_REACH = 0.6  # m beyond the robot, within which a wall may matter to a command
_TOUCHED = "the base has felt a bump or an edge, so it backs off"
_MOUNT_UNCHECKED = "a wall may be in its way, as the lidar's mount is not yet checked, so it stops"


class Controller:
    """The stages of control in their order. It remembers the commands that were sent."""

    def __init__(
        self, robot: Profile, config: PilotConfig, margins: Margins, log: EventLog
    ) -> None:
        self._log = log
        self.yielding = Yielding(margins.squeeze, config.person_patience, log)
        self.command = STOP  # the last that it gave
        self.at_the_wheels = STOP  # the same, unless it was dropped
        self._velocity = STOP  # that the wheels have reached
        self._robot = robot
        self._config = config
        # The newest first, each with the seconds that it lasted
        self._sent: deque[tuple[float, Command]] = deque(maxlen=_REMEMBERED_COMMANDS)
        self._configure(config)

    def allow_for(self, latency: float) -> None:
        """Use a measured latency, if it is longer than the configured one."""
        late = latency - self._config.latency
        if late > _UNNOTICED_DELAY:
            reaction_time = min(self._config.reaction_time + late, _LONGEST_REACTION)
            self._configure(replace(self._config, latency=latency, reaction_time=reaction_time))

    def pass_time(self, seconds: float) -> None:
        self._sent.appendleft((seconds, self.command))
        self._velocity = self._robot.ramp(self._velocity, self.command, seconds)

    def send(self, command: Command) -> Command:
        self.command = command
        self.at_the_wheels = command
        return command

    def pose_when_wheels_act(self, pose: Pose) -> Pose:
        """The pose after the commands that are still on their way to the wheels."""
        travel = Pose()
        seconds_left = self._pursuit.config.latency
        for seconds, command in self._sent:
            travel = command.travel(min(seconds, seconds_left)).then(travel)
            seconds_left -= seconds
            if seconds_left <= 0:
                break
        return pose.then(travel)

    def is_stuck(self, time: float, slam: Frontend) -> bool:
        wheels = slam.odometry.latest.pose
        return self._recovery.is_stuck(time, slam.pose, wheels, self.at_the_wheels, slam.grid)

    def back_off(self, time: float) -> None:
        """Back away from something that it has touched. The base has already stopped."""
        self._velocity = STOP
        self._recovery.back_off(time)
        self._log.add_lasting(EventCause.BARRED, _TOUCHED)

    def follow(self, time: float, path: Points, slam: Frontend, max_speed: float) -> Command:
        """The command that follows the path, or else a slower one or a recovery manoeuvre."""
        wanted = STOP
        pose = self.pose_when_wheels_act(slam.pose)
        if not self.yielding.must_wait(time, path, slam.grid.people):
            top_turn = slam.scan_matcher.trusted_turn_rate
            max_speed = min(max_speed, self._pursuit.stoppable(self._sure_room(slam)))
            if not slam.is_lidar_proved:
                max_speed = min(max_speed, SEARCH_SPEED)
            wanted = self._pursuit.follow(path, pose, max_speed, top_turn)
        obstacles = self._obstacles(slam)
        safe = self._recovery.safe_command(time, self._ramped(wanted), obstacles, slam.pose)
        command = self._checker.on_any_mount(safe, slam.mount.possible_walls)
        if command == STOP and safe != STOP:
            self._log.add_lasting(EventCause.SENSOR, _MOUNT_UNCHECKED)
        return command

    def if_safe(self, wanted: Command, slam: Frontend) -> Command:
        """The command, as fast as the wheels and the walls allow. It may be a stop."""
        command = self._ramped(wanted)
        if not self._checker.is_safe(command, self._obstacles(slam)):
            return STOP
        return self._checker.on_any_mount(command, slam.mount.possible_walls)

    def _configure(self, config: PilotConfig) -> None:
        self._pursuit = PurePursuit(self._robot, config)
        self._checker = CollisionChecker(self._robot, config.stop_margin, config.reaction_time)
        self._recovery = StallRecovery(self._robot, self._checker, config.stall_timeout, self._log)

    def _sure_room(self, slam: Frontend) -> float:
        """The metres in which it must be able to stop, for a person or for a board seen edge on."""
        room = 0.0
        if slam.filtered:
            # Beyond this distance, the end of a board fits between two beams.
            sure_to_see = _BOARD_THICKNESS / slam.filtered.increment
            room = sure_to_see / 2
        if len(slam.grid.people):
            people = slam.pose.to_local(slam.grid.people)
            gap = self._robot.distance_to(people[people.real > 0]).min(initial=2 * room)
            room = gap / 2  # they may be coming nearer
        return max(room, _LEAST_ROOM)

    def _ramped(self, wanted: Command) -> Command:
        seconds, _ = self._sent[0]
        return self._robot.ramp(self._velocity, wanted, seconds)

    def _obstacles(self, slam: Frontend) -> Points:
        """What a command must keep clear of, in the robot's frame."""
        scan = slam.last_scan
        grid = slam.grid
        pose = slam.pose
        assert scan is not None
        window = GridWindow.around(pose.position, self._robot.swept_radius + _REACH)
        points = pose.to_local(np.concatenate([scan.hits, grid.wall_points(window), grid.people]))
        if not slam.field_of_view.blind_angle:
            return points
        # It may turn beside the unseen floor in its lidar's blind sector, but not back into it.
        unseen = pose.to_local(window.centres[~grid.seen(window)])
        unseen = unseen[(unseen.real < 0) & (np.abs(unseen) > self._robot.swept_radius + CELL)]
        bearings = np.angle(slam.robot.lidar_mount.to_local(unseen))
        return np.append(points, unseen[~slam.field_of_view.covers(bearings)])
