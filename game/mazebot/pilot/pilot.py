"""The pipeline from one scan to one wheel command.

Time comes from the scans' stamps and chance from a seed, so the same inputs give the same commands.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.geometry import Points, Pose, no_points
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.control.pure_pursuit import PurePursuit
from mazebot.pilot.control.self_check import SelfCheck
from mazebot.pilot.control.stall_recovery import STUCK, StallRecovery
from mazebot.pilot.control.yield_to_people import Yielding
from mazebot.pilot.exploration.navigator import Navigator
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE, Notes
from mazebot.pilot.exploration.strategy_factory import StrategyFactory
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.local_planner import plan_local_path, rest_of
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.slam.frontend import Frontend, SensorTrouble
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.solvers.catalogue import RobotAlgorithm

_PLAN_EVERY = 0.125  # s at least
_LONG_PATH = 0.42  # m; with so much path left, it plans half as often
_UNNOTICED_DELAY, _LONGEST_REACTION = 0.06, 1.5  # s
_LONGEST_STEP = 0.5  # s that one scan counts for, after a gap


class Status(NamedTuple):
    """What a pilot is doing, or how its run ended, in words for the user."""

    state: str  # waiting, running, paused or an outcome
    reason: str


class Pilot:
    """The software that drives a robot with a lidar out of a maze. A planner needs `prior_map`."""

    def __init__(
        self,
        algorithm: RobotAlgorithm,
        robot: Profile,
        mission: Mission,
        seed: int = 0,
        prior_map: PriorMap | None = None,
        config: PilotConfig = DEFAULT_CONFIG,
    ) -> None:
        self.status = Status("waiting", "no scan yet")
        self.verdict: Verdict | None = None
        self.waypoint: complex | None = None
        self.path: Points = no_points()
        self._algorithm, self._seed, self._prior_map = algorithm, seed, prior_map
        self._robot, self._mission, self._config = robot, mission, config
        self._margins = Margins.of(robot, config.extra_margin)
        self._yielding = Yielding(self._margins.squeeze, config.person_patience)
        self._configure_control(config)
        self._command = self._at_the_wheels = STOP
        self._sent: deque[tuple[float, Command]] = deque(maxlen=32)  # each lasted so many seconds
        self._last_stamp: float | None = None
        self._time = self._planned_at = 0.0  # s that it has driven
        self.forget_map()

    def step(
        self, scan: Scan, odometry: Iterable[Odometry], driver: Driver = Driver.SOLVER
    ) -> Command:
        """Answer one scan. `odometry` is every reading since the last step."""
        seconds = self._seconds_until(scan.stamp)

        # Perception and SLAM: filter the scan, deskew it, match it, and add it to the map.
        registered = self.slam.update(scan, odometry, seconds, self._at_the_wheels)
        self._sent.appendleft((seconds, self._command))
        if not self._may_drive(driver, seconds):
            return self._stop()
        self._time += seconds

        # The first moves check the lidar's mount, and show the lidar its blind sector.
        if (command := self._check_senses(seconds)) is not None or registered is None:
            return self._send(command or STOP)
        if (command := self._self_check.look_round(seconds)) is not None:
            command = self._robot.ramp(self._command, command, seconds)
            return self._send(
                command if self._checker.is_safe(command, self._obstacles(registered)) else STOP
            )
        pose = self._pose_when_wheels_act()

        # Exploration and planning: choose a waypoint, and find a path to it on the costmap.
        if verdict := self._plan_path(pose.position):
            return self._finish(verdict)

        # Control: recover from a stall, follow the path, and check for collisions.
        if self._recovery.is_stuck(self._time, self.pose, self._at_the_wheels, self.map):
            return self._finish(STUCK)
        command = self._follow_path(pose, seconds)
        return self._send(
            self._recovery.safe_command(self._time, command, self._obstacles(registered))
        )

    @property
    def pose(self) -> Pose:
        """Where the robot is, in the frame where it started."""
        return self.slam.scan_matcher.pose

    @property
    def notes(self) -> Notes:
        return self._navigator.notes

    def scans_stopped(self) -> Command:
        """Answer a time-out: no scan has come for `PilotConfig.scan_timeout`."""
        if not self.verdict:
            self.status = Status("waiting", "the scans have stopped")
        return self._stop()

    def change_mission(self, mission: Mission) -> None:
        """Keep the map and the pose. For another finish, the algorithm starts afresh."""
        self._mission, self.path = mission, no_points()
        self._navigator.change_mission(mission)

    def drop_command(self) -> None:
        """Note that the last command was not sent to the wheels."""
        self._at_the_wheels = STOP
        self._self_check.skip()

    def start_afresh(self) -> None:
        """Start the algorithm again from here, even after a verdict. The map is kept."""
        self.verdict = self.waypoint = None
        self._navigator.start_afresh()

    def forget_map(self) -> None:
        """Begin a new map, whose origin is where the robot is now."""
        self.map = grid = OccupancyGrid()
        self.slam = Frontend(self._robot, self._config, grid, needs_look=not self._prior_map)
        self._self_check = SelfCheck(self.slam)
        factory = StrategyFactory(self._algorithm, grid, self._config, self._seed, self._prior_map)
        self._navigator = Navigator(factory.start, self._mission, grid, self._margins, self._config)
        self._time_waited: dict[SensorTrouble, float] = defaultdict(float)

    def _seconds_until(self, stamp: float) -> float:
        last, self._last_stamp = self._last_stamp, stamp
        return 0.0 if last is None else min(max(0.0, stamp - last), _LONGEST_STEP)

    def _may_drive(self, driver: Driver, seconds: float) -> bool:
        """Whether it is the pilot's turn, with sensors that work. If not, the status says why."""
        trouble = self.slam.trouble
        if self.verdict:
            return False
        if driver is Driver.PLAYER:
            self.start_afresh()
            self.status = Status("paused", "a player is driving")
        elif driver is Driver.NOBODY:
            self.status = Status("paused", "paused")
        elif trouble and not (trouble is SensorTrouble.LOST and self._self_check.is_under_way):
            self.status = Status("waiting", trouble.value)
            self._time_waited[trouble] += seconds
            if self._time_waited[trouble] > trouble.patience(self._config):
                self._finish(Verdict(Outcome.FAULT, trouble.value))
        else:
            self._time_waited.clear()
            return True
        return False

    def _check_senses(self, seconds: float) -> Command | None:
        """The self-check's next command, or None once it has passed."""
        check, config = self._self_check, self._config
        if not check.is_under_way:
            return None
        self.status = Status("running", "checking its senses")
        if (command := check.command(seconds, self._mission.max_speed)) is not None:
            return command
        if (late := check.latency - config.latency) > _UNNOTICED_DELAY:
            reaction_time = min(config.reaction_time + late, _LONGEST_REACTION)
            self._configure_control(
                replace(config, latency=check.latency, reaction_time=reaction_time)
            )
        return self._finish(check.verdict) if check.verdict else None

    def _configure_control(self, config: PilotConfig) -> None:
        self._controller = PurePursuit(self._robot, config)
        self._checker = CollisionChecker(self._robot, config.stop_margin, config.reaction_time)
        self._recovery = StallRecovery(self._robot, self._checker, config.stall_timeout)

    def _pose_when_wheels_act(self) -> Pose:
        """The pose after the commands that are still on their way to the wheels."""
        travel, left = Pose(), self._controller.config.latency
        for seconds, command in self._sent:
            travel, left = command.travel(min(seconds, left)).then(travel), left - seconds
            if left <= 0:
                break
        return self.pose.then(travel)

    def _plan_path(self, position: complex) -> Verdict | None:
        """Bring `path` up to date, or return the verdict that ends the run."""
        if len(self.path):
            is_long = distances_along(self.path)[-1] > _LONG_PATH
            if self._time - self._planned_at < _PLAN_EVERY * (1 + is_long):
                self.path = rest_of(self.path, position)
                return None
        self._planned_at = self._time
        costmap = Costmap.of(self.map, self._local_window, self._margins)
        waypoint = self._navigator.next_waypoint(self._time, costmap, self.pose)
        if isinstance(waypoint, Verdict):
            return waypoint
        costmap = costmap.with_obstacles(self._yielding.to_go_round(self._time, self.map.people))
        self.waypoint, self.status = waypoint, Status("running", self.notes.doing)
        self.path = plan_local_path(costmap, position, waypoint, self._navigator.line)
        return None

    def _follow_path(self, pose: Pose, seconds: float) -> Command:
        wanted, top_turn = STOP, self.slam.scan_matcher.trusted_turn_rate
        if not self._yielding.must_wait(self._time, self.path, self.map.people):
            wanted = self._controller.follow(self.path, pose, self._mission.max_speed, top_turn)
        return self._robot.ramp(self._command, wanted, seconds)

    def _obstacles(self, registered: RegisteredScan) -> Points:
        """What a command must keep clear of, in the robot's frame."""
        in_view = registered.hits[registered.filtered.returns.supported]
        walls = self.map.wall_points(self._local_window)
        obstacles = self.pose.to_local(np.concatenate([in_view, walls, self.map.people]))
        return (
            np.append(obstacles, self._unseen_behind())
            if self.slam.field_of_view.blind_angle
            else obstacles
        )

    def _unseen_behind(self) -> Points:
        """The unseen floor in the lidar's blind sector. It may turn beside it, but not back in."""
        window = GridWindow.around(self.pose.position, self._margins.comfort + 0.1)
        unseen = self.pose.to_local(window.centres[~self.map.seen(window)])
        bearings = np.angle(self.slam.robot.lidar_mount.to_local(unseen))
        is_blind = ~self.slam.field_of_view.covers(bearings) & (unseen.real < 0)
        return unseen[is_blind & (np.abs(unseen) > self._robot.swept_radius + CELL)]

    def _send(self, command: Command) -> Command:
        self._command = self._at_the_wheels = command
        return command

    @property
    def _local_window(self) -> GridWindow:
        return GridWindow.around(self.pose.position, WAYPOINT_RANGE + self._margins.comfort + 0.15)

    def _finish(self, verdict: Verdict) -> Command:
        self.verdict, self.status = verdict, Status(verdict.outcome.value, verdict.reason)
        return self._stop()

    def _stop(self) -> Command:
        self._command, self._at_the_wheels, self.path = STOP, STOP, no_points()
        return STOP
