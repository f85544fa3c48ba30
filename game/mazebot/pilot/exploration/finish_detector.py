"""What watches for the finish: it knows when the robot is there, and finds the way once in view."""

from abc import ABC, abstractmethod

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.ways_out import WaysOut, joined_to
from mazebot.pilot.grid_layer import CELL, GridWindow, max_pool
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.planning.costmap import Costmap, Margins, distance_to
from mazebot.pilot.planning.outline import Outline
from mazebot.pilot.planning.outline_search import find_outlines
from mazebot.pilot.planning.prior_map import AlignedMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission

TRIED_RADIUS = 0.7  # m round a spot that proved to be no finish

_AHEAD = 0.6 + 0j  # m, from the start
_COST_OF_DRIVING = 0.05  # merit that a finish loses for each unit of its route's cost


class FinishDetector(ABC):
    """The judge of whether the robot has finished its mission, by the robot's own map."""

    def __init__(self, grid: OccupancyGrid, mission: Mission, margins: Margins) -> None:
        self.mission = mission
        self.prior_map: AlignedMap | None = None
        self.tried: list[complex] = []
        self.is_promising = True  # what it last gave a route to
        self.is_far_off = False  # by its last look, so that the next may wait
        self.doing = "heading for the finish"
        self._grid = grid
        self._margins = margins
        self._outlines: dict[bool, list[Outline]] = {}  # by the entrance, and without it
        self._outlined: object = None  # what was known when they were found

    @abstractmethod
    def arrived(self, costmap: Costmap, robot: complex, can_get_nearer: bool) -> Verdict | None:
        """The verdict, if the robot is at the finish."""

    @abstractmethod
    def route_to_finish(self, pose: Pose, *, with_shortcuts: bool = True) -> Points | None:
        """A route to a finish that is in view. Without shortcuts, the robot must be there first."""

    @abstractmethod
    def route_on_map(self, robot: complex) -> Points | None:
        """A route over seen floor to the best finish anywhere on the map."""

    @abstractmethod
    def _finishes(self, costmap: Costmap) -> Mask:
        """The cells at which the run may end, for all that is known."""

    @property
    def outline(self) -> Outline | None:
        """The maze's outline, for a robot that has arrived."""
        return next(reversed(self.outlines()), None)

    @property
    def may_stand_in_room(self) -> bool:
        """Whether the walls that shut the robot in may be a room's, so that it is out already."""
        return False

    def begin_again(self) -> None:
        """Forget the spots that it has tried, for the robot must search the maze once more."""
        self.tried.clear()

    def dismiss(self, spot: complex) -> None:
        """Note that the robot went there, and found no finish or no gap after all."""
        self.tried.append(spot)

    def ways_out(self, spot: complex) -> WaysOut:
        return WaysOut(self._grid, self._margins, spot, self._finishes)

    def outlines(self, *, by_entrance: bool = True) -> list[Outline]:
        """The outlines that the maze may have, by all the walls that are known.

        They grow from the sides of the entrance, or else from the wall nearest to the start.
        Without `by_entrance` that is one ahead, since the room's wall may be close behind.
        """
        grid = self._grid
        known = grid.far_map, grid.far_map.scans, grid.entrance, self.prior_map
        if known != self._outlined:
            self._outlined = known
            self._outlines.clear()
        if by_entrance not in self._outlines:
            self._outlines[by_entrance] = self._find_outlines(by_entrance)
        return self._outlines[by_entrance]

    def _find_outlines(self, by_entrance: bool) -> list[Outline]:
        grid = self._grid
        walls = grid.far_map.walls()
        boards = grid.far_map.boards()
        trail = grid.trail
        if self.prior_map:
            walls = np.append(walls, self.prior_map.walls)
            # The maze lies round the prior map's start, wherever this run has begun.
            trail = [0j, *trail]
        if by_entrance:
            return find_outlines(walls, boards, np.array(trail), grid.entrance)
        return find_outlines(walls, boards, np.array([grid.start.to_world(_AHEAD), *trail]), None)

    def _in_sight_of(self, robot: complex) -> GridWindow:
        return GridWindow.around(robot, MAP_RANGE)

    def _room(self, window: GridWindow) -> Floats:
        """The metres from each cell to the nearest wall, speck or unseen floor."""
        grid = self._grid
        taken = max_pool(grid.walls(window)) | grid.specks(window)
        shut = np.pad(~grid.seen(window) | taken, 1, constant_values=True)
        return distance_to(shut, CELL)[1:-1, 1:-1]

    def _route_to_best(self, merit: Floats, window: GridWindow, robot: complex) -> Points | None:
        """The route to the best cell within reach. `merit` is in metres, or minus infinity."""
        if not np.isfinite(merit).any():
            return None
        costmap = Costmap.of(self._grid, window, self._margins)
        # Keep off the edges of shadows: a far wall seen at a slant is mapped with holes.
        floor = costmap.passable & costmap.seen & costmap.settled
        merit = np.where(joined_to(robot, floor, costmap), merit, -np.inf)
        if not np.isfinite(merit).any():
            return None
        paths = costmap.paths_from(robot)
        merit -= _COST_OF_DRIVING * paths.cost
        if not np.isfinite(merit).any():
            return None
        return paths.towards(window.centres.flat[merit.argmax()])
