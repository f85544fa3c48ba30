"""Which strategy runs which kind of algorithm on the robot."""

from mazebot.algorithms.engine.state import State
from mazebot.algorithms.registry import AlongWalls, ByJunctions, ByMap, Planner, RobotAlgorithm
from mazebot.core.geometry import Pose
from mazebot.core.seeded_random import SeededRandom
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.frontiers import FrontierStrategy
from mazebot.pilot.exploration.junction_choice import JunctionStrategy
from mazebot.pilot.exploration.known_map import KnownMapStrategy
from mazebot.pilot.exploration.strategy import Strategy
from mazebot.pilot.exploration.wall_following import WallFollowingStrategy
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.planning.prior_map import AlignedMap, PriorMap
from mazebot.pilot.planning.topological_map import TopologicalMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission

_IN_THE_OPEN = 0.8  # m from any wall


class StrategyFactory:
    """The maker of a pilot's strategies. It keeps what must outlast each: chance, and the map."""

    def __init__(
        self,
        algorithm: RobotAlgorithm,
        grid: OccupancyGrid,
        config: PilotConfig,
        seed: int,
        prior_map: PriorMap | None,
    ) -> None:
        self._algorithm = algorithm
        self._grid = grid
        self._config = config
        self._rng = SeededRandom(seed)
        self._prior_map = prior_map and AlignedMap(prior_map)

    def start(self, costmap: Costmap, pose: Pose, mission: Mission, was_stuck: bool) -> Strategy:
        algorithm = self._algorithm
        grid = self._grid
        if isinstance(algorithm, AlongWalls):
            return WallFollowingStrategy(algorithm, grid, costmap, pose)
        if isinstance(algorithm, ByJunctions):
            chooser = algorithm.chooser(self._rng, State())
            return JunctionStrategy(chooser, TopologicalMap(grid, costmap.margins), mission, pose)
        is_in_the_open = costmap.clearance[costmap.window.index(pose.position)] > _IN_THE_OPEN
        if was_stuck and is_in_the_open and mission.must_leave_outline:
            self._prior_map = None  # it is where that map has the outside, and is not sure of it
        if isinstance(algorithm, ByMap) or self._prior_map is None:
            return FrontierStrategy(grid, costmap.margins, mission, pose)
        assert isinstance(algorithm, Planner)
        patience = 0.0 if was_stuck else self._config.blocked_patience  # it has waited already
        return KnownMapStrategy(algorithm, self._prior_map, grid, mission, patience)
