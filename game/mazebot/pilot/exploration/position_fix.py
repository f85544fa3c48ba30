"""Fix a position that is too unsure for a goal, by going to see walls that were mapped surely.

Those close a loop. It helps where a long way has led back to near an early part of the trail.
"""

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.frontiers import FrontierStrategy
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventLog
from mazebot.robot.mission import Mission

_NEARBY = 6.0  # m from the robot
_MUCH_SURER = 0.6  # share of its doubt
_LONGEST_SEARCH = 50  # points of the trail


def surer_place(grid: OccupancyGrid, robot: complex, goal_radius: float) -> complex | None:
    """The nearest point of its trail at which the robot was sure enough, if that is nearby."""
    places = np.array(grid.trail)
    distances = np.abs(places - robot)
    enough = _MUCH_SURER * min(goal_radius, grid.doubt.metres)
    distances[np.array(grid.trail_doubts) > enough] = np.inf
    return complex(places[distances.argmin()]) if distances.min() < _NEARBY else None


class PositionFix:
    """The search for a short way to such a place, over floor that may still be unseen."""

    def __init__(
        self, grid: OccupancyGrid, margins: Margins, pose: Pose, place: complex, log: EventLog
    ) -> None:
        self.explorer = FrontierStrategy(grid, margins, Mission(place), pose, log)
        self._grid = grid
        self._wanted = _MUCH_SURER * grid.doubt.metres
        self._longest_trail = len(grid.trail) + _LONGEST_SEARCH

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | None:
        """None once the doubt has shrunk, or the search has failed."""
        grid = self._grid
        if grid.doubt.metres < self._wanted or len(grid.trail) > self._longest_trail:
            return None
        waypoint = self.explorer.next_waypoint(time, costmap, robot)
        return None if isinstance(waypoint, Verdict) else waypoint
