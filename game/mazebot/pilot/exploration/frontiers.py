"""The explorer on the robot: by the shortest known way to the best edge of the seen floor."""

import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from mazebot.geometry import Floats, Mask, Points, Pose, as_columns
from mazebot.outcome import Verdict
from mazebot.pilot.exploration.strategy import Notes, Scout, Trail
from mazebot.pilot.grid_layer import CELL, Layer, Window
from mazebot.pilot.planning.costmap import Margins, Routes, Survey
from mazebot.pilot.slam.occupancy_grid import OccupancyMap
from mazebot.robot.mission import Mission
from mazebot.solvers.explorer import GOAL_WEIGHT, SEEN_ALL

_FIRST_SEARCH = 2.3  # m round the robot; it is doubled until it holds an edge
_CHOOSE_EVERY = 3  # plans, once the edge is near enough to be moving
_MOST_WAITS = 10  # choices put off, in about 5 s
_NEAR = 1.6  # m
_THERE = 0.2  # m; an edge that is still one from so near cannot be seen past
_CROWDED = 2.0  # what a metre of corridor costs in a search, about
_LOYALTY = 0.6  # m of detour that it accepts for each metre nearer to the last edge
_ROOMY, _ROOMINESS = 0.5, 12.0  # m of clearance, and of detour for each metre more
_SAME_EDGE = 0.075  # m


class EdgeScout(Scout):
    def __init__(self, world: OccupancyMap, margins: Margins, mission: Mission, pose: Pose) -> None:
        self._world, self._margins, self._mission = world, margins, mission
        self._trail: Trail | None = None
        self._edge = pose.to_world(0.5 + 0j)
        self._blind_spots: list[complex] = []
        self._pockets = Layer(bool)
        self._age = self._waits = 0
        self._notes = Notes()

    @property
    def notes(self) -> Notes:
        return self._notes

    def lead(self, nearby: Survey, robot: complex) -> complex | Verdict:
        self._age += 1
        trail = self._trail
        is_due = self._age >= _CHOOSE_EVERY
        if trail and is_due and not self._waits and trail.ends_within(_THERE, nearby, robot):
            self._blind_spots.append(trail.end)
        if not trail or (is_due and (len(trail.ahead) * CELL < _NEAR or trail.is_barred(nearby))):
            route = self._to_best_edge(robot)
            if trail and self._should_wait(route, robot):
                self._trail, self._age, self.line = Trail(np.array([robot])), 0, None
                return robot
            if route is None:
                return SEEN_ALL
            trail, self._edge, self._age = Trail(route), complex(route[-1]), 0
            self._notes = Notes("heading for the edge of its map", route=tuple(route[::2]))
        self._trail = trail
        aim, self.line = trail.lead(nearby, robot), trail.in_hand
        return aim

    def _should_wait(self, route: Points | None, robot: complex) -> bool:
        """Before it turns back with someone about: what has shut the way may be their other leg."""
        is_far = route is None or np.abs(route[-1] - [robot, self._edge]).min() > _NEAR
        must = is_far and self._world.has_company and self._waits < _MOST_WAITS
        self._waits = self._waits + 1 if must else 0
        return must

    def _to_best_edge(self, robot: complex) -> Points | None:
        radius, whole = _FIRST_SEARCH, self._world.whole
        while True:
            is_whole = 2 * radius >= whole.size * CELL
            window = whole if is_whole else Window.around(robot, radius)
            survey = Survey.of(self._world, window, self._margins)
            routes = survey.routes_from(robot, with_room_to_turn=True)
            edges = self._edges(survey, routes, is_whole=is_whole)
            if edges.any():
                spots = window.centres[edges]
                moved = np.abs(spots - self._edge)
                # Only what it sees may change its mind, so it cannot swing between two for ever.
                cost = moved
                if moved.min() > _SAME_EDGE:
                    cost = routes.cost[edges] / _CROWDED + _LOYALTY * moved
                    cost += self._left_to_go(spots, survey.clearance[edges], window)
                return survey.racing_line(routes.towards(spots[cost.argmin()]), survey.seen)
            if is_whole:
                return None
            radius *= 2

    def _left_to_go(self, spots: Points, clearances: Floats, window: Window) -> Floats:
        """A guess in metres, give or take a constant. Much room is a sign of the outside."""
        if (goal := self._mission.goal) is not None:
            return GOAL_WEIGHT * np.abs(spots - goal)
        if clearances.max() > _ROOMY:  # but there may be a wall just beyond the window
            walls = self._world.wall_points(window.widened(2 * _ROOMY))
            clearances, _ = cKDTree(as_columns(walls)).query(as_columns(spots))
        return -_ROOMINESS * np.clip(clearances - _ROOMY, 0, _ROOMY)

    def _edges(self, survey: Survey, routes: Routes, *, is_whole: bool) -> Mask:
        """Unseen floor that is shut in by walls and seen floor holds no exit, and is left alone."""
        centres, mission = survey.window.centres, self._mission
        beyond = survey.passable & ~routes.reached
        leads_on = np.pad(np.zeros_like(beyond[2:, 2:]), 1, constant_values=True)
        leads_on |= mission.ends_at(centres, survey.clearance)
        regions, count = ndimage.label(beyond)
        is_worth_it = np.bincount(regions[leads_on & beyond], minlength=count + 1) > 0
        unseen, pockets = beyond & ~survey.seen, self._pockets[survey.window]
        # From farther off, a pocket may reach out of the window, and would seem to lead on.
        pockets[:] = unseen & (~is_worth_it[regions] | (pockets & (not is_whole)))
        edges = routes.reached & ndimage.binary_dilation(unseen & ~pockets)
        spots = centres[edges]
        is_left = mission.is_off_course(spots, survey.clearance[edges])
        for spot in self._blind_spots:
            is_left |= np.abs(spots - spot) < _THERE
        edges[edges] = ~is_left
        return edges
