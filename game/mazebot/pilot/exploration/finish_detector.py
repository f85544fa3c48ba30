"""Decide whether the robot is out or at its goal, and find the way there once that is in view."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points, no_points
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.grid_layer import CELL, GridWindow, max_pool
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.planning.costmap import Costmap, Margins, distance_to
from mazebot.pilot.planning.outline import MappedOutline
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import (
    GOAL_RADIUS,
    LEFT_THE_BOUNDS,
    LEFT_THE_OUTLINE,
    REACHED_THE_GOAL,
    Mission,
)

NEVER_INSIDE = Verdict(
    Outcome.GAVE_UP,
    Cause.NEVER_INSIDE,
    "it has never had walls all round it, so it cannot tell where outside is; "
    "put it down inside the maze, or mark the finish with a goal or bounds",
)

# The pilot asks more of itself than the mission does, to leave room for its own error. In metres:
_AT_GOAL = 0.04
_BESIDE_GOAL = GOAL_RADIUS - 0.03  # if a wall keeps it from coming nearer
_PAST_BOUNDS = 0.08
_PAST_CLEARANCE = 0.04

_PROMISING_ROOM = 1.1  # m; more than a maze has inside, and little enough to be seen all at once
_SPARE_ROOM = 0.25  # m aimed for beyond what is needed
_BLUR = 0.045  # m of clearance that walls seen from afar may have taken
_A_CRACK = 0.12  # m; a narrower gap is one between two boards, or a hole in the map
_WALL_BLUR = 0.04  # m by which the map makes a gap narrower
_LOOKED_ROUND = 30  # points of the trail, about 10 m
_SLIPPED = 0.2  # m by which the pose may have slipped
_TRIED_RADIUS = 0.7  # m round a spot that proved to be no finish
_WORTH_A_RETRY = 0.1  # m of room beyond what is needed, for which it tries such a spot again
_SECOND_VIEW = 2.0  # m from the first
_ROOM_FOR_A_VIEW = 0.6  # m from anything
_COST_OF_DRIVING = 0.05  # merit that a finish loses for each unit of its route's cost
_COST_OF_MISSING = 10  # merit that a finish loses for each metre from the goal
_WIDTH_STEP = 0.01  # m between the widths of a gap that are tried


def if_sure(verdict: Verdict, doubt: float) -> Verdict:
    """The verdict, unless it claims the goal from a position that may be off by `doubt` metres."""
    if verdict.cause is not Cause.REACHED_GOAL or doubt <= GOAL_RADIUS - _AT_GOAL:
        return verdict
    return Verdict(
        Outcome.GAVE_UP,
        Cause.POSITION_UNSURE,
        f"it may be at the goal, but its position is unsure by about {doubt:.2f} m, as the walls "
        "on its way had no corner or end to measure from; to give it some corners, "
        "put a box beside each long wall",
    )


class FinishDetector:
    """The judge of whether the robot has finished its mission, by the robot's own map."""

    def __init__(self, grid: OccupancyGrid, mission: Mission, margins: Margins) -> None:
        self._grid = grid
        self.mission = mission
        self.known_walls = no_points()
        self._margins = margins
        self._tried: list[complex] = []
        self._first_view: complex | None = None  # a spot that seemed to be outside

    def arrived(self, costmap: Costmap, robot: complex, can_get_nearer: bool) -> Verdict | None:
        """The verdict, if the robot is at the goal, past the bounds, or in open space."""
        mission = self.mission
        tolerance = _AT_GOAL if can_get_nearer else _BESIDE_GOAL
        if mission.goal is not None and abs(robot - mission.goal) < tolerance:
            return REACHED_THE_GOAL
        if mission.bounds is not None and mission.bounds.distance_outside(robot) > _PAST_BOUNDS:
            return LEFT_THE_BOUNDS
        if self._first_view is not None:
            return self._judge_second_view(self._first_view, robot)
        needed = mission.open_air + _PAST_CLEARANCE
        if not (mission.seeks_open_space and self.has_room(costmap, robot, needed)):
            return None
        if not mission.must_leave_outline:
            return mission.outside
        return self._judge_first_view(robot)

    def _judge_first_view(self, robot: complex) -> Verdict | None:
        """The verdict for a robot with much room, which may only be in a hall of the maze."""
        outline = self.outline()
        if not outline.has_held_robot:
            # The far walls of a hall may return too few beams, until it has driven about.
            has_looked = len(self._grid.trail) > _LOOKED_ROUND
            sees_no_wall = not len(self._grid.all_wall_points())
            return NEVER_INSIDE if has_looked or sees_no_wall else None
        if not outline.is_outside(np.array([robot]))[0]:
            return None
        if not outline.needs_second_view:
            return LEFT_THE_OUTLINE
        self._first_view = robot
        return None

    def _judge_second_view(self, first: complex, robot: complex) -> Verdict | None:
        """It is out if two spots well apart are both outside, by all that it has seen from them."""
        if abs(robot - first) < _SECOND_VIEW:
            return None
        self._first_view = None
        are_outside = self.outline().is_outside(np.array([first, robot]))
        return LEFT_THE_OUTLINE if are_outside.all() else None

    def outline(self) -> MappedOutline:
        """The outline of the maze, by all the walls that are known."""
        walls = np.append(self._grid.all_wall_points(), self.known_walls)
        trail = self._grid.trail
        if len(self.known_walls):
            # The maze lies round the prior map's start, wherever this run has begun.
            trail = [0j, *trail]
        return MappedOutline(walls, np.array(trail))

    def _outside(self, roomy: Mask, window: GridWindow) -> Mask:
        """Those of the roomy cells that are neither in a hall nor in a wide corridor."""
        if self.mission.must_leave_outline and roomy.any():
            outline = self.outline()
            if not outline.has_held_robot:
                return np.zeros_like(roomy)
            roomy[roomy] = outline.is_outside(window.centres[roomy])
        return roomy

    def has_room(self, costmap: Costmap, robot: complex, radius: float) -> bool:
        """Whether all the floor so near has been seen, and has no wall on it."""
        if costmap.clearance[costmap.window.index(robot)] < radius:
            return False
        window = GridWindow.around(robot, radius + _SLIPPED)
        doubtful = window.centres[~self._grid.seen(window) | self._grid.specks(window)]
        walls = self._grid.wall_points(window)
        people = self._grid.people
        # People are no walls. But a wall may pass for them, where the pose has slipped.
        is_wall = (np.abs(people[:, None] - walls) < _SLIPPED).any(axis=1)
        around = np.concatenate([doubtful, walls, people[is_wall]])
        return bool(np.all(np.abs(around - robot) > radius))

    def is_goal_cramped(self) -> bool:
        """Whether the map has a wall at the goal: it is misplaced, or the map has bent."""
        goal = self.mission.goal
        if goal is None:
            return False
        walls = self._grid.wall_points(self._grid.whole)
        return bool((np.abs(walls - goal) < self._margins.squeeze).any())

    def route_to_finish(self, robot: complex, *, anywhere: bool = False) -> Points | None:
        """A route over seen floor to the best finish within sight, or `anywhere` on the map."""
        window = self._grid.whole if anywhere else GridWindow.around(robot, MAP_RANGE)
        merit = self._merit(window)
        if not np.isfinite(merit).any():
            return None
        costmap = Costmap.of(self._grid, window, self._margins)
        # Keep off the edges of shadows: a far wall seen at a slant is mapped with holes.
        floor = costmap.passable & costmap.seen & costmap.settled
        merit[~_joined_to(robot, floor, costmap)] = -np.inf
        if not np.isfinite(merit).any():
            return None
        paths = costmap.paths_from(robot)
        merit -= _COST_OF_DRIVING * paths.cost
        if not np.isfinite(merit).any():
            return None
        spot = window.centres.flat[merit.argmax()]
        route = paths.towards(spot)
        goal = self.mission.goal
        if goal is not None and abs(spot - goal) < CELL:
            route[-1] = goal
        return route

    def dismiss(self, spot: complex) -> None:
        """Note that the robot went there, and found no finish or no gap after all."""
        self._tried.append(spot)

    def may_have_way_out(self, robot: complex) -> bool:
        """False only when the mapped walls shut the robot off from every finish."""
        costmap = Costmap.of(self._grid, self._grid.whole, self._margins)
        return bool((self._finishes(costmap) & _joined_to(robot, costmap.passable, costmap)).any())

    def route_to_narrow_gap(self, robot: complex) -> Points | None:
        """A route to a way out that is only just too narrow. From nearer, it may prove wider."""
        costmap = Costmap.of(self._grid, self._grid.whole, self._margins)
        regions, _ = ndimage.label(costmap.clearance >= self._margins.passage - _BLUR)
        finishes = self._finishes(costmap)
        centres = costmap.window.centres
        here = _joined_to(robot, costmap.passable, costmap)
        if not np.isin(regions[here], regions[finishes & (regions > 0)]).any():
            return None
        beyond, _ = ndimage.label((regions > 0) & ~ndimage.binary_dilation(here, iterations=2))
        leads_out = np.isin(beyond, beyond[finishes & (beyond > 0)])
        gaps = here & costmap.seen & (distance_to(leads_out, CELL) <= 3 * CELL)
        for spot in self._tried:
            gaps &= np.abs(centres - spot) > _TRIED_RADIUS / 2
        if not gaps.any():
            return None
        return costmap.paths_from(robot).towards(costmap.nearest(gaps, robot))

    def narrow_gaps(self, robot: complex) -> str:
        """In words, how wide the way out is, if there is one for a smaller robot."""
        costmap = Costmap.of(self._grid, self._grid.whole, self._margins)
        finishes = self._finishes(costmap)
        here = np.abs(costmap.window.centres - robot) < 2 * CELL
        needed = 2 * self._margins.passage

        def leads_out(width: float) -> bool:
            regions, _ = ndimage.label(costmap.clearance >= width / 2)
            return bool(np.isin(regions[here], regions[finishes & (regions > 0)]).any())

        widths = np.arange(needed, _A_CRACK, -_WIDTH_STEP)
        widest = next(filter(leads_out, widths), needed)
        if widest == needed:
            return ""
        return (
            f"the gaps that lead on are too narrow: about {widest + _WALL_BLUR:.2f} m, "
            f"where this robot needs {needed + 1.5 * _WALL_BLUR:.2f} m"
        )

    def _finishes(self, costmap: Costmap) -> Mask:
        """The cells at which the run may end, for all that is known."""
        mission = self.mission
        centres = costmap.window.centres
        finishes = (costmap.clearance > mission.open_air) & mission.seeks_open_space
        finishes = self._outside(finishes, costmap.window)
        if mission.goal is not None:
            edge = centres[costmap.window.index(mission.goal)]  # or the goal itself, on the map
            finishes |= np.abs(centres - edge) < _BESIDE_GOAL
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
            taken = max_pool(self._grid.walls(window)) | self._grid.specks(window)
            shut = np.pad(~seen | taken, 1, constant_values=True)
            room = distance_to(shut, CELL)[1:-1, 1:-1]
            promising = self._outside(self._is_promising(centres, room), window)
            merit[promising] = np.minimum(room, mission.open_air + _SPARE_ROOM)[promising]
        if mission.bounds is not None:
            distance_outside = mission.bounds.distance_outside(centres)
            outside = seen & (distance_outside > _PAST_BOUNDS + CELL)
            merit[outside] = np.minimum(distance_outside, _SPARE_ROOM)[outside]
        if mission.goal is not None:
            miss = np.abs(centres - mission.goal)
            near = seen & (miss < _BESIDE_GOAL)
            merit[near] = 1 - _COST_OF_MISSING * miss[near]
        return merit

    def _is_promising(self, spots: Points, room: Floats) -> Mask:
        """Whether each spot is worth driving to, in the search for open space."""
        if self._first_view is not None:
            is_apart = np.abs(spots - self._first_view) > _SECOND_VIEW + _SPARE_ROOM
            return is_apart & (room > _ROOM_FOR_A_VIEW)
        promising = room > min(_PROMISING_ROOM, self.mission.open_air)
        for spot in self._tried:
            is_untried = np.abs(spots - spot) > _TRIED_RADIUS
            promising &= is_untried | (room > self.mission.open_air + _WORTH_A_RETRY)
        return promising


def _joined_to(robot: complex, floor: Mask, costmap: Costmap) -> Mask:
    """The part of that floor which the robot can reach."""
    regions, _ = ndimage.label(floor)
    doorstep = costmap.nearest(floor, robot)
    if abs(doorstep - robot) > costmap.margins.comfort or not costmap.in_sight(robot, doorstep):
        return np.zeros_like(floor)
    return floor & (regions == regions[costmap.window.index(doorstep)])
