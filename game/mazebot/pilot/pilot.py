"""The pipeline from one scan to one wheel command.

Time comes from the scans' stamps, and random choices come from a seed. So the same inputs always
give the same commands.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.explorer import EXPLORER
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose, no_points
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.control.controller import Controller
from mazebot.pilot.control.self_check import SelfCheck
from mazebot.pilot.control.stall_recovery import STUCK
from mazebot.pilot.exploration.advice import with_credit
from mazebot.pilot.exploration.navigator import Navigator
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE, Notes
from mazebot.pilot.exploration.strategy_factory import StrategyFactory
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.interface import AnyPilot
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.local_planner import plan_local_path, rest_of
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.slam.frontend import LONGEST_STEP, Frontend, SensorTrouble
from mazebot.pilot.slam.global_match import KnownFloor
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.pilot.slam.relocaliser import BY_EYE, BY_MOUSE, PoseGuess, Relocaliser
from mazebot.robot.events import EventCause
from mazebot.robot.hazards import Hazard
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.robot.status import Phase, Status

_PLAN_EVERY = 0.17  # s at least
_SHORT_PATH = 0.42  # m; with more path left, it plans only when the map has changed
_LONG_PATH = 0.65  # m; with more left, it also keeps the path while that is fresh
_FRESH_PATH = 0.5  # s
_COSTMAP_RIM = 0.15  # m of costmap beyond the walls that can matter to the waypoint
_LEFT_BEHIND = 0.5  # m
_FINDING_ITSELF = "finding itself on its map"


class Pilot(AnyPilot):
    """The software that drives a robot with a lidar out of a maze. A planner needs `prior_map`."""

    avoids_walls = True

    def __init__(
        self,
        algorithm: Algorithm,
        robot: Profile,
        mission: Mission,
        seed: int = 0,
        prior_map: PriorMap | None = None,
        config: PilotConfig = DEFAULT_CONFIG,
    ) -> None:
        super().__init__()
        self.waypoint: complex | None = None
        self._algorithm = algorithm
        self._seed = seed
        self._prior_map = prior_map
        self._mission = mission
        self._config = config
        self._margins = Margins.of(robot, config.extra_margin)
        self._control = Controller(robot, config, self._margins, self.log)
        self._last_stamp: float | None = None
        self._time = 0.0  # s that it has driven
        self._planned_at = 0.0  # s, on the same clock
        self._before_carry: Frontend | None = None  # kept until it finds itself on that map
        self._was_carried = False
        self._hazards: list[Hazard] = []  # not yet on the map
        self._begin_map(robot, self._search_of_prior_map(PoseGuess(Pose(), BY_EYE)))

    def step(
        self, scan: Scan, odometry: Iterable[Odometry], driver: Driver = Driver.SOLVER
    ) -> Command:
        """Answer one scan. `odometry` is every reading since the last step."""
        seconds = self._seconds_until(scan.stamp)
        control = self._control

        # Perception and SLAM: filter the scan, deskew it, match it, and add it to the map.
        robot_before = self.slam.robot
        self.slam.update(scan, odometry, seconds, control.at_the_wheels)
        if self.slam.robot is not robot_before:  # the lidar's mount was wrong, so the map is new
            self._begin_navigating()
        self.log.advance(scan.stamp, self.pose.position)
        if self.slam.correction:
            self._navigator.follow(self.slam.correction)
            self.path = no_points()
        control.pass_time(seconds)
        if self._map_hazards():
            control.back_off(self._time)
            return self._stop()
        if not self._may_drive(driver, seconds):
            return self._stop()
        self._time += seconds

        # After being put down: check the senses, and find the pose on a map that is known.
        command = self._check_senses(seconds)
        if command is not None:
            return control.send(command)
        if not self._find_itself():
            return self._stop()

        # Exploration and planning: choose a waypoint, and find a path to it on the costmap.
        verdict = self._plan_path(control.pose_when_wheels_act(self.pose).position)
        if verdict:
            return self._finish(self._as_far_as_it_knows(verdict))

        # Control: recover from a stall, follow the path, and check for collisions.
        if control.is_stuck(self._time, self.slam):
            return self._finish(STUCK)
        command = control.follow(self._time, self.path, self.slam, self._mission.max_speed)
        return control.send(command)

    def step_in_shadow(self, scan: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        """Take a step that the wheels ignore. It restarts itself, as nobody is there to do so."""
        if self.verdict:
            return self.step(scan, odometry, driver)
        self._control.at_the_wheels = STOP
        self._self_check.skip()
        command = self.step(scan, odometry, driver)
        if self.slam.is_carried() or (self.verdict and self.is_lost):
            self.put_down()
        if self.verdict or self._has_left_waypoint():
            self.start_afresh()
        return command

    @property
    def pose(self) -> Pose:
        """Where the robot is, in the frame where it started or in that of its prior map."""
        return self.slam.pose

    @property
    def map(self) -> OccupancyGrid:
        return self.slam.grid

    @property
    def finish_on_map(self) -> Finish:
        return self._present_mission.finish

    @property
    def entrance(self) -> Opening | None:
        return self._navigator.entrance

    @property
    def notes(self) -> Notes:
        notes = replace(self._navigator.notes, doubt=self.slam.doubt_ring)
        return notes if self._is_placed else replace(notes, doing=_FINDING_ITSELF)

    @property
    def sensor_trouble(self) -> SensorTrouble | None:
        return self.slam.trouble

    @property
    def is_displaced(self) -> bool:
        """Whether it was moved by hand, and has not found itself again."""
        return self.slam.is_displaced or (self._was_carried and not self._is_placed)

    @property
    def is_lost(self) -> bool:
        """Whether it could go on, if only it knew where it is."""
        if self.verdict is None:
            return self.slam.is_displaced
        is_unplaced = not self._is_placed and self.verdict.outcome is not Outcome.SOLVED
        return is_unplaced or self.verdict.cause is Cause.LOST

    def scans_stopped(self) -> Command:
        super().scans_stopped()
        return self._stop()

    def feel(self, hazards: Iterable[Hazard]) -> None:
        """Take the base's reports. They are mapped in the next step, which has their odometry."""
        self._hazards += hazards

    def change_mission(self, mission: Mission) -> None:
        """Keep the map and the pose. For another finish, the algorithm starts afresh."""
        self._mission = mission
        self.path = no_points()
        self._navigator.change_mission(self._present_mission)

    def start_afresh(self) -> None:
        """Start the algorithm again from here, even after a verdict. The map is kept."""
        self.verdict = None
        self.waypoint = None
        self._navigator.start_afresh()

    def put_down(self) -> None:
        """Go on after being carried, even after a verdict. It finds itself on its map."""
        self.verdict = None
        self._was_carried = True
        search = self._search_of_prior_map(None)
        if search is None:
            self._before_carry = self._before_carry or self.slam
            own_map = KnownFloor(*self._before_carry.grid.walls_and_frontier())
            search = Relocaliser(own_map, None, may_revise=False)
        self._begin_map(self.slam.robot, search)

    def take_hint(self, pose: Pose) -> None:
        """Note roughly where on its map the robot is. It is ignored once the pose is certain."""
        if self._relocaliser and not self._relocaliser.is_certain:
            self._relocaliser.take_hint(PoseGuess(pose, BY_MOUSE), self.pose)
            self._begin_navigating()

    def _search_of_prior_map(self, hint: PoseGuess | None) -> Relocaliser | None:
        if self._prior_map is None:
            return None
        return Relocaliser(KnownFloor(*self._prior_map), hint, may_revise=True)

    def _begin_map(self, robot: Profile, relocaliser: Relocaliser | None) -> None:
        self.slam = Frontend(robot, self._config)
        self._self_check = SelfCheck(self.slam, self._config)
        self._relocaliser = relocaliser
        self._time_waited: dict[SensorTrouble, float] = defaultdict(float)
        self._begin_navigating()

    def _begin_navigating(self) -> None:
        """Until it knows where it is, it explores, and seeks no finish that needs a position."""
        algorithm = self._algorithm if self._is_placed else EXPLORER
        prior_map = self._prior_map if algorithm.needs_map else None
        factory = StrategyFactory(
            algorithm, self.map, self._config, self._seed, prior_map, self.log
        )
        parts = self.map, self._margins, self._config, self.log, factory.prior_map
        self._navigator = Navigator(factory.start, self._present_mission, *parts)
        self.path = no_points()

    @property
    def _is_placed(self) -> bool:
        return self._relocaliser is None or self._relocaliser.is_placed

    @property
    def _present_mission(self) -> Mission:
        return self._mission if self._is_placed else self._mission.with_finish(Finish())

    def _seconds_until(self, stamp: float) -> float:
        last = self._last_stamp
        self._last_stamp = stamp
        return 0.0 if last is None else min(max(0.0, stamp - last), LONGEST_STEP)

    def _map_hazards(self) -> bool:
        """Map what the base has felt. Returns whether any of it is new."""
        are_new = [self.slam.feel(hazard) for hazard in self._hazards]
        self._hazards.clear()
        return any(are_new)

    def _may_drive(self, driver: Driver, seconds: float) -> bool:
        """Whether it is the pilot's turn, with sensors that work. If not, the status says why."""
        trouble = self.slam.trouble
        if self.verdict:
            return False
        if driver is Driver.PLAYER:
            self.start_afresh()
            self.status = Status(Phase.PAUSED, "a player is driving")
        elif driver is Driver.NOBODY:
            self.status = Status(Phase.PAUSED, "paused")
        elif trouble and not (trouble is SensorTrouble.LOST and self._self_check.is_under_way):
            self._wait_for_sensors(trouble, seconds)
        else:
            self._time_waited.clear()
            return True
        return False

    def _wait_for_sensors(self, trouble: SensorTrouble, seconds: float) -> None:
        self.status = Status(Phase.WAITING, trouble.reason)
        if trouble is not SensorTrouble.LOOKING:
            self.log.add_lasting(EventCause.SENSOR, trouble.reason)
        self._time_waited[trouble] += seconds
        if self._time_waited[trouble] > trouble.patience(self._config):
            self._finish(trouble.fault)

    def _check_senses(self, seconds: float) -> Command | None:
        """The self-check's next command, or None once it has passed."""
        check = self._self_check
        if check.is_under_way:
            self.status = Status(Phase.RUNNING, "checking its senses")
            command = check.command(seconds, self._mission.max_speed)
            if command is not None:
                return command
            self._control.allow_for(check.latency)
            if check.verdict:
                return self._finish(check.verdict)
        if self.slam.trouble:
            return STOP
        turn = check.look_round(seconds)
        self.slam.is_eager = turn is not None
        return None if turn is None else self._control.if_safe(turn, self.slam)

    def _find_itself(self) -> bool:
        """Search a little more for its pose on a known map. Returns whether it may drive."""
        search = self._relocaliser
        was_placed = self._is_placed
        if search is None or search.is_certain or not self.slam.mount.is_done:
            return True
        move = search.update(self.map, self.pose)
        if move:
            self.slam.move_onto(move, self._before_carry)
            self._before_carry = None
            if not self._was_carried:
                self.start = move.then(self.start)
        elif search.has_given_up and self._mission.seeks_open_space:
            # It needs no known map to get out. But a planner cannot work without one.
            self._relocaliser = None
            self._before_carry = None
            if self._prior_map:
                self._algorithm = EXPLORER
        elif search.has_given_up:
            self._finish(search.failure)
        if move or was_placed != self._is_placed:
            self._begin_navigating()
        if not search.has_searched:
            self.status = Status(Phase.RUNNING, _FINDING_ITSELF)
        return search.has_searched and not self.verdict

    def _plan_path(self, position: complex) -> Verdict | None:
        """Bring `path` up to date, or return the verdict that ends the run."""
        if len(self.path) and not self._is_plan_due():
            self.path = rest_of(self.path, position)
            return None
        self._planned_at = self._time
        window = GridWindow.around(position, WAYPOINT_RANGE + self._margins.comfort + _COSTMAP_RIM)
        costmap = Costmap.of(self.map, window, self._margins)
        waypoint = self._navigator.next_waypoint(self._time, costmap, self.pose)
        if isinstance(waypoint, Verdict):
            return waypoint
        people = self._control.yielding.to_go_round(self._time, self.map.people)
        costmap = costmap.with_obstacles(people)
        self.waypoint = waypoint
        self.status = Status(Phase.RUNNING, self.notes.doing)
        self.path = plan_local_path(costmap, position, waypoint, self._navigator.line)
        return None

    def _has_left_waypoint(self) -> bool:
        """Whether someone else has driven the robot far from where the pilot would go."""
        if not self.waypoint:
            return False
        return abs(self.waypoint - self.pose.position) > WAYPOINT_RANGE + _LEFT_BEHIND

    def _is_plan_due(self) -> bool:
        age = self._time - self._planned_at
        if age < _PLAN_EVERY:
            return False
        left = distances_along(self.path)[-1]
        has_news = self.slam.is_at_keyframe and (age > _FRESH_PATH or left < _LONG_PATH)
        return has_news or left < _SHORT_PATH

    def _as_far_as_it_knows(self, verdict: Verdict) -> Verdict:
        """Withdraw a claim that rests on a position which it is not sure of."""
        search = self._relocaliser
        if search and not search.is_placed and not self._mission.seeks_open_space:
            return search.failure
        return with_credit(verdict, self.recoveries)

    def _finish(self, verdict: Verdict) -> Command:
        self.verdict = verdict
        self.status = Status.of(verdict)
        return self._stop()

    def _stop(self) -> Command:
        self.path = no_points()
        return self._control.send(STOP)
