"""Decide where to drive: after the algorithm's scout, until the finish comes into view."""

from dataclasses import replace

from mazebot.chance import Chance
from mazebot.geometry import Points, Pose
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.exploration.finish_detector import Lookout
from mazebot.pilot.exploration.frontiers import EdgeScout
from mazebot.pilot.exploration.junctions import JunctionScout
from mazebot.pilot.exploration.known_map import PlanScout
from mazebot.pilot.exploration.strategy import LEASH, Notes, Scout, Trail
from mazebot.pilot.exploration.wall_following import WallScout
from mazebot.pilot.planning.costmap import Margins, Survey
from mazebot.pilot.planning.prior_map import Chart, Charted
from mazebot.pilot.planning.topological_map import Places
from mazebot.pilot.slam.occupancy_grid import OccupancyMap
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
        chart: Charted | None,
        world: OccupancyMap,
    ) -> None:
        self._chart = None if chart is None else Chart(chart)
        self._algorithm = algorithm
        self._world = world
        self._margins = margins
        self._chance = Chance(seed)
        self._scout: Scout | None = None
        self._home_straight: Trail | None = None
        self._doubted: Verdict | None = None  # while it goes to look at a pinch
        self._pending: tuple[float, Verdict] | None = None  # until when it waits to say what
        self._time = self._next_look = 0.0
        self._last_progress = (0.0, 0j)  # when the aim last moved, and to where
        self._has_forgotten = False
        self._mission = mission
        self._seek_finish()

    @property
    def notes(self) -> Notes:
        notes = self._scout.notes if self._scout else Notes()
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
        return None if self._home_straight or not self._scout else self._scout.line

    def change_mission(self, mission: Mission) -> None:
        before, self._mission = self._mission, mission
        if (mission.finish, mission.exit_clearance) != (before.finish, before.exit_clearance):
            self._seek_finish()

    def _seek_finish(self) -> None:
        self._lookout = Lookout(self._world, self._mission, self._margins)
        self._retries = self.restarts = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        """The algorithms work from anywhere, so this is always safe; only time is lost."""
        self._scout = self._home_straight = self._doubted = self._pending = None

    def decide(self, time: float, nearby: Survey, pose: Pose) -> complex | Verdict:
        """Where to drive, or how the run ends. `time` is how long the solver has driven."""
        aim = self._decide(time, nearby, pose)
        if not isinstance(aim, Verdict) or aim.outcome is Outcome.SOLVED:
            return aim
        if self._lookout.is_goal_cramped():
            return Verdict(aim.outcome, f"{aim.reason}; on its map the goal is too near a wall")
        if self._mission.seeks_open_space and (aim.outcome is Outcome.NO_EXIT or aim is _NO_PROOF):
            return Verdict(aim.outcome, f"{aim.reason}; {MARK_THE_FINISH}")
        return aim

    def _decide(self, time: float, nearby: Survey, pose: Pose) -> complex | Verdict:
        robot, self._time = pose.position, time
        if self._pending:
            due, claim = self._pending
            return robot if time < due else self._after_waiting(claim, robot)
        if self._scout is None:
            self._scout = self._new_scout(nearby, pose)
            self._last_progress = time, robot
        patience = 8 + 2 * LEASH / min(self._mission.max_speed, 0.2)  # s
        is_stuck = time - self._last_progress[0] > patience
        trail = self._home_straight
        at_end = trail is not None and (is_stuck or trail.is_over(nearby, robot))
        arrival = self._lookout.arrived(nearby, robot, not at_end)
        if verdict := arrival or self._mission.limit_reached(time, robot):
            return verdict
        if trail and at_end:
            self._last_progress = time, robot
            return self._after_detour(trail, robot)
        if is_stuck:
            return self._restart(robot)

        if time >= self._next_look and not self._scout.knows_the_way:
            self._next_look = time + _LOOK_EVERY
            self._look_for_finish(robot)
        aim = (self._home_straight or self._scout).lead(nearby, robot)
        if isinstance(aim, Verdict):
            return self._check(aim, robot)
        if self._has_missed_goal(nearby, robot):
            return Verdict(Outcome.GAVE_UP, "it left the maze without having seen the goal")
        if abs(aim - self._last_progress[1]) > LEASH / 2:
            self._last_progress = time, aim
        return aim

    def _after_detour(self, trail: Trail, robot: complex) -> complex | Verdict:
        """It led to no finish after all, or it was to look at a pinch."""
        self._lookout.dismiss(trail.end)
        doubted, self._doubted, self._home_straight = self._doubted, None, None
        return self._check(doubted, robot) if doubted else self._restart(robot)

    def _new_scout(self, nearby: Survey, pose: Pose) -> Scout:
        if isinstance(self._algorithm, AlongWalls):
            return WallScout(self._algorithm, nearby, pose)
        if isinstance(self._algorithm, Planner):
            assert self._chart is not None
            was_stuck = self.restarts > 0
            return PlanScout(self._algorithm, self._chart, self._world, self._mission, was_stuck)
        if isinstance(self._algorithm, ByMap):
            return EdgeScout(self._world, self._margins, self._mission, pose)
        chooser = self._algorithm.chooser(self._chance, State())
        return JunctionScout(chooser, Places(self._world, self._margins), self._mission, pose.yaw)

    def _look_for_finish(self, robot: complex, *, anywhere: bool = False) -> bool:
        route = self._lookout.route_to_finish(robot, anywhere=anywhere)
        if route is not None:
            self._home_straight, self._doubted = Trail(route), None
        return route is not None

    def _has_missed_goal(self, nearby: Survey, robot: complex) -> bool:
        walks_on = isinstance(self._scout, WallScout) and not self._home_straight
        may_miss = walks_on and self._mission.seeks_only_goal
        return may_miss and self._lookout.has_room(nearby, robot, _LEFT_THE_MAZE)

    def _check(self, verdict: Verdict, robot: complex) -> complex | Verdict:
        """A scout's proof that there is no way out counts only if the map agrees.

        It may have taken a passer-by for a wall, or circled a room whose open space is far off.
        """
        if verdict.outcome is not Outcome.NO_EXIT or isinstance(self._scout, PlanScout):
            return verdict
        may_have_way_out = self._lookout.may_have_way_out(robot)
        if may_have_way_out and self._look_for_finish(robot, anywhere=True):
            return robot
        is_wrong_tool = self._mission.goal is not None and isinstance(self._scout, WallScout)
        if may_have_way_out and is_wrong_tool:
            return GOAL_OFF_THE_WALL
        if may_have_way_out and self._retries < _MOST_RETRIES:
            self._retries += 1
            return self._restart(robot)
        if not may_have_way_out and (route := self._lookout.route_to_pinch(robot)) is not None:
            self._home_straight, self._doubted = Trail(route), verdict
            return robot
        self._pending = self._time + _FOR_THEM_TO_GO, _NO_PROOF if may_have_way_out else verdict
        return robot

    def _after_waiting(self, claim: Verdict, robot: complex) -> complex | Verdict:
        """Someone who stood in a passage when it was first seen is on the map as a wall.

        In view, they have been rubbed out by now. For those out of view a second pass is worth it,
        if there is anyone about or if it costs little.
        """
        if claim.outcome is Outcome.NO_EXIT and self._lookout.may_have_way_out(robot):
            return self._restart(robot)
        if self._has_forgotten or not (self._world.has_had_company or self._time < _SHORT_PASS):
            return claim
        self._has_forgotten, self._retries = True, 0
        self._world.forget_all_but(robot)
        self.start_afresh()
        return robot

    def _restart(self, robot: complex) -> complex | Verdict:
        self.restarts += 1
        if self.restarts > _MOST_RESTARTS:
            return Verdict(Outcome.GAVE_UP, f"its way was barred {self.restarts} times")
        self.start_afresh()
        return robot
