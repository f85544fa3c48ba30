"""The global planner: turn the prior map into a maze of 5 cm blocks, and solve it like any maze."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.algorithms.engine.algorithm import Planner
from mazebot.core.geometry import Floats, Mask, Points, no_points
from mazebot.core.opening import Opening
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.pilot.grid_layer import CELL, GridWindow, box_round
from mazebot.pilot.planning.costmap import Costmap, Margins, distance_to
from mazebot.pilot.planning.outline_search import find_outlines
from mazebot.pilot.slam.occupancy_grid import WALL_SPLIT, OccupancyGrid
from mazebot.robot.mission import Mission

SPARE = 0.09  # m aimed for beyond the finish
RUN_OUT = 0.15  # m more, so that it does not brake before it is there

_OFF_THE_UNSEEN = 1.2 * CELL
_KNOWN = 0.6  # share of the open space's radius round a finish that the map should have seen
_CROWDING = 15  # what a metre costs for each metre nearer to a wall than `Margins.cornering`
_DOUBT = 3  # what it costs besides, where a wall may hide in the unseen


def plan_global_path(
    planner: Planner,
    mission: Mission,
    walls: Points,
    grid: OccupancyGrid,
    robot: complex,
    margins: Margins,
    fence: Points,
) -> Points:
    """The line to drive to the finish, or no points. It does not cross `fence`.

    `fence` is the edge of the floor that the map has not seen.
    """
    # Which blocks can it reach, and at which of them may the route end?
    window = _window_round(np.concatenate([walls, fence, [robot]]), mission)
    blocked = window.marked(np.append(walls, grid.barrier), WALL_SPLIT)
    costmap = Costmap(window, blocked, ~window.marked(fence, 1), margins)
    to_unseen = distance_to(~costmap.seen, CELL)
    seen = to_unseen > _OFF_THE_UNSEEN
    passable = costmap.passable & seen
    start = int(np.where(passable, np.abs(window.centres - robot), np.inf).argmin())
    regions, _ = ndimage.label(passable)
    reachable = passable & (regions == regions.flat[start])
    roomy = reachable & (costmap.clearance > mission.open_air + SPARE) & mission.seeks_open_space
    if mission.must_leave_outline:
        roomy = reachable.copy()
        roomy[reachable] = _is_outside(window.centres[reachable], walls, robot, grid.entrance)
    goals = _finishes(mission, window, roomy, to_unseen, reachable)
    if not goals.any():
        return no_points()

    # Let the algorithm solve that maze, in which blocks beside a wall cost more.
    crowding = np.maximum(margins.cornering + CELL / 2 - costmap.clearance, 0)
    maze = Maze.of_blocks(~passable, 1 + _CROWDING * crowding + _DOUBT * ~costmap.settled)
    row, column = divmod(start, window.size)
    maze = replace(maze, start=(column, row), goals=frozenset(cells_of(goals)))
    route = window.centres.ravel()[planner.route(Graph.of(maze, diagonal=True))]

    # Cut the corners, and run on a little into open space.
    line = costmap.shortened(route, seen)
    if len(line) < 2 or not mission.seeks_open_space:
        return line
    onwards = np.exp(1j * np.angle(line[-1] - line[-2]))
    return np.append(line, line[-1] + onwards * np.linspace(CELL, RUN_OUT, 3))


def _is_outside(spots: Points, walls: Points, robot: complex, entrance: Opening | None) -> Mask:
    """Which spots are well beyond an outline. The navigator proves that on arrival."""
    is_outside = np.zeros(len(spots), bool)
    for outline in find_outlines(walls, no_points(), np.array([0j, robot]), entrance):
        if outline.stands_free or outline.stands_in_room:
            is_outside |= outline.distance_beyond(spots) > outline.finish_distance
    return is_outside


def _window_round(points: Points, mission: Mission) -> GridWindow:
    middle, size = box_round(np.append(points, mission.landmarks))
    radius = max(size.real, size.imag) / 2 + mission.open_air + 2 * (SPARE + RUN_OUT)
    return GridWindow.around(middle, radius)


def _finishes(
    mission: Mission, window: GridWindow, finishes: Mask, to_unseen: Floats, reachable: Mask
) -> Mask:
    """The cells at which a route may end: only their edge, as a route gets no further."""
    centres = window.centres
    is_known = to_unseen > _KNOWN * mission.open_air
    if (finishes & is_known & reachable).any():  # a chair may stand in the unseen
        finishes &= is_known
    if mission.bounds is not None:
        finishes |= mission.bounds.distance_outside(centres) > SPARE + RUN_OUT
    finishes &= ~ndimage.binary_erosion(finishes, iterations=2)
    if mission.goal is not None:
        miss = np.where(reachable, np.abs(centres - mission.goal), np.inf)
        finishes |= miss <= min(miss.min(), mission.goal_radius)
    return finishes & reachable
