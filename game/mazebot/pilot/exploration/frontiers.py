"""Frontier exploration: drive to the best edge of the seen floor. This is the explorer."""

import numpy as np
from scipy import ndimage

from mazebot.algorithms.explorer import GOAL_WEIGHT, SEEN_ALL
from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.strategy import Notes, RouteTracker, Strategy
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow
from mazebot.pilot.planning.costmap import Costmap, Margins, ShortestPaths
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission

_FIRST_SEARCH = 2.3  # m round the robot; it is doubled until it holds a frontier
_CHOOSE_EVERY = 3  # waypoints, once the frontier is near enough to be moving
_NEAR = 1.6  # m
_THERE = 0.2  # m; a frontier that is still there from so near cannot be seen past
_CROWDED = 2.0  # what a metre of corridor costs in a search, about
_LOYALTY = 0.6  # m of detour that it accepts for each metre nearer to the last target
_ROOMY, _ROOMINESS = 0.5, 12.0  # m of clearance, and of detour for each metre more
_SAME_TARGET = 0.075  # m


class FrontierStrategy(Strategy):
    """The strategy of the explorer, which heads for a frontier between seen and unseen floor."""

    def __init__(self, grid: OccupancyGrid, margins: Margins, mission: Mission, pose: Pose) -> None:
        self._grid = grid
        self._margins = margins
        self._mission = mission
        self._tracker: RouteTracker | None = None
        self._target = pose.to_world(0.5 + 0j)
        self._blind_spots: list[complex] = []
        self._pockets = GridLayer(bool)
        self._age = 0

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        self._age += 1
        tracker = self._tracker
        is_due = self._age >= _CHOOSE_EVERY
        if tracker and is_due and tracker.ends_within(_THERE, costmap, robot):
            self._blind_spots.append(tracker.end)
        if not tracker or (
            is_due and (len(tracker.ahead) * CELL < _NEAR or tracker.is_blocked(costmap))
        ):
            route = self._route_to_frontier(robot)
            if route is None:
                return SEEN_ALL
            tracker = RouteTracker(route)
            self._target = complex(route[-1])
            self._age = 0
            self.notes = Notes("heading for the edge of its map", route=tuple(route[::2]))
        self._tracker = tracker
        waypoint = tracker.next_waypoint(costmap, robot)
        self.line = tracker.near_part
        return waypoint

    def _route_to_frontier(self, robot: complex) -> Points | None:
        radius = _FIRST_SEARCH
        whole = self._grid.whole
        while True:
            is_whole = 2 * radius >= whole.size * CELL
            window = whole if is_whole else GridWindow.around(robot, radius)
            costmap = Costmap.of(self._grid, window, self._margins)
            paths = costmap.paths_from(robot, with_room_to_turn=True)
            frontier = self._frontier(costmap, paths, is_whole=is_whole)
            if frontier.any():
                spots = window.centres[frontier]
                moved = np.abs(spots - self._target)
                # Only what it sees may change its mind, so it cannot swing between two for ever.
                cost = moved
                if moved.min() > _SAME_TARGET:
                    cost = paths.cost[frontier] / _CROWDED + _LOYALTY * moved
                    cost += self._left_to_go(spots, costmap.clearance[frontier])
                return costmap.shortened(paths.towards(spots[cost.argmin()]), costmap.seen)
            if is_whole:
                return None
            radius *= 2

    def _left_to_go(self, spots: Points, clearances: Floats) -> Floats:
        """A guess of the metres left from each spot. Much room is a sign of the outside."""
        if (goal := self._mission.goal) is not None:
            return GOAL_WEIGHT * np.abs(spots - goal)
        return -_ROOMINESS * np.clip(clearances - _ROOMY, 0, _ROOMY)

    def _frontier(self, costmap: Costmap, paths: ShortestPaths, *, is_whole: bool) -> Mask:
        """The frontier cells worth a visit. Unseen floor that is shut in cannot hold an exit."""
        centres = costmap.window.centres
        mission = self._mission
        beyond = costmap.passable & ~paths.reached
        leads_on = np.pad(np.zeros_like(beyond[2:, 2:]), 1, constant_values=True)
        leads_on |= mission.ends_at(centres, costmap.clearance)
        regions, count = ndimage.label(beyond)
        is_worth_it = np.bincount(regions[leads_on & beyond], minlength=count + 1) > 0
        unseen = beyond & ~costmap.seen
        pockets = self._pockets[costmap.window]
        # From farther off, a pocket may reach out of the window, and would seem to lead on.
        pockets[:] = unseen & (~is_worth_it[regions] | (pockets & (not is_whole)))
        frontier = paths.reached & ndimage.binary_dilation(unseen & ~pockets)
        spots = centres[frontier]
        is_left = mission.is_off_course(spots, costmap.clearance[frontier])
        for spot in self._blind_spots:
            is_left |= np.abs(spots - spot) < _THERE
        frontier[frontier] = ~is_left
        return frontier
