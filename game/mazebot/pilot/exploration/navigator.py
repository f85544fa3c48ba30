"""Decide where to drive: after the algorithm's scout, until the finish comes into view."""

from dataclasses import replace

from mazebot.chance import Chance
from mazebot.geometry import Points, Pose
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.exploration.finish_detector import FinishDetector
from mazebot.pilot.exploration.frontiers import FrontierStrategy
from mazebot.pilot.exploration.junctions import JunctionStrategy
from mazebot.pilot.exploration.known_map import KnownMapStrategy
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE, Notes, RouteTracker, Strategy
from mazebot.pilot.exploration.wall_following import WallFollowingStrategy
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.prior_map import AlignedMap, PriorMap
from mazebot.pilot.planning.topological_map import TopologicalMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import MARK_THE_FINISH, Mission
from mazebot.solvers.catalogue import AlongWalls, ByMap, Planner, RobotAlgorithm
from mazebot.solvers.state import State
from mazebot.solvers.walker import GOAL_OFF_THE_WALL

_LOOK_EVERY = 1.0  # s
_MOST_RESTARTS = 10
_MOST_RETRIES = 2
_SHORT_PASS, _FOR_THEM_TO_GO = 25.0, 5.0  # s
_NO_PROOF = Verdict(Outcome.GAVE_UP, "it found no way out, though its map does not rule one out")
_LEFT_THE_MAZE = 2.5  # m from any wall


class Navigator:
    def __init__(
        self,
        algorithm: RobotAlgorithm,
        mission: Mission,
        margins: Margins,
        seed: int,
        prior_map: PriorMap | None,
        grid: OccupancyGrid,
    ) -> None:
        self._prior_map = None if prior_map is None else AlignedMap(prior_map)
        self._algorithm = algorithm
        self._grid = grid
        self._margins = margins
        self._chance = Chance(seed)
        self._strategy: Strategy | None = None
        self._home_straight: RouteTracker | None = None
        self._doubted: Verdict | None = None  # while it goes to look at a pinch
        self._pending: tuple[float, Verdict] | None = None  # until when it waits to say what
        self._time = self._next_look = 0.0
        self._last_progress = (0.0, 0j)  # when the aim last moved, and to where
        self._has_forgotten = False
        self._mission = mission
        self._seek_finish()

    @property
    def notes(self) -> Notes:
        notes = self._strategy.notes if self._strategy else Notes()
        if self._pending:
            return replace(notes, doing="shut in: waiting to see if it is by someone's legs")
        if self._doubted:
            return replace(notes, doing="taking a closer look at a narrow gap")
        if self._home_straight:
            finish = "open space" if self._mission.seeks_open_space else "the finish"
            return replace(notes, doing=f"heading for {finish}")
        return notes

    @property
    def line(self) -> Points | None:
        """The very line to drive, where there is more to go by than an aim."""
        return None if self._home_straight or not self._strategy else self._strategy.line

    def change_mission(self, mission: Mission) -> None:
        before, self._mission = self._mission, mission
        if (mission.finish, mission.exit_clearance) != (before.finish, before.exit_clearance):
            self._seek_finish()

    def _seek_finish(self) -> None:
        self._finish_detector = FinishDetector(self._grid, self._mission, self._margins)
        self._retries = self.restarts = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        """The algorithms work from anywhere, so this is always safe; only time is lost."""
        self._strategy = self._home_straight = self._doubted = self._pending = None

    def decide(self, time: float, costmap: Costmap, pose: Pose) -> complex | Verdict:
        """Where to drive, or how the run ends. `time` is how long the solver has driven."""
        waypoint = self._decide(time, costmap, pose)
        if not isinstance(waypoint, Verdict) or waypoint.outcome is Outcome.SOLVED:
            return waypoint
        if self._finish_detector.is_goal_cramped():
            return Verdict(
                waypoint.outcome, f"{waypoint.reason}; on its map the goal is too near a wall"
            )
        if self._mission.seeks_open_space and (
            waypoint.outcome is Outcome.NO_EXIT or waypoint is _NO_PROOF
        ):
            return Verdict(waypoint.outcome, f"{waypoint.reason}; {MARK_THE_FINISH}")
        return waypoint

    def _decide(self, time: float, costmap: Costmap, pose: Pose) -> complex | Verdict:
        robot, self._time = pose.position, time
        if self._pending:
            due, claim = self._pending
            return robot if time < due else self._after_waiting(claim, robot)
        if self._strategy is None:
            self._strategy = self._new_strategy(costmap, pose)
            self._last_progress = time, robot
        patience = 8 + 2 * WAYPOINT_RANGE / min(self._mission.max_speed, 0.2)  # s
        is_stuck = time - self._last_progress[0] > patience
        tracker = self._home_straight
        at_end = tracker is not None and (is_stuck or tracker.is_over(costmap, robot))
        arrival = self._finish_detector.arrived(costmap, robot, not at_end)
        if verdict := arrival or self._mission.limit_reached(time, robot):
            return verdict
        if tracker and at_end:
            self._last_progress = time, robot
            return self._after_detour(tracker, robot)
        if is_stuck:
            return self._restart(robot)

        if time >= self._next_look and not self._strategy.knows_the_way:
            self._next_look = time + _LOOK_EVERY
            self._look_for_finish(robot)
        waypoint = (self._home_straight or self._strategy).next_waypoint(costmap, robot)
        if isinstance(waypoint, Verdict):
            return self._check(waypoint, robot)
        if self._has_missed_goal(costmap, robot):
            return Verdict(Outcome.GAVE_UP, "it left the maze without having seen the goal")
        if abs(waypoint - self._last_progress[1]) > WAYPOINT_RANGE / 2:
            self._last_progress = time, waypoint
        return waypoint

    def _after_detour(self, tracker: RouteTracker, robot: complex) -> complex | Verdict:
        """It led to no finish after all, or it was to look at a pinch."""
        self._finish_detector.dismiss(tracker.end)
        doubted, self._doubted, self._home_straight = self._doubted, None, None
        return self._check(doubted, robot) if doubted else self._restart(robot)

    def _new_strategy(self, costmap: Costmap, pose: Pose) -> Strategy:
        if isinstance(self._algorithm, AlongWalls):
            return WallFollowingStrategy(self._algorithm, costmap, pose)
        if isinstance(self._algorithm, Planner):
            assert self._prior_map is not None
            was_stuck = self.restarts > 0
            return KnownMapStrategy(
                self._algorithm, self._prior_map, self._grid, self._mission, was_stuck
            )
        if isinstance(self._algorithm, ByMap):
            return FrontierStrategy(self._grid, self._margins, self._mission, pose)
        chooser = self._algorithm.chooser(self._chance, State())
        return JunctionStrategy(
            chooser, TopologicalMap(self._grid, self._margins), self._mission, pose.yaw
        )

    def _look_for_finish(self, robot: complex, *, anywhere: bool = False) -> bool:
        route = self._finish_detector.route_to_finish(robot, anywhere=anywhere)
        if route is not None:
            self._home_straight, self._doubted = RouteTracker(route), None
        return route is not None

    def _has_missed_goal(self, costmap: Costmap, robot: complex) -> bool:
        walks_on = isinstance(self._strategy, WallFollowingStrategy) and not self._home_straight
        may_miss = walks_on and self._mission.seeks_only_goal
        return may_miss and self._finish_detector.has_room(costmap, robot, _LEFT_THE_MAZE)

    def _check(self, verdict: Verdict, robot: complex) -> complex | Verdict:
        """A scout's proof that there is no way out counts only if the map agrees.

        It may have taken a passer-by for a wall, or circled a room whose open space is far off.
        """
        if verdict.outcome is not Outcome.NO_EXIT or isinstance(self._strategy, KnownMapStrategy):
            return verdict
        may_have_way_out = self._finish_detector.may_have_way_out(robot)
        if may_have_way_out and self._look_for_finish(robot, anywhere=True):
            return robot
        is_wrong_tool = self._mission.goal is not None and isinstance(
            self._strategy, WallFollowingStrategy
        )
        if may_have_way_out and is_wrong_tool:
            return GOAL_OFF_THE_WALL
        if may_have_way_out and self._retries < _MOST_RETRIES:
            self._retries += 1
            return self._restart(robot)
        if (
            not may_have_way_out
            and (route := self._finish_detector.route_to_pinch(robot)) is not None
        ):
            self._home_straight, self._doubted = RouteTracker(route), verdict
            return robot
        self._pending = self._time + _FOR_THEM_TO_GO, _NO_PROOF if may_have_way_out else verdict
        return robot

    def _after_waiting(self, claim: Verdict, robot: complex) -> complex | Verdict:
        """Someone who stood in a passage when it was first seen is on the map as a wall.

        In view, they have been rubbed out by now. For those out of view a second pass is worth it,
        if there is anyone about or if it costs little.
        """
        if claim.outcome is Outcome.NO_EXIT and self._finish_detector.may_have_way_out(robot):
            return self._restart(robot)
        if self._has_forgotten or not (self._grid.has_seen_people or self._time < _SHORT_PASS):
            return claim
        self._has_forgotten, self._retries = True, 0
        self._grid.forget_all_but(robot)
        self.start_afresh()
        return robot

    def _restart(self, robot: complex) -> complex | Verdict:
        self.restarts += 1
        if self.restarts > _MOST_RESTARTS:
            return Verdict(Outcome.GAVE_UP, f"its way was barred {self.restarts} times")
        self.start_afresh()
        return robot
