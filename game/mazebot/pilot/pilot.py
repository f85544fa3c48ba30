"""One scan in, one command out. Time comes from stamps and chance from a seed, so runs repeat."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from mazebot.geometry import Points, Pose, no_points
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.control.collision_check import CollisionChecker, StallDetector
from mazebot.pilot.control.pure_pursuit import plan_local_path, pursue, rest_of
from mazebot.pilot.control.yield_to_people import Yielding
from mazebot.pilot.exploration.navigator import Navigator
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE, Notes
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.slam.frontend import LOST, Frontend, SensorTrouble
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.solvers.catalogue import RobotAlgorithm

SCAN_TIMEOUT = 0.45  # s without a scan, after which the robot is stopped

_LATENCY = 0.1  # s from the newest odometry to the wheels
_PLAN_EVERY = 0.125  # s at least
_LONG_PATH = 0.42  # m, with which it plans half as often
_LONGEST_STEP = 0.5  # s that one scan counts for, after a gap
_MOST_STALLS = 4  # in one spot
_STALL_RADIUS = 0.2  # m
_STUCK = Verdict(Outcome.FAULT, "the wheels are told to turn, but it does not move")


class Status(NamedTuple):
    state: str  # waiting, running, paused or an outcome
    reason: str


class Pilot:
    def __init__(
        self,
        algorithm: RobotAlgorithm,
        robot: Profile,
        mission: Mission,
        seed: int = 0,
        prior_map: PriorMap | None = None,
    ) -> None:
        """A planner needs a `prior_map`."""
        self.path: Points = no_points()
        self.verdict: Verdict | None = None
        self.status = Status("waiting", "no scan yet")
        # Over a recording of someone else's drive it says what it would do, and never finishes.
        self.is_obeyed = True
        self._robot = robot
        self._margins = Margins.of(robot)
        self._mission = mission
        self._new_frontend = partial(Frontend, robot, has_prior_map=prior_map is not None)
        self._new_navigator = partial(
            Navigator, algorithm, margins=self._margins, seed=seed, prior_map=prior_map
        )
        self._begin_map()
        self._yielding = Yielding(self._margins.squeeze)
        self._collision_checker = CollisionChecker(robot)
        self._stall_detector = StallDetector(robot)
        self._stalls: list[complex] = []
        self._command = STOP
        self._last_stamp: float | None = None
        self._is_lost = False
        self._time_driven = self._planned_at = 0.0

    @property
    def pose(self) -> Pose:
        """In the frame where the robot started."""
        return self._frontend.scan_matcher.pose

    @property
    def notes(self) -> Notes:
        return self._navigator.notes

    @property
    def is_displaced(self) -> bool:
        """Whether its pose is in doubt: the last scan did not fit its map, or it was carried."""
        return self._is_lost or self._frontend.is_carried()

    def change_mission(self, mission: Mission) -> None:
        """It keeps its map and its pose. For another finish, the algorithm starts afresh."""
        self._mission, self.path = mission, no_points()
        self._navigator.change_mission(mission)

    def step(
        self, scan: Scan, odometry: Iterable[Odometry], driver: Driver = Driver.SOLVER
    ) -> Command:
        """`odometry` is every reading since the last step. Only the solver's own turn moves it."""
        seconds = self._seconds_until(scan.stamp)
        is_driven = self.is_obeyed and self._command != STOP
        registered = self._frontend.update(scan, odometry, seconds, is_driven=is_driven)
        self._is_lost = registered is LOST
        last_path, self.path, command = self.path, no_points(), STOP
        if self.verdict:
            pass
        elif driver is not Driver.SOLVER:
            self._stand_by(driver)
        elif isinstance(registered, SensorTrouble):
            self._wait(registered, seconds)
        else:
            command = self._drive(registered, seconds, last_path)
        if not self.is_obeyed and self._is_astray():
            self._begin_map()  # nobody is there to reset it
        self._command = command
        return command

    def scans_stopped(self) -> Command:
        """To be called when no scan has come for a while."""
        if not self.verdict:
            self.status = Status("waiting", "the scans have stopped")
        self._command, self.path = STOP, no_points()
        return STOP

    def _begin_map(self) -> None:
        self.map = OccupancyGrid()
        self._frontend = self._new_frontend(self.map)
        self._navigator = self._new_navigator(self._mission, grid=self.map)
        self._time_waited: dict[SensorTrouble, float] = defaultdict(float)

    def _seconds_until(self, stamp: float) -> float:
        last, self._last_stamp = self._last_stamp, stamp
        return 0.0 if last is None else min(max(0.0, stamp - last), _LONGEST_STEP)

    def _is_astray(self) -> bool:
        return self._frontend.is_carried() or self._time_waited[LOST] > LOST.patience

    def _drive(self, registered: RegisteredScan, seconds: float, last_path: Points) -> Command:
        """Decide, steer and check."""
        self._time_driven += seconds
        self._time_waited.clear()
        time, pose, people = self._time_driven, self.pose, self.map.passers_by
        window = GridWindow.around(pose.position, WAYPOINT_RANGE + self._margins.comfort + 0.15)
        soon = pose.then(self._command.travel(_LATENCY))

        if self._is_good_for_now(last_path):
            self.path = rest_of(last_path, soon.position)
        elif verdict := self._decide(Costmap.of(self.map, window, self._margins), soon.position):
            return self._finish(verdict)
        is_stalled = self.is_obeyed and self._stall_detector.is_stalled(time, pose, self._command)
        if is_stalled and not self._recover(time, pose):
            return self._finish(_STUCK)

        wanted = STOP if self._yielding.must_wait(time, self.path, people) else self._steer(soon)
        wanted = self._robot.ramp(self._command, wanted, seconds)

        in_view = registered.hits[registered.filtered.returns.supported]
        obstacles = np.concatenate([in_view, self.map.wall_points(window), people])
        return self._collision_checker.check(time, wanted, pose.to_local(obstacles))

    def _is_good_for_now(self, path: Points) -> bool:
        """Until the next plan, scans only steer and check."""
        if not len(path):
            return False
        is_long = distances_along(path)[-1] > _LONG_PATH
        return self._time_driven - self._planned_at < _PLAN_EVERY * (1 + is_long)

    def _decide(self, costmap: Costmap, soon: complex) -> Verdict | None:
        """On a new path, or on the end."""
        time = self._planned_at = self._time_driven
        waypoint = self._navigator.decide(time, costmap, self.pose)
        if isinstance(waypoint, Verdict):
            return waypoint
        costmap = costmap.with_obstacles(self._yielding.to_go_round(time, self.map.passers_by))
        self.path = plan_local_path(costmap, soon, waypoint, self._navigator.line)
        self.status = Status("running", self.notes.doing)
        if not self.is_obeyed and abs(waypoint - soon) > 2 * WAYPOINT_RANGE:
            self._navigator.start_afresh()
        return None

    def _steer(self, soon: Pose) -> Command:
        top_turn = self._frontend.scan_matcher.trusted_turn_rate
        top_speed = min(self._mission.max_speed, self._robot.wheel_speed)
        wanted = pursue(self.path, soon, self._command, top_speed, top_turn)
        return self._robot.on_a_step(self._robot.within_limits(wanted), top_speed)

    def _recover(self, time: float, pose: Pose) -> bool:
        """Back off and try again. What stops it twice is an obstacle below the lidar."""
        self._stalls.append(pose.position)
        stalls_here = sum(abs(stall - pose.position) < _STALL_RADIUS for stall in self._stalls)
        if stalls_here > 1 and self._command.speed > 0:
            front = self._robot.outline.real.max() + 0.03
            across = np.linspace(-1, 1, 9) * self._robot.half_width
            self.map.add_unseen_obstacle(pose.to_world(front + 1j * across))
        self._collision_checker.back_off(time)
        return stalls_here < _MOST_STALLS

    def _stand_by(self, driver: Driver) -> None:
        if driver is Driver.PLAYER:
            self._navigator.start_afresh()
        self.status = Status(
            "paused", "a player is driving" if driver is Driver.PLAYER else "paused"
        )

    def _wait(self, trouble: SensorTrouble, seconds: float) -> None:
        self.status = Status("waiting", trouble.reason)
        self._time_waited[trouble] += seconds
        if self._time_waited[trouble] > trouble.patience:
            self._finish(Verdict(Outcome.FAULT, trouble.reason))

    def _finish(self, verdict: Verdict) -> Command:
        if self.is_obeyed:
            self.verdict = verdict
        else:
            self._navigator.start_afresh()
        self.status = Status(verdict.outcome.value, verdict.reason)
        return STOP
