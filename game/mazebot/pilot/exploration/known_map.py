"""The planners on the robot: follow a route over a map that was known before the run."""

from dataclasses import replace
from functools import partial

import numpy as np

from mazebot.algorithms.engine.algorithm import Planner
from mazebot.algorithms.user.loading import UserCodeError
from mazebot.core.geometry import Points, no_points
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.exploration.strategy import BLOCKED, Notes, RouteTracker, Strategy
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.global_planner import plan_global_path
from mazebot.pilot.planning.prior_map import AlignedMap
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission

NO_WAY = Verdict(
    Outcome.NO_EXIT, Cause.NO_ROUTE, "the map that it was given shows no way that is wide enough"
)

_ALIGN_EVERY = 3  # waypoints
_ALIGN_WITHIN = 1.5  # m
_REPLAN_EVERY = 3.0  # s while the route is blocked; by then a person has mostly walked on
_HANDOVER = 0.15  # m from the end of its route, where the navigator looks for the finish


class KnownMapStrategy(Strategy):
    """The strategy of the planners, which drives the route that they find on the prior map.

    It has one rule for a blocked route: plan round what is in the way, and keep to floor that the
    map has seen until the route has been blocked for `patience` seconds. While that gives no new
    route, the robot waits on the old one.
    """

    has_whole_map = True
    leads_to_finish = True
    must_resume = False
    gets_help = False

    def __init__(
        self,
        planner: Planner,
        prior_map: AlignedMap,
        grid: OccupancyGrid,
        mission: Mission,
        patience: float,
    ) -> None:
        self._planner = planner
        self.prior_map = prior_map
        self._prior_map = prior_map
        self._grid = grid
        self._mission = mission
        self._patience = patience
        self._route: RouteTracker | None = None
        self._waypoints = 0  # since it planned
        self._last_clear = 0.0  # s, when the route was last clear
        self._last_try = 0.0  # s, when it last was clear or was planned

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        try:
            return self._next_waypoint(time, costmap, robot)
        except UserCodeError as error:
            return error.verdict

    def follow(self, correction: Correction) -> None:
        self._prior_map.move(correction.at_robot)
        self._waypoints = 0  # so that the goal is moved too
        if self._route:
            self._route.move(correction.at_robot.to_world)

    def _next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        self._align_map(robot)
        if self._route is None or self._is_clear(self._route, costmap):
            self._last_clear = time
            self._last_try = time
        if self._route is None or time - self._last_try >= _REPLAN_EVERY:
            self._last_try = time
            is_patient = time - self._last_clear < self._patience
            self._find_route(
                self._walls_seen(), robot, costmap.margins, may_leave_map=not is_patient
            )
        if self._route is None:
            self._find_route(no_points(), robot, costmap.margins, may_leave_map=True)
        if self._route is None:
            return NO_WAY
        waypoint = self._route.next_waypoint(costmap, robot)
        self.line = self._route.near_part
        self.leads_to_finish = abs(self._route.end - robot) > _HANDOVER
        return waypoint

    def _is_clear(self, route: RouteTracker, costmap: Costmap) -> bool:
        """Whether the route leads on. Its end counts as blocked, since the run has not ended."""
        return self.leads_to_finish and costmap.clearance_at(route.near_part).min() >= BLOCKED

    def _align_map(self, robot: complex) -> None:
        if self._waypoints % _ALIGN_EVERY == 0:
            seen = self._grid.visible_wall_points(GridWindow.around(robot, _ALIGN_WITHIN))
            correction = self._prior_map.align(seen)
            self.mission = self._prior_map.with_goal_aligned(self._mission)
            if self._route:
                self._route.move(correction.to_world)
                self.notes = replace(self.notes, route=tuple(self._route.ahead[::2]))
        self._waypoints += 1

    def _walls_seen(self) -> Points:
        """What the robot has seen that the map lacks. At the finish, every centimetre counts."""
        grid = self._grid
        is_at_finish = self._route and not self.leads_to_finish
        seen = np.concatenate(
            [grid.visible_wall_points(grid.whole), grid.felt.points, grid.posts(grid.whole)]
        )
        return seen if is_at_finish else self._prior_map.lacks(seen)

    def _find_route(
        self, seen: Points, robot: complex, margins: Margins, *, may_leave_map: bool
    ) -> None:
        """Take a new route round the map's walls and those `seen`, if there is one."""
        walls = np.append(self._prior_map.walls, seen)
        fence = self._prior_map.unseen
        mission = self.mission or self._mission
        plan = partial(plan_global_path, self._planner, mission, walls, self._grid, robot, margins)
        route = plan(fence)
        if may_leave_map and len(fence) and not len(route):
            route = plan(no_points())
        if len(route):
            self._route = RouteTracker(route)
            self._waypoints = 1
            self.notes = Notes("following its plan", route=tuple(route[::2]))
