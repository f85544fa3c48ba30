"""Perfect scans, and maps made from them, for testing one stage of the pilot at a time."""

import math
from dataclasses import replace

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Verdict
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.local_planner import plan_local_path
from mazebot.pilot.planning.path_shortcut import resampled
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.pilot.slam.position_doubt import SAMPLES
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER, ROBOTS
from mazebot.robot.signals import Scan
from mazebot.sim.lidar import LIDARS
from mazebot.sim.raycast import cast
from mazebot.sim.world import World
from tests.helpers import boards, box

MARGINS = Margins.of(BURGER)
ANGLES = np.radians(np.arange(360) + 0.5)

# The robot stands at the origin in each.
CELL_ROOM = boards(box(-0.5, -0.5, 0.5, 0.5))
HALL = boards(box(-3, -2.5, 5, 2.5))
CORRIDOR = boards([1 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 1 - 0.25j])
# A closed T: the stem runs east, and the arms north and south at its end.
_NORTH_HALF = [-0.3 + 0.25j, 1 + 0.25j, 1 + 1.5j, 1.5 + 1.5j]
_SOUTH_HALF = [1.5 - 1.5j, 1 - 1.5j, 1 - 0.25j, -0.3 - 0.25j, -0.3 + 0.25j]
TEE = boards(_NORTH_HALF + _SOUTH_HALF)
# A maze 3 by 1.6 m, whose entrance is just behind the origin. Its exit is in the north east.
THROUGH = boards(
    [-0.2 + 0.4j, -0.2 + 1.2j, 2.8 + 1.2j],
    [-0.2 - 0.4j, 2.8 - 0.4j, 2.8 + 0.4j],
    [1.3 - 0.4j, 1.3 + 0.4j],
)
ENTRANCE = Opening(-0.2 + 0.4j, -0.2 - 0.4j)


def room_round_through(floor):
    return boards(box(-0.2 - floor, -0.4 - floor, 2.8 + floor, 1.2 + floor))


_SOLD_ON = {"lds-01": "burger", "lds-02": "burger", "lds-03": "waffle", "rplidar": "turtlebot4"}
_CORRIDOR_WIDTHS = {"burger": 0.5, "waffle": 0.9, "turtlebot4": 0.7}


def bare_corridor(lidar="lds-01", quarters=0, upside_down=False, yaw=0.0):
    """A world with no corner or end in view, whose robot may have its lidar wrongly mounted."""
    robot = ROBOTS[_SOLD_ON[lidar]]
    side = _CORRIDOR_WIDTHS[_SOLD_ON[lidar]] / 2
    mount = robot.lidar_mount._replace(yaw=robot.lidar_mount.yaw + quarters * math.pi / 2)
    as_built = replace(robot, lidar_mount=mount, lidar_is_upside_down=upside_down)
    walls = boards(box(-20, -side, 20, side))
    mission = Mission(max_radius=1.5, max_time=60)
    return World(
        walls, Pose(yaw=yaw), mission, robot, LIDARS[lidar], has_guard=True, as_built=as_built
    )


def scan_of(walls, poses, stamp=0.0):
    """From a lidar at that pose, or at one pose for each beam."""
    x, y, yaw = (np.broadcast_to(part, ANGLES.shape) for part in poses)
    ranges = cast(walls, x + 1j * y, yaw + ANGLES, 8.0)
    return Scan(stamp, ANGLES[0], np.radians(1), 0.05, 8.0, ranges)


def filtered_scan(walls, poses, stamp=0.0, dark_beyond=math.inf):
    """From a lidar that is known to work, to see all round, and to be level."""
    scan = scan_of(walls, poses, stamp)
    scan.ranges[scan.ranges > dark_beyond] = np.inf
    scan_filter = ScanFilter(BURGER, DEFAULT_CONFIG)
    scan_filter.field_of_view.learn(ANGLES, ANGLES)
    filtered = scan_filter.filter(scan)
    return filtered and replace(filtered, may_be_floor=np.zeros_like(filtered.may_be_floor))


def look(grid, walls, spot, scans=3, seconds=0.2, dark_beyond=math.inf, node=0):
    filtered = filtered_scan(walls, Pose.at(spot, 0), dark_beyond=dark_beyond)
    if filtered:
        ends = spot + np.append(filtered.returns.points, filtered.gaps.points)
        for _ in range(scans):
            grid.add(RegisteredScan(filtered, spot, ends), seconds, node)
    return grid


def way_through(*corners):
    """Spots 0.33 m apart along a way."""
    return resampled(np.array(corners, complex), 0.33)


def mapped(walls, *spots):
    grid = OccupancyGrid()
    for spot in spots or [0j]:
        look(grid, walls, complex(spot))
    return grid


def costmap_at(grid, spot=0j, radius=WAYPOINT_RANGE + 0.45):
    return Costmap.of(grid, GridWindow.around(spot, radius), MARGINS)


def follow(strategy, grid, walls, steps=400, start=0j):
    """Carry the robot 0.1 m towards each waypoint. Gives its track, and the verdict if any."""
    track = [start]
    for step in range(steps):
        costmap = costmap_at(grid, track[-1])
        waypoint = strategy.next_waypoint(0.5 * step, costmap, track[-1])
        if isinstance(waypoint, Verdict):
            return np.array(track), waypoint
        path = plan_local_path(costmap, track[-1], waypoint, strategy.line)
        track.append(complex(path[min(2, len(path) - 1)]))
        look(grid, walls, track[-1], scans=1, seconds=0.5)
    return np.array(track), None


def shifted_by(shift):
    """A correction that moves the whole map."""
    moves = np.array([[shift.real, shift.imag, 0]])
    return Correction(np.zeros(1, complex), moves, np.zeros((1, 3, SAMPLES)))
