"""The settings of a run, and the world that they describe."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import DEFAULT_ALGORITHM, robot_algorithm_named
from mazebot.briefing.run_options import (
    ALGORITHM,
    CELL_SIZE,
    MAPS_GOAL_RADIUS,
    MAX_TIME,
    PILOT_CONFIG,
    ROBOT,
    SECOND_RUN_ALGORITHM,
    SEED,
    START,
)
from mazebot.config.options import Option, Texts, values_for
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds
from mazebot.core.geometry import Pose
from mazebot.core.parsing import number, numbers
from mazebot.core.seeded_random import MAX_SEED
from mazebot.maze.arena import Arena, arena_of, on_one_floor
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.maze.files import load
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.layout import SHAPES, room_around
from mazebot.maze.formats import ros_map, sdf
from mazebot.maze.generate.generators import ROUND, generate
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.sonar.pilot import hand_of
from mazebot.robot.mission import BOUNDS, ENTRANCE, EXIT_CLEARANCE, Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import TURTLEBOT4, profile_named
from mazebot.sim.lidar import LIDARS, Lidar
from mazebot.sim.map_frame import find_map_frame
from mazebot.sim.sonar import Sonar
from mazebot.sim.suites import SUITES, Suite, suite_named
from mazebot.sim.world import World

SENSORS: dict[str, Lidar | Sonar] = {**LIDARS, "sonar": Sonar()}
SHAPE_NAMES = {name: name for name in (*SHAPES, ROUND)}

ZERO = "zero"
DRIFTING = "drifting"

_SONAR_ALGORITHM = "pledge"
_LEAST_TIME = 120  # s
_TIME_PER_METRE_OF_CORRIDOR = 60  # s; Pledge may go round an island several times

_MAZE = Option(
    "MAZE",
    f"a maze file, a map, an SDF world, an example, a code, or one of {', '.join(SUITES)} "
    "(default: a random 6x6)",
)
_LIDAR = Option("NAME", f"{', '.join(SENSORS)} (default: the robot's own)")
_ROOM = Option("M", "stand the maze in a room, with this much floor round it", number)
_GOAL = Option(
    "X,Y",
    "metres from the bottom left post (default: the maze's G, or else outside)",
    partial(numbers, form="X,Y"),
)
_FROM_MAP = Option("FILE", "a second run: drive the shortest route on an earlier run's map")
_ODOMETRY = Option(
    "NAME",
    f"{ZERO} or world: exact, and from there; {DRIFTING}: as a real robot's "
    f"(default: {ZERO} for your node)",
)
_WHEEL_LIMIT = Option("M/S", "a motor ignores a faster command (default: the robot's own)", number)


@dataclass(frozen=True)
class RunSettings:
    """The options of `mazebot run`, `mazebot.run` and the launch files. Lengths are in metres."""

    maze: Annotated[Any, _MAZE] = None  # from Python, it may also be a maze object
    algorithm: Annotated[str | None, ALGORITHM.with_note(f"default: {DEFAULT_ALGORITHM}")] = None
    robot: Annotated[str, ROBOT] = ROBOT.default
    lidar: Annotated[str | None, _LIDAR] = None
    seed: Annotated[int, SEED] = SEED.default
    cell_size: Annotated[float | None, CELL_SIZE] = None
    shape: Annotated[str, Option("NAME", ", ".join(SHAPE_NAMES))] = "square"
    room: Annotated[float | None, _ROOM] = None
    start: Annotated[tuple[float, float, float] | None, START] = None
    goal: Annotated[tuple[float, float] | None, _GOAL] = None
    bounds: Annotated[tuple[float, ...] | None, BOUNDS] = None
    exit_clearance: Annotated[float, EXIT_CLEARANCE] = math.inf
    entrance: Annotated[bool | None, ENTRANCE] = None
    max_time: Annotated[float | None, MAX_TIME] = None
    from_map: Annotated[Any, _FROM_MAP] = None
    pilot_config: Annotated[Any, PILOT_CONFIG] = None
    goal_radius: Annotated[float | None, MAPS_GOAL_RADIUS] = None
    odometry: Annotated[str | None, _ODOMETRY] = None
    wheel_limit: Annotated[float | None, _WHEEL_LIMIT] = None

    @classmethod
    def from_texts(cls, texts: Texts) -> "RunSettings":
        return cls(**values_for(cls, texts))

    @property
    def algorithm_name(self) -> str:
        if self.from_map and not self.algorithm:
            return SECOND_RUN_ALGORITHM
        if self.algorithm:
            return self.algorithm
        return _SONAR_ALGORITHM if self.has_sonar else DEFAULT_ALGORITHM

    @property
    def has_sonar(self) -> bool:
        return isinstance(self.lidar and look_up("lidar", self.lidar, SENSORS), Sonar)

    @property
    def suite(self) -> Suite | None:
        return suite_named(self.maze)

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
        arena = self._arena(robot)
        if self.room is not None:
            arena = _in_room(arena, self.room)
        room = arena.room
        start = arena.start if self.start is None else Pose(*self.start)
        if self.from_map and not algorithm.needs_map:
            raise BadInputError(f"{self.algorithm} uses no map; a second run is a planner's")
        mission = self._mission(arena, start)
        if self.has_sonar:
            self._require_fit_for_sonar(algorithm, mission)
            robot = replace(robot, lidar_mount=Pose(), lidar_is_upside_down=False)
        if self.wheel_limit is not None:
            require_between("wheel_limit", self.wheel_limit, robot.wheel_speed, 2, "m/s")
        origins = {ZERO: Pose(), "world": start, DRIFTING: None}
        world = World(
            walls=arena.walls + room if room else arena.walls,
            start=start,
            mission=mission,
            robot=robot,
            lidar=lidar,
            seed=self.seed,
            room=room,
            sdf=arena.sdf,
            floor_plan=arena.floor_plan,
            assumed=arena.assumed,
            config=PilotConfig.read(self.pilot_config),
            odometry_origin=look_up("odometry", self.odometry or DRIFTING, origins),
            wheel_limit=self.wheel_limit,
        )
        if self.suite:
            world = self.suite.with_conditions(world)
        if algorithm.needs_map:
            world.require_mappable()
        return self._as_second_run(world) if self.from_map else world

    def _mission(self, arena: Arena, start: Pose) -> Mission:
        """Return the mission, in the start's frame. Its finish is the options', or the maze's."""
        goal = arena.goal if self.goal is None else complex(*self.goal)
        arena.require_near(start, goal)
        bounds = Bounds(*self.bounds) if self.bounds else None
        if arena.floor_plan and not self._gives_finish:
            bounds = arena.floor_plan.finish.to_local(start).bounds
        return Mission(
            goal=None if goal is None else start.to_local(goal),
            bounds=bounds,
            exit_clearance=self.exit_clearance or math.inf,
            entrance=self.entrance,
            goal_radius=self._radius_on(arena.floor_plan),
            max_time=self.max_time or _LEAST_TIME + _TIME_PER_METRE_OF_CORRIDOR * arena.corridors,
        )

    def _radius_on(self, floor_plan: FloorPlan | None) -> float:
        if self.goal_radius is not None:
            return self.goal_radius
        return floor_plan.goal_radius if floor_plan else USUAL_GOAL_RADIUS

    @property
    def _gives_finish(self) -> bool:
        return self.goal is not None or bool(self.bounds)

    def _as_second_run(self, world: World) -> World:
        """Add the earlier run's map, and its finish unless the options give another."""
        learnt = ros_map.read(self.from_map).floor_plan if ros_map.is_map(self.from_map) else None
        if learnt is None or learnt.start is None or not learnt.blocked.any():
            raise BadInputError(
                f"{self.from_map} is no map with a start; use one that save_map wrote"
            )
        usual_start = world.start
        if self.start is not None:
            usual_start = replace(self, start=None)._arena(world.robot).start
        frame = find_map_frame(learnt, world.walls, world.start, usual_start)
        learnt_from = None if frame.start == world.start else frame.start
        world = replace(world, learnt=learnt, learnt_from=learnt_from)
        if learnt.finish.is_marked and not self._gives_finish:
            finish = learnt.finish.to_local(learnt.start)
            if learnt_from:
                finish = finish.to_world(world.start.move_to(learnt_from))
            mission = replace(world.mission, goal_radius=self._radius_on(learnt))
            mission = mission.with_finish(finish)
            world = replace(world, mission=mission, finish_certainty=frame.certainty)
            world.require_mappable()
        return world

    def _arena(self, robot: Profile) -> Arena:
        shape = look_up("shape", self.shape, SHAPE_NAMES)
        is_reshaped = self.cell_size is not None or shape != RunSettings.shape
        if self.suite and (is_reshaped or self.room is not None):
            raise BadInputError("cell_size, shape and room do not apply to the suite")
        if is_reshaped and sdf.is_sdf(self.maze):
            raise BadInputError("cell_size and shape do not apply to an SDF world")
        if self.suite:
            return self.suite.arena_of(self.seed, robot)
        maze = self.maze if sdf.is_sdf(self.maze) else self.load_maze()
        start = None if self.start is None else Pose(*self.start)
        return arena_of(maze, robot, start, self.cell_size, shape, self.seed)

    def _require_fit_for_sonar(self, algorithm: Algorithm, mission: Mission) -> None:
        hand_of(algorithm)
        if self.shape.lower() != RunSettings.shape:
            raise BadInputError("the sonar robot needs right angles, so the shape must be square")
        if self.pilot_config:
            raise BadInputError("pilot_config is for a robot with a lidar, not for the sonar robot")
        if mission.goal is not None:
            raise BadInputError("the sonar robot can only get out; it cannot find a goal")


def _in_room(arena: Arena, floor: float) -> Arena:
    """Stand the maze in an empty room, with `floor` metres on each side."""
    require_between("room", floor, 0.1, 20, "m")
    room = replace(room_around(arena.walls, floor), thickness=arena.walls.thickness)
    own = arena.sdf
    if own is None:
        return arena._replace(room=room)
    if own.unread:
        raise BadInputError("room does not apply to a world with parts that cannot be read")
    return arena._replace(room=room, sdf=replace(own, outlines=[*own.outlines, *room.outlines]))
