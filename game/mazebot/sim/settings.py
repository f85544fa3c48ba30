"""The settings of a run, and the world that they describe."""

import math
from dataclasses import dataclass
from typing import NamedTuple, cast

from mazebot.chance import MAX_SEED
from mazebot.errors import BadInputError, look_up, require_between
from mazebot.geometry import Pose
from mazebot.maze import sdf
from mazebot.maze.files import load
from mazebot.maze.generators import generate
from mazebot.maze.grid import Maze
from mazebot.maze.layout import Layout, room_round
from mazebot.maze.walls import Walls
from mazebot.robot.mission import DEFAULT_EXIT_CLEARANCE, Bounds, Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import TURTLEBOT4, profile_named
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, algorithm_named
from mazebot.text_files import FilePath

_TIME_PER_METRE_OF_CORRIDOR = 60  # s; Pledge may go round an island several times
_UNREAD_CORRIDORS = 50.0  # m that a world of meshes is taken to have


class _Site(NamedTuple):
    walls: Walls
    start: Pose
    goal: complex | None
    corridors: float  # m
    own: sdf.SdfWorld | None = None


@dataclass(frozen=True)
class Settings:
    """The options of `mazebot run`, `mazebot.run` and the launch files. Lengths are in metres."""

    maze: Maze | FilePath | None = None  # None: 6x6 with islands, from the seed
    algorithm: str = DEFAULT_ALGORITHM
    robot: str = "burger"
    lidar: str | None = None  # None: the robot's own
    seed: int = 0
    cell_size: float | None = None  # None: 0.5, or more for a larger robot
    shape: str = "square"
    room: float | None = None  # the floor between the maze and a room's walls
    start: tuple[float, float, float] | None = None
    goal: tuple[float, float] | None = None
    bounds: tuple[float, float, float, float] | None = None  # in the robot's starting frame
    exit_clearance: float = DEFAULT_EXIT_CLEARANCE
    max_time: float | None = None  # s; None: in proportion to the maze

    def load_maze(self) -> Maze:
        if self.maze is None:
            return generate(6, 6, seed=self.seed, braid=0.5)
        return self.maze if isinstance(self.maze, Maze) else load(self.maze)

    def build(self) -> World:
        """Check every setting, and build the world that they describe."""
        algorithm_named(self.algorithm)
        require_between("seed", self.seed, 0, MAX_SEED)
        robot = profile_named(self.robot)
        own_lidar = "rplidar" if robot.footprint == TURTLEBOT4.footprint else "lds-01"
        lidar = look_up("lidar", self.lidar or own_lidar, LIDARS)
        site = self._sdf_site() if sdf.is_sdf(self.maze) else self._grid_site(robot)
        room = None
        if self.room is not None:
            require_between("room", self.room, 0.1, 20, "m")
            room = room_round(site.walls, self.room)
        start = site.start if self.start is None else Pose(*self.start)
        goal = site.goal if self.goal is None else complex(*self.goal)
        require_between("the start's yaw", start.yaw, -math.tau, math.tau, "radians")
        if not (site.own and site.own.unread):
            _require_near("start", start.position, site.walls)
            if goal is not None:
                _require_near("goal", goal, site.walls)
        mission = Mission(
            goal=None if goal is None else start.to_local(goal),
            bounds=Bounds(*self.bounds) if self.bounds else None,
            exit_clearance=self.exit_clearance,
            max_time=self.max_time or 120 + _TIME_PER_METRE_OF_CORRIDOR * site.corridors,
        )
        walls = site.walls + room if room else site.walls
        return World(walls, start, mission, robot, lidar, self.seed, room, site.own)

    def _grid_site(self, robot: Profile) -> _Site:
        maze = self.load_maze()
        roomy_enough = max(0.5, math.ceil(20 * robot.swept_radius + 2.2) / 10)
        cell_size = roomy_enough if self.cell_size is None else self.cell_size
        layout = Layout(maze, cell_size, self.shape, self.seed)
        goal = None
        if maze.goals:
            reached = (cell for cell in maze.reachable() if cell in maze.goals)
            goal = layout.centre_of(next(reached, min(maze.goals)))
        start = layout.pose_in(maze.start, maze.start_heading)
        return _Site(layout.walls, start, goal, maze.width * maze.height * cell_size)

    def _sdf_site(self) -> _Site:
        world = sdf.read(cast(FilePath, self.maze))
        if self.start is None:
            raise BadInputError("an SDF world has no S: give a start X,Y,YAW in its own frame")
        if self.cell_size is not None or self.room is not None or self.shape != Settings.shape:
            raise BadInputError("cell_size, shape and room do not apply to an SDF world")
        walls = world.walls
        outlined = float(abs(walls.ends - walls.starts).sum()) / 2
        corridors = max(outlined, _UNREAD_CORRIDORS * bool(world.unread))
        return _Site(walls, Pose(*self.start), None, corridors, world)


def _require_near(what: str, point: complex, walls: Walls) -> None:
    """Farther out, a lidar has nothing to find its way by."""
    low, high = walls.extent
    require_between(f"the {what}'s x", point.real, round(low.real - 3), round(high.real + 3), "m")
    require_between(f"the {what}'s y", point.imag, round(low.imag - 3), round(high.imag + 3), "m")
