"""Frontier exploration: drive to the best edge of the seen floor. This is the explorer."""

import numpy as np
from scipy import ndimage

from mazebot.algorithms.explorer import GOAL_WEIGHT, SEEN_ALL
from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.strategy import Notes, RouteTracker, Strategy
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow, widened
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.planning.costmap import Costmap, Margins, ShortestPaths
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.mission import Mission

_FIRST_SEARCH = 2.3  # m round the robot; it is doubled until it holds a frontier
_NEAR = 1.6  # m; a frontier so near moves as the robot sees more
_CHOOSE_EVERY = 3  # waypoints, between two choices of such a frontier
_THERE = 0.2  # m; a frontier that is still there from so near cannot be seen past
_CROWDED = 2.0  # what a metre of corridor costs in a search, about
_LOYALTY = 0.6  # m of detour that it accepts for each metre nearer to the last target
_ROOMY = 0.5  # m of clearance
_ROOMINESS = 12.0  # m of detour that it accepts for each metre of clearance beyond that
_SAME_TARGET = 0.075  # m
_ANOTHER_TARGET = 1.5  # m from the last, at which the choice is worth an event
_STRAIGHT_AHEAD = 0.5 + 0j  # m; the target that it prefers at first


class FrontierStrategy(Strategy):
    """The strategy of the explorer, which heads for a frontier between seen and unseen floor."""

    must_resume = False

    def __init__(
        self, grid: OccupancyGrid, margins: Margins, mission: Mission, pose: Pose, log: EventLog
    ) -> None:
        self._log = log
        self._grid = grid
        self._margins = margins
        self._mission = mission
        self._tracker: RouteTracker | None = None
        self._target = pose.to_world(_STRAIGHT_AHEAD)
        self._blind_spots: list[complex] = []  # frontiers that it has reached, and not seen past
        self._pockets = GridLayer(bool)  # unseen floor that is shut in
        self._age = 0  # waypoints since it chose the target

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        self._age += 1
        tracker = self._tracker
        is_due = self._age >= _CHOOSE_EVERY
        if tracker and is_due and tracker.ends_within(_THERE, costmap, robot):
            self._blind_spots.append(tracker.end)
        if not tracker or (is_due and _is_out_of_date(tracker, costmap, robot)):
            route = self._route_to_frontier(robot)
            if route is None:
                return SEEN_ALL
            tracker = RouteTracker(route)
            if abs(route[-1] - self._target) > _ANOTHER_TARGET:
                self._log.add(EventCause.CHOICE, "it heads for this edge of its map", route[-1])
            self._target = complex(route[-1])
            self._age = 0
            self.notes = Notes("heading for the edge of its map", route=tuple(route[::2]))
        self._tracker = tracker
        waypoint = tracker.next_waypoint(costmap, robot)
        self.line = tracker.near_part
        return waypoint

    def follow(self, correction: Correction) -> None:
        self._tracker = None
        self._target = correction.moved_point(self._target)
        self._blind_spots = [correction.moved_point(spot) for spot in self._blind_spots]
        self._pockets = GridLayer(bool)

    def _route_to_frontier(self, robot: complex) -> Points | None:
        """The route to the best frontier, or None if the whole map has none."""
        # On open floor, the frontier towards a goal is as far off as the map is drawn.
        radius = _FIRST_SEARCH if self._mission.goal is None else MAP_RANGE + _THERE
        whole = self._grid.whole
        while True:
            is_whole = 2 * radius >= whole.size * CELL
            window = whole if is_whole else GridWindow.around(robot, radius)
            costmap = Costmap.of(self._grid, window, self._margins)
            paths = costmap.paths_from(robot, with_room_to_turn=True)
            frontier = self._frontier(costmap, paths, is_whole=is_whole)
            if frontier.any():
                spots = window.centres[frontier]
                best = self._best_of(spots, paths.cost[frontier], costmap.clearance[frontier])
                return costmap.shortened(paths.towards(best), costmap.seen)
            if is_whole:
                return None
            radius *= 2

    def _best_of(self, spots: Points, path_costs: Floats, clearances: Floats) -> complex:
        from_target = np.abs(spots - self._target)
        # It keeps a target that is still a frontier, so it cannot swing between two for ever.
        if from_target.min() <= _SAME_TARGET:
            return spots[from_target.argmin()]
        cost = path_costs / _CROWDED + _LOYALTY * from_target
        cost += self._left_to_go(spots, clearances)
        return spots[cost.argmin()]

    def _left_to_go(self, spots: Points, clearances: Floats) -> Floats:
        """A guess of the metres left from each spot. Much room is a sign of the outside."""
        goal = self._mission.goal
        if goal is not None:
            return GOAL_WEIGHT * np.abs(spots - goal)
        return -_ROOMINESS * np.clip(clearances - _ROOMY, 0, _ROOMY)

    def _frontier(self, costmap: Costmap, paths: ShortestPaths, *, is_whole: bool) -> Mask:
        """The frontier cells worth a visit. Unseen floor that is shut in cannot hold an exit."""
        centres = costmap.window.centres
        mission = self._mission
        beyond = costmap.passable & ~paths.reached
        leads_on = costmap.window.rim | mission.ends_at(centres, costmap.clearance)
        regions, count = ndimage.label(beyond)
        is_worth_it = np.bincount(regions[leads_on & beyond], minlength=count + 1) > 0
        unseen = beyond & ~costmap.seen
        pockets = self._pockets[costmap.window]
        is_shut_in = ~is_worth_it[regions]
        if not is_whole:
            is_shut_in |= pockets  # a known pocket may reach out of the window, and seem to lead on
        pockets[:] = unseen & is_shut_in
        frontier = paths.reached & widened(unseen & ~pockets)
        spots = centres[frontier]
        is_useless = mission.is_off_course(spots, costmap.clearance[frontier], self._grid.trail)
        for spot in self._blind_spots:
            is_useless |= np.abs(spots - spot) < _THERE
        frontier[frontier] = ~is_useless
        return frontier


def _is_out_of_date(route: RouteTracker, costmap: Costmap, robot: complex) -> bool:
    """Whether the route is blocked, or its frontier is so near that it may have moved."""
    return len(route.ahead) * CELL < _NEAR or route.is_blocked(costmap, robot)
