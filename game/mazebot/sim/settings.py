"""The settings of a run, and the world that they describe."""

import math
import os
from dataclasses import dataclass, replace
from typing import Any

from mazebot.chance import MAX_SEED
from mazebot.errors import BadInputError, look_up, require_between
from mazebot.finish import Bounds, Finish
from mazebot.geometry import Pose
from mazebot.maze.files import load
from mazebot.maze.formats import ros_map, sdf
from mazebot.maze.generators import ROUND, generate
from mazebot.maze.graph import AnyMaze
from mazebot.maze.grid import Maze
from mazebot.maze.layout import SHAPES, room_round
from mazebot.maze.plan import FloorPlan
from mazebot.maze.walls import Walls
from mazebot.outcome import OPEN_AIR
from mazebot.pilot.sonar.pilot import hand_of
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import TURTLEBOT4, profile_named
from mazebot.sim import suite
from mazebot.sim.lidar import LIDARS, Lidar
from mazebot.sim.site import Site, of_cells, of_plan, of_sdf, on_one_floor
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World
from mazebot.solvers.catalogue import (
    DEFAULT_ALGORITHM,
    Planner,
    robot_algorithm_named,
)

SENSORS: dict[str, Lidar | Sonar] = {**LIDARS, "sonar": Sonar()}
SHAPE_NAMES = {name: name for name in (*SHAPES, ROUND)}

ON_A_SECOND_RUN = "dijkstra"

_BY_SONAR = "pledge"
_TIME_PER_METRE_OF_CORRIDOR = 60  # s; Pledge may go round an island several times


@dataclass(frozen=True)
class Settings:
    """The options of `mazebot run`, `mazebot.run` and the launch files. Lengths are in metres."""

    maze: Any = None  # or what `load` takes. None: a small one with islands, from the seed
    algorithm: str | None = None  # None: Trémaux, or Pledge by sonar
    robot: str = "burger"
    lidar: str | None = None  # None: the robot's own
    seed: int = 0
    cell_size: float | None = None  # None: 0.5, or more for a larger robot
    shape: str = "square"
    room: float | None = None  # the floor between the maze and a room's walls
    start: tuple[float, float, float] | None = None
    goal: tuple[float, float] | None = None
    bounds: tuple[float, ...] | None = None  # a `Bounds`, in the robot's starting frame
    exit_clearance: float = OPEN_AIR
    max_time: float | None = None  # s; None: in proportion to the maze
    from_map: Any = None  # the path of a map that an earlier run has saved

    @property
    def algorithm_name(self) -> str:
        if self.from_map and not self.algorithm:
            return ON_A_SECOND_RUN
        return self.algorithm or (_BY_SONAR if self.has_sonar else DEFAULT_ALGORITHM)

    @property
    def has_sonar(self) -> bool:
        return isinstance(self.lidar and look_up("lidar", self.lidar, SENSORS), Sonar)

    @property
    def is_suite(self) -> bool:
        return (
            isinstance(self.maze, str)
            and self.maze in suite.NAMES
            and not os.path.isfile(self.maze)
        )

    def load_maze(self) -> Maze:
        if self.maze is not None:
            return on_one_floor(self.maze if isinstance(self.maze, AnyMaze) else load(self.maze))
        if look_up("shape", self.shape, SHAPE_NAMES) == ROUND:
            return generate(7, 7, seed=self.seed, braid=0.5, shape=ROUND)
        return generate(6, 6, seed=self.seed, braid=0.5)

    def build(self) -> World:
        """Check every setting, and build the world that they describe."""
        algorithm = robot_algorithm_named(self.algorithm_name)
        require_between("seed", self.seed, 0, MAX_SEED)
        robot = profile_named(self.robot)
        own_lidar = "rplidar" if robot.footprint == TURTLEBOT4.footprint else "lds-01"
        lidar = look_up("lidar", self.lidar or own_lidar, SENSORS)
        site = self._site(robot)
        room = site.room
        if self.room is not None:
            require_between("room", self.room, 0.1, 20, "m")
            room = room_round(site.walls, self.room)
        start = site.start if self.start is None else Pose(*self.start)
        goal = site.goal if self.goal is None else complex(*self.goal)
        require_between("the start's yaw", start.yaw, -math.tau, math.tau, "radians")
        if not (site.sdf and site.sdf.unread):
            _require_near("start", start.position, site.walls)
            if goal is not None:
                _require_near("goal", goal, site.walls)
        if self.from_map and not isinstance(algorithm, Planner):
            raise BadInputError(f"{self.algorithm} uses no map; a second run is a planner's")
        learnt = self._learnt_map()
        mission = Mission(
            *self._finish(None if goal is None else start.to_local(goal), start, site, learnt),
            exit_clearance=self.exit_clearance,
            max_time=self.max_time or 120 + _TIME_PER_METRE_OF_CORRIDOR * site.corridors,
        )
        walls = site.walls + room if room else site.walls
        if self.has_sonar:
            self._require_fit_for_sonar(mission)
            robot = replace(robot, lidar_mount=Pose(), lidar_is_upside_down=False)
        world = World(
            walls, start, mission, robot, lidar, self.seed, room, site.sdf, site.plan, site.assumed
        )
        if self.is_suite:
            world = replace(world, has_passer_by=True, latency=suite.LATENCY)
        if isinstance(algorithm, Planner):
            world = replace(world, learnt=learnt)
            world.require_mappable()
        return world

    def _finish(
        self, goal: complex | None, start: Pose, site: Site, learnt: FloorPlan | None
    ) -> Finish:
        """In the frame of the start: the options', or else an earlier run's, or else the maze's."""
        if self.goal is not None or self.bounds:
            return Finish(goal, Bounds(*self.bounds) if self.bounds else None)
        if learnt and learnt.start and learnt.finish.is_marked:
            return learnt.finish.to_local(learnt.start)
        return Finish(goal, site.plan.finish.to_local(start).bounds if site.plan else None)

    def _learnt_map(self) -> FloorPlan | None:
        if not self.from_map:
            return None
        plan = ros_map.read(self.from_map).plan if ros_map.is_map(self.from_map) else None
        if plan is None or plan.start is None or not plan.blocked.any():
            raise BadInputError(f"{self.from_map} is no map with a start, as save_map writes them")
        return plan

    def _site(self, robot: Profile) -> Site:
        shape = look_up("shape", self.shape, SHAPE_NAMES)
        is_reshaped = self.cell_size is not None or self.room is not None or shape != Settings.shape
        if is_reshaped and (self.is_suite or sdf.is_sdf(self.maze)):
            what = "the suite" if self.is_suite else "an SDF world"
            raise BadInputError(f"cell_size, shape and room do not apply to {what}")
        if self.is_suite:
            return suite.of_seed(self.seed, robot, has_goals=self.maze == suite.SUITE)
        if sdf.is_sdf(self.maze):
            return of_sdf(sdf.read(self.maze), None if self.start is None else Pose(*self.start))
        maze = self.load_maze()
        roomy_enough = max(0.5, math.ceil(20 * robot.swept_radius + 2.2) / 10)
        cell_size = roomy_enough if self.cell_size is None else self.cell_size
        if maze.plan is None and shape == ROUND:
            raise BadInputError("a round maze is made from the seed, so name no maze with it")
        if maze.plan is None:
            return of_cells(maze, cell_size, shape, self.seed)
        if shape in ("crooked", "curved"):
            raise BadInputError("only a maze of rows and columns can be made crooked or curved")
        if self.cell_size is not None and maze.plan.corridor is None:
            raise BadInputError("cell_size does not apply to a map, which has its own scale")
        return of_plan(maze.plan, cell_size)

    def _require_fit_for_sonar(self, mission: Mission) -> None:
        hand_of(robot_algorithm_named(self.algorithm_name))
        if self.shape.lower() != Settings.shape:
            raise BadInputError("the sonar robot needs right angles, so the shape must be square")
        if mission.goal is not None:
            raise BadInputError("the sonar robot can only get out; it cannot find a goal")


def _require_near(what: str, point: complex, walls: Walls) -> None:
    """Farther out, a lidar has nothing to find its way by."""
    low, high = walls.extent
    require_between(f"the {what}'s x", point.real, round(low.real - 3), round(high.real + 3), "m")
    require_between(f"the {what}'s y", point.imag, round(low.imag - 3), round(high.imag + 3), "m")
