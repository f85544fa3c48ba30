"""Any maze as a robot meets it: walls on a floor, and where it starts and must get to."""

from collections.abc import Mapping
from typing import NamedTuple

from mazebot.errors import BadInputError, require_between
from mazebot.geometry import Pose
from mazebot.maze.formats.sdf import SdfWorld
from mazebot.maze.from_plan import assumptions, start_or_deepest
from mazebot.maze.graph import AnyMaze
from mazebot.maze.grid import Maze
from mazebot.maze.layout import Layout
from mazebot.maze.plan import FloorPlan
from mazebot.maze.walls import Walls

_UNREAD_CORRIDORS = 50.0  # m that a world of meshes is taken to have


class Site(NamedTuple):
    walls: Walls
    start: Pose
    goal: complex | None
    corridors: float  # m
    assumed: Mapping[str, str]
    sdf: SdfWorld | None = None
    plan: FloorPlan | None = None
    room: Walls | None = None


def on_one_floor(maze: AnyMaze) -> Maze:
    if not isinstance(maze, Maze):
        raise BadInputError("a robot needs a maze on one floor, not levels or a network")
    return maze


def of_cells(maze: Maze, cell_size: float, shape: str, seed: int) -> Site:
    layout = Layout(maze, cell_size, shape, seed)
    goal = None
    if maze.goals:
        reached = (cell for cell in maze.reachable() if cell in maze.goals)
        goal = layout.centre_of(next(reached, min(maze.goals)))
    start = layout.pose_in(maze.start, maze.start_heading)
    blocks = None
    if maze.solid is not None and shape.lower() == "square":
        blocks = FloorPlan(maze.solid, cell_size, Pose(), boards=layout.walls)
    corridors = maze.width * maze.height * cell_size
    return Site(layout.walls, start, goal, corridors, maze.assumed, plan=blocks)


def of_plan(plan: FloorPlan, cell_size: float) -> Site:
    """A plan that has no scale of its own gets corridors that wide."""
    if plan.corridor is not None:
        require_between("cell size", cell_size, 0.1, 5, "m")
        plan = plan.scaled(cell_size / plan.corridor)
    walls = plan.walls
    solids = plan if plan.boards is None else None
    start, assumed = start_or_deepest(plan), assumptions(plan)
    return Site(walls, start, plan.goal, _length(walls), assumed, plan=solids)


def of_sdf(world: SdfWorld, start: Pose | None) -> Site:
    start, assumed = start or world.start, {}
    if start is None and world.unread:
        raise BadInputError("a world of meshes has no S: give a start X,Y,YAW in its own frame")
    if start is None:
        plan = world.plan
        start, assumed = start_or_deepest(plan), assumptions(plan)
    corridors = max(_length(world.walls) / 2, _UNREAD_CORRIDORS * bool(world.unread))
    return Site(world.walls, start, world.goal, corridors, assumed, sdf=world)


def _length(walls: Walls) -> float:
    return float(abs(walls.ends - walls.starts).sum())
