"""Watch for a finish that the user has set: a goal, bounds, or a clearance from all walls."""

import math

import numpy as np

from mazebot.core.finish import USUAL_GOAL_RADIUS
from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.exploration.finish_detector import TRIED_RADIUS, FinishDetector
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.pilot.slam.position_doubt import Doubt
from mazebot.robot.mission import LEFT_THE_BOUNDS, REACHED_THE_GOAL, Mission

# The pilot asks more of itself than the mission does, to leave room for its own error. In metres:
_AT_GOAL = 0.02
_PAST_DOUBT = 0.04
_WITHIN_RADIUS = 0.03  # if a wall keeps it from coming nearer
_PAST_BOUNDS = 0.08
_PAST_CLEARANCE = 0.04

_PROMISING_ROOM = 1.1  # m; more than a maze has inside, and little enough to be seen all at once
_SPARE_ROOM = 0.25  # m aimed for beyond what is needed
_SLIPPED = 0.2  # m by which the pose may have slipped
_WORTH_A_RETRY = 0.1  # m of room beyond what is needed, for which it tries a spot again
_ROUND_RADIUS = 0.05  # m, to which it rounds a radius up
_FOR_THE_NEXT_RUN = 1.1  # times the radius that this one has needed
_COST_OF_MISSING = 10  # merit that a finish loses for each metre from the goal


def _if_sure(doubt: Doubt, miss: complex, goal_radius: float) -> Verdict:
    """The verdict at the goal, for a robot that believes itself to be `miss` away from it."""
    needed = doubt.reach_from(miss)
    if needed <= goal_radius:
        return REACHED_THE_GOAL
    enough = math.ceil(_FOR_THE_NEXT_RUN * needed / _ROUND_RADIUS) * _ROUND_RADIUS
    return Verdict(
        Outcome.GAVE_UP,
        Cause.POSITION_UNSURE,
        f"it may be at the goal, but its position is unsure by about {doubt.reach_from():.2f} m, "
        f"as its way was long or had few corners; a goal_radius of {enough:.2f} m would do",
    )


def _beside_goal(mission: Mission) -> float:
    """The metres from the goal that it settles for. Half of a large radius is left for error."""
    least = min(mission.goal_radius, USUAL_GOAL_RADIUS) - _WITHIN_RADIUS
    return max(least, mission.goal_radius / 2)


def has_room(grid: OccupancyGrid, costmap: Costmap, robot: complex, radius: float) -> bool:
    """Whether all the floor so near has been seen, and has no wall on it."""
    if costmap.clearance[costmap.window.index(robot)] < radius:
        return False
    window = GridWindow.around(robot, radius + _SLIPPED)
    doubtful = window.centres[~grid.seen(window) | grid.specks(window)]
    walls = grid.wall_points(window)
    # People are no walls. But a wall may pass for them, where the pose has slipped.
    is_wall = (np.abs(grid.people[:, None] - walls) < _SLIPPED).any(axis=1)
    around = np.concatenate([doubtful, walls, grid.people[is_wall]])
    return bool(np.all(np.abs(around - robot) > radius))


class MarkedFinish(FinishDetector):
    """The detector of a finish that is a matter of position, or of the room round the robot."""

    def arrived(self, costmap: Costmap, robot: complex, can_get_nearer: bool) -> Verdict | None:
        mission = self.mission
        tolerance = _AT_GOAL if can_get_nearer else _beside_goal(mission)
        if mission.goal is not None and abs(robot - mission.goal) < tolerance:
            return _if_sure(self._doubt, robot - mission.goal, mission.goal_radius)
        if mission.bounds and mission.bounds.distance_outside(robot) > self._past_bounds:
            return LEFT_THE_BOUNDS
        needed = mission.open_air + _PAST_CLEARANCE
        if mission.seeks_open_space and has_room(self._grid, costmap, robot, needed):
            return mission.outside
        return None

    def route_to_finish(self, pose: Pose, *, with_shortcuts: bool = True) -> Points | None:
        robot = pose.position
        return self._route_within(self._in_sight_of(robot), robot) if with_shortcuts else None

    def route_on_map(self, robot: complex) -> Points | None:
        return self._route_within(self._grid.whole, robot)

    @property
    def _doubt(self) -> Doubt:
        """A goal that is moved with a prior map is as sure as the walls round the robot."""
        return self._grid.local_doubt if self.prior_map else self._grid.doubt

    @property
    def _past_bounds(self) -> float:
        """The metres beyond the bounds from which it is sure to have left them."""
        return max(_PAST_BOUNDS, self._grid.doubt.metres + _PAST_DOUBT)

    def _route_within(self, window: GridWindow, robot: complex) -> Points | None:
        route = self._route_to_best(self._merit(window), window, robot)
        goal = self.mission.goal
        if route is not None and goal is not None and abs(route[-1] - goal) < CELL:
            route[-1] = goal
        return route

    def _finishes(self, costmap: Costmap) -> Mask:
        mission = self.mission
        centres = costmap.window.centres
        finishes = (costmap.clearance > mission.open_air) & mission.seeks_open_space
        if mission.goal is not None:
            edge = centres[costmap.window.index(mission.goal)]  # or the goal itself, on the map
            finishes |= np.abs(centres - edge) < _beside_goal(mission)
        if mission.bounds is not None:
            finishes |= mission.bounds.distance_outside(centres) > 0
            finishes |= costmap.clearance > MAP_RANGE  # the bounds may lie beyond the map
        return finishes

    def _merit(self, window: GridWindow) -> Floats:
        """How good a finish each cell is, in metres; minus infinity where it is none."""
        mission = self.mission
        centres = window.centres
        seen = self._grid.seen(window)
        merit = np.full(seen.shape, -np.inf)
        if mission.seeks_open_space:
            room = self._room(window)
            promising = room > min(_PROMISING_ROOM, mission.open_air)
            for spot in self.tried:
                is_untried = np.abs(centres - spot) > TRIED_RADIUS
                promising &= is_untried | (room > mission.open_air + _WORTH_A_RETRY)
            merit[promising] = np.minimum(room, mission.open_air + _SPARE_ROOM)[promising]
        if mission.bounds is not None:
            distance_outside = mission.bounds.distance_outside(centres)
            outside = seen & (distance_outside > self._past_bounds + CELL)
            aim = self._past_bounds - _PAST_BOUNDS + _SPARE_ROOM
            merit[outside] = np.minimum(distance_outside, aim)[outside]
        if mission.goal is not None:
            miss = np.abs(centres - mission.goal)
            near = seen & (miss < _beside_goal(mission))
            merit[near] = 1 - _COST_OF_MISSING * miss[near]
        return merit
