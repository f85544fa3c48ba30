"""What a run is set in, and the settings that it is built from."""

import math
import os
from dataclasses import dataclass, field

from mazebot.errors import BadInputError, look_up, require_between
from mazebot.geometry import Pose
from mazebot.maze.files import load
from mazebot.maze.generators import generate
from mazebot.maze.grid import Maze
from mazebot.maze.layout import Layout, room_round
from mazebot.maze.walls import Walls, distance_to_segments
from mazebot.robot.mission import DEFAULT_EXIT_CLEARANCE, Mission
from mazebot.robot.profiles import BURGER, Profile, profile_named
from mazebot.sim.base import touches
from mazebot.sim.lidar import LIDARS, Lidar
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, algorithm_named

_TIME_PER_METRE_OF_CORRIDOR = 60  # s; Pledge may go round an island several times


@dataclass(frozen=True)
class World:
    walls: Walls
    start: Pose
    mission: Mission = field(default_factory=Mission)
    robot: Profile = BURGER
    lidar: Lidar = LIDARS["lds-01"]
    seed: int = 0
    room: Walls | None = None  # those of `walls` that stand round the maze

    def __post_init__(self) -> None:
        to_centre_lines = distance_to_segments(
            self.start.position, self.walls.starts, self.walls.ends
        )
        buried = to_centre_lines.min() <= self.walls.thickness / 2
        if buried or touches(self.robot, self.start, self.walls):
            raise BadInputError(
                f"the start {self.start.x:g},{self.start.y:g} puts the robot inside a wall"
            )

    @property
    def goal(self) -> complex | None:
        """In world metres."""
        return None if self.mission.goal is None else self.start.to_world(self.mission.goal)


@dataclass(frozen=True)
class Settings:
    """The options of `mazebot run`, `mazebot.run` and the launch file. Lengths are in metres."""

    maze: Maze | str | os.PathLike[str] | None = None  # None: 6x6 with islands, from the seed
    algorithm: str = DEFAULT_ALGORITHM
    robot: str = "burger"
    lidar: str = "lds-01"
    seed: int = 0
    cell_size: float = 0.5
    shape: str = "square"
    room: float | None = None  # the floor between the maze and a room's walls
    start: tuple[float, float, float] | None = None
    goal: tuple[float, float] | None = None
    exit_clearance: float = DEFAULT_EXIT_CLEARANCE
    max_time: float | None = None  # s; None: in proportion to the maze

    def load_maze(self) -> Maze:
        if self.maze is None:
            return generate(6, 6, seed=self.seed, braid=0.5)
        return self.maze if isinstance(self.maze, Maze) else load(self.maze)

    def build(self) -> World:
        """Check every setting, and build the world that they describe."""
        algorithm_named(self.algorithm)
        maze = self.load_maze()
        layout = Layout(maze, self.cell_size, self.shape, self.seed)
        room = None
        if self.room is not None:
            require_between("room", self.room, 0.1, 20, "m")
            room = room_round(layout.walls, self.room)
        start = self._start_in(layout)
        goal = self._goal_in(layout)
        corridors = maze.width * maze.height * self.cell_size
        mission = Mission(
            goal=None if goal is None else start.to_local(goal),
            exit_clearance=self.exit_clearance,
            max_time=self.max_time or 120 + _TIME_PER_METRE_OF_CORRIDOR * corridors,
        )
        walls = layout.walls + room if room else layout.walls
        robot, lidar = profile_named(self.robot), look_up("lidar", self.lidar, LIDARS)
        return World(walls, start, mission, robot, lidar, self.seed, room)

    def _start_in(self, layout: Layout) -> Pose:
        if self.start is None:
            return layout.pose_in(layout.maze.start, layout.maze.start_heading)
        start = Pose(*self.start)
        _require_near("start", start.position, layout.walls)
        require_between("the start's yaw", start.yaw, -math.tau, math.tau, "radians")
        return start

    def _goal_in(self, layout: Layout) -> complex | None:
        if self.goal is not None:
            _require_near("goal", complex(*self.goal), layout.walls)
            return complex(*self.goal)
        maze = layout.maze
        if not maze.goals:
            return None
        nearest = next((cell for cell in maze.reachable() if cell in maze.goals), min(maze.goals))
        return layout.centre_of(nearest)


def _require_near(what: str, point: complex, walls: Walls) -> None:
    """Farther out, a lidar has nothing to find its way by."""
    low, high = walls.extent
    require_between(f"the {what}'s x", point.real, round(low.real - 3), round(high.real + 3), "m")
    require_between(f"the {what}'s y", point.imag, round(low.imag - 3), round(high.imag + 3), "m")
