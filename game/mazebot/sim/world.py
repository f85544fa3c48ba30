"""The world of a simulated run."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.briefing.map_files import RunMap, as_plan
from mazebot.briefing.prior_maps import prior_map_of_run, prior_map_of_walls, require_small_map
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.opening import Opening
from mazebot.maze.arena import require_clear
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.sdf_world import SdfWorld
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.inputs import Briefing
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.sonar.pilot import NOT_OVER_ROS
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER
from mazebot.sim.lidar import LIDARS, Lidar, lidar_height_of
from mazebot.sim.map_frame import Certainty
from mazebot.sim.sonar import Sonar
from mazebot.sim.true_entrance import entrance_of
from mazebot.sim.true_maze import TrueMaze, maze_among, maze_of

_MAP_MARGIN = 1.0  # m of floor round the walls


@dataclass(frozen=True)
class World:
    """Everything that a simulated run needs: the walls, the start, the mission and the robot."""

    walls: Walls
    start: Pose
    mission: Mission = field(default_factory=Mission)
    robot: Profile = BURGER
    lidar: Lidar | Sonar = LIDARS["lds-01"]
    seed: int = 0
    room: Walls | None = None  # the part of `walls` that is the room round the maze
    sdf: SdfWorld | None = None  # the user's own world; `walls` holds what could be read of it
    floor_plan: FloorPlan | None = None  # the map or the blocks whose edges are `walls`
    assumed: Mapping[str, str] = field(default_factory=dict)  # what the maze's file did not say
    learnt: FloorPlan | None = None  # the map made by an earlier run
    learnt_from: Pose | None = None  # where that run truly started, if not at `start`
    finish_certainty: Certainty = Certainty.KNOWN  # less, if that map could not be placed
    has_passer_by: bool = False
    onlookers: tuple[complex, ...] = ()  # where people stand and watch; they shift about there
    latency: float = 0.05  # s from a scan to the wheels, in the built-in simulator
    config: PilotConfig = DEFAULT_CONFIG
    has_guard: bool = False  # in a run without ROS; over ROS there always is one
    as_built: Profile | None = None  # the true robot, if its lidar is not mounted as `robot` says
    turn_slip: float = 0.0  # share by which the odometry overstates turns, as on carpet
    odometry_origin: Pose | None = None  # where an odometry with no drift begins; None: it drifts
    wheel_limit: float | None = None  # m/s, in place of the robot's `wheel_cutoff`

    def __post_init__(self) -> None:
        require_clear(self.robot, self.start, self.walls, self.sdf, self.floor_plan)

    @property
    def motors(self) -> Profile:
        """The robot as its base takes commands."""
        return replace(self.robot, wheel_cutoff=self.wheel_limit or self.robot.wheel_cutoff)

    @cached_property
    def in_view(self) -> Walls:
        """What the lidar sees. In a user's world, it passes over some things that stop a robot."""
        seen = self.sdf and self.sdf.seen_at(lidar_height_of(self.robot))
        if not seen:
            return self.walls
        return seen + self.room if self.room else seen

    @property
    def goal(self) -> complex | None:
        """The goal in the world's frame, in metres."""
        return None if self.mission.goal is None else self.start.to_world(self.mission.goal)

    @property
    def finish(self) -> Finish:
        """The finish in the world's frame, in metres."""
        return self.mission.finish.to_world(self.start)

    @property
    def prior_map(self) -> PriorMap:
        """The map for a planner: an earlier run's map, or else the true walls."""
        self.require_mappable()
        if self.learnt:
            return prior_map_of_run(self.learnt)
        return prior_map_of_walls(self.walls, self.floor_plan, self.start)

    @property
    def pilots_mission(self) -> Mission:
        """The mission in the frame of the pilot's map."""
        if self.learnt_from is None:
            return self.mission
        return self.mission.with_finish(self.finish.to_local(self.learnt_from))

    @cached_property
    def maze(self) -> TrueMaze:
        """The maze itself, without its room and the furniture."""
        plan = self.floor_plan
        is_map = plan is not None and plan.corridor is None and plan.boards is None
        if self.room is None and (self.sdf or is_map):
            return maze_among(self.walls, self.robot, self.start)
        return maze_of(self.walls, self.room, self.robot)

    @property
    def has_way_out_to_judge(self) -> bool:
        """Whether it matters how the robot leaves the maze, and the referee can see that."""
        return not (self.mission.seeks_only_goal or self.unread) and len(self.walls.starts) > 0

    @cached_property
    def entrance(self) -> Opening | None:
        """The opening at which the robot starts, if it does. A run to a goal has no entrance."""
        if not self.has_way_out_to_judge:
            return None
        return entrance_of(self.maze.outline, self.start, self.mission.entrance)

    def is_won_at(self, positions: Points, clearances: Floats) -> Mask:
        """Which positions are at the finish, by whatever way the robot came there.

        `clearances` are their distances to a wall.
        """
        if not (self.mission.must_leave_outline and self.has_way_out_to_judge):
            return self.mission.ends_at(self.start.to_local(positions), clearances)
        outline = self.maze.outline
        is_won = ~outline.holds(positions)
        is_won[is_won] = outline.distance_to_an_opening(positions[is_won]) > self.robot.swept_radius
        return is_won

    def with_map(self, made: RunMap) -> "World":
        """The same world for a second run, with the map of a first run in this world."""
        assert made.image
        return replace(self, learnt=as_plan(made.image, start=made.start), learnt_from=None)

    def briefing(self, name: str, algorithm: Algorithm) -> Briefing:
        prior_map = self.prior_map if algorithm.needs_map else None
        has_sonar = isinstance(self.lidar, Sonar)
        return Briefing(
            name,
            self.robot,
            self.pilots_mission,
            self.seed,
            prior_map,
            has_sonar,
            config=self.config,
        )

    def as_map(self) -> FloorPlan:
        self.require_readable()
        if (
            self.floor_plan
            and self.walls is self.floor_plan.walls
            and self.floor_plan.boards is None
        ):
            floor_plan = self.floor_plan  # the original map, which keeps its unknown floor
        else:
            solids = self.sdf.outlines if self.sdf else self.walls.outlines
            spots = [self.start.position] + ([] if self.goal is None else [self.goal])
            floor_plan = FloorPlan.of_outlines(solids, spots, _MAP_MARGIN)
        return replace(floor_plan, start=self.start, goal=self.goal, bounds=self.mission.bounds)

    @property
    def unread(self) -> bool:
        """Whether it has parts, such as models from a URL, whose shape only Gazebo knows."""
        return bool(self.sdf and self.sdf.unread)

    def require_mappable(self) -> None:
        self.require_readable()
        require_small_map(self.start.to_local(self.walls.starts), self.mission)

    def require_lidar(self) -> None:
        if isinstance(self.lidar, Sonar):
            raise BadInputError(NOT_OVER_ROS)

    def require_readable(self) -> None:
        if self.sdf:
            self.sdf.require_readable()
