"""Turn any maze into an `Arena`: walls on a floor in metres, with a start and a goal."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from mazebot.core.errors import BadInputError, require_between
from mazebot.core.geometry import Pose, distance_to_segments
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.maze.files import load
from mazebot.maze.floor.entrance_start import from_the_entrance, heading_at_the_start
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.layout import Layout
from mazebot.maze.floor.plan_to_cells import assumptions, start_or_deepest
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats import sdf
from mazebot.maze.formats.sdf_world import SdfWorld
from mazebot.maze.generate.generators import ROUND
from mazebot.robot.profile import Profile

Solids = SdfWorld | FloorPlan | None

_FARTHEST = 3.0  # m from the walls to a start or a goal
_UNREAD_CORRIDORS = 50.0  # m of corridor assumed for a world with parts that cannot be read


class Arena(NamedTuple):
    """A maze in metres: its walls, its start and its goal."""

    walls: Walls
    start: Pose
    goal: complex | None
    corridors: float  # m, a rough total length
    assumed: Mapping[str, str]  # what was assumed because the maze's file did not say it
    sdf: SdfWorld | None = None
    floor_plan: FloorPlan | None = None
    room: Walls | None = None

    def require_near(self, start: Pose, goal: complex | None) -> None:
        """Refuse a start or a goal so far from the walls that the lidar could not localise."""
        require_between("the start's yaw", start.yaw, -math.tau, math.tau, "radians")
        if self.sdf and self.sdf.unread:
            return
        low, high = self.walls.extent
        least_x = round(low.real - _FARTHEST)
        least_y = round(low.imag - _FARTHEST)
        most_x = round(high.real + _FARTHEST)
        most_y = round(high.imag + _FARTHEST)
        for what, point in (("start", start.position), ("goal", goal)):
            if point is not None:
                require_between(f"the {what}'s x", point.real, least_x, most_x, "m")
                require_between(f"the {what}'s y", point.imag, least_y, most_y, "m")


def arena_of(
    maze: Any,
    robot: Profile,
    start: Pose | None = None,
    cell_size: float | None = None,
    shape: str = "square",
    seed: int = 0,
) -> Arena:
    """Return the arena of a maze, or of anything that `load` takes. `start` replaces its start."""
    if sdf.is_sdf(maze):
        if cell_size is not None:
            raise BadInputError("cell_size does not apply to an SDF world")
        return of_sdf(sdf.read(maze), start)
    maze = on_one_floor(maze if isinstance(maze, AnyMaze) else load(maze))
    if start is None:
        maze = from_the_entrance(maze)
    size = cell_size
    if size is None:  # room for the robot to turn, rounded up to 10 cm
        size = max(0.5, math.ceil(20 * robot.swept_radius + 2.2) / 10)
    if maze.floor_plan is None:
        if shape == ROUND:
            raise BadInputError("a round maze is made from the seed, so name no maze with it")
        arena = of_cells(maze, size, shape, seed)
    else:
        if shape in ("crooked", "curved"):
            raise BadInputError("only a maze of rows and columns can be made crooked or curved")
        if maze.floor_plan.corridor is None and cell_size is not None:
            raise BadInputError("cell_size does not apply to a map, which has its own scale")
        arena = of_floor_plan(maze.floor_plan, size)
    return arena._replace(start=start or arena.start)


def on_one_floor(maze: AnyMaze) -> Maze:
    if not isinstance(maze, Maze):
        raise BadInputError("a robot needs a maze on one floor, not levels or a network")
    maze.require_ends()
    return maze


def of_cells(maze: Maze, cell_size: float, shape: str, seed: int) -> Arena:
    layout = Layout(maze, cell_size, shape, seed)
    goal = None
    if maze.goals:
        reached = (cell for cell in maze.reachable() if cell in maze.goals)
        goal = layout.centre_of(next(reached, min(maze.goals)))
    start = layout.pose_in(maze.start, heading_at_the_start(maze))
    blocks = None
    if maze.solid is not None and shape.lower() == "square":
        blocks = FloorPlan(maze.solid, cell_size, Pose(), boards=layout.walls)
    corridors = maze.width * maze.height * cell_size
    return Arena(layout.walls, start, goal, corridors, maze.assumed, floor_plan=blocks)


def of_floor_plan(floor_plan: FloorPlan, cell_size: float) -> Arena:
    """Return the arena of a floor plan. One with no scale gets corridors `cell_size` wide."""
    if floor_plan.corridor is not None:
        require_between("cell size", cell_size, 0.1, 5, "m")
        floor_plan = floor_plan.scaled(cell_size / floor_plan.corridor)
    walls = floor_plan.walls
    solids = floor_plan if floor_plan.boards is None else None
    start = start_or_deepest(floor_plan)
    assumed = assumptions(floor_plan)
    return Arena(walls, start, floor_plan.goal, walls.length, assumed, floor_plan=solids)


def of_sdf(world: SdfWorld, start: Pose | None) -> Arena:
    start = start or world.start
    assumed = {}
    if start is None and world.unread:
        raise BadInputError(
            f"{world.unread[0]}. To run it in Gazebo, give a start X,Y,YAW in its own frame"
        )
    if start is None:
        floor_plan = world.floor_plan
        start = start_or_deepest(floor_plan)
        assumed = assumptions(floor_plan)
    corridors = world.walls.length / 2
    if world.unread:
        corridors = max(corridors, _UNREAD_CORRIDORS)
    return Arena(world.walls, start, world.goal, corridors, assumed | world.warnings, sdf=world)


def touches(robot: Profile, pose: Pose, walls: Walls) -> bool:
    """Whether the robot's footprint touches a wall at this pose."""
    starts, ends = (pose.to_local(points) for points in walls.faces)
    return any(part.meets(starts, ends).any() for part in robot.footprint)


def require_clear(robot: Profile, start: Pose, walls: Walls, *solids: Solids) -> None:
    """Refuse a start at which the robot would stand in a wall."""
    to_centre_lines = distance_to_segments(start.position, walls.starts, walls.ends)
    is_buried = (to_centre_lines <= walls.thickness / 2).any()
    is_in_solid = any(solid and solid.is_solid_at(start.position) for solid in solids)
    if is_buried or is_in_solid or touches(robot, start, walls):
        raise BadInputError(f"the start {start.x:g},{start.y:g} puts the robot inside a wall")
