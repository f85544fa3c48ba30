"""Which strategy runs which kind of algorithm on the robot."""

from mazebot.algorithms.engine.algorithm import Algorithm, AlongWalls, ByJunctions, Planner
from mazebot.algorithms.engine.state import State
from mazebot.core.geometry import Pose
from mazebot.core.seeded_random import SeededRandom
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.frontiers import FrontierStrategy
from mazebot.pilot.exploration.junction_choice import JunctionStrategy, UsersJunctionStrategy
from mazebot.pilot.exploration.known_map import KnownMapStrategy
from mazebot.pilot.exploration.strategy import Strategy
from mazebot.pilot.exploration.wall_following import WallFollowingStrategy
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.planning.prior_map import AlignedMap, PriorMap
from mazebot.pilot.planning.topological_map import TopologicalMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventLog
from mazebot.robot.mission import Mission

_IN_THE_OPEN = 0.8  # m from any wall


class StrategyFactory:
    """The maker of a pilot's strategies. They share its random numbers and its prior map."""

    def __init__(
        self,
        algorithm: Algorithm,
        grid: OccupancyGrid,
        config: PilotConfig,
        seed: int,
        prior_map: PriorMap | None,
        log: EventLog,
    ) -> None:
        self._log = log
        self._algorithm = algorithm
        self._grid = grid
        self._config = config
        self._rng = SeededRandom(seed)
        self.prior_map = AlignedMap(prior_map) if prior_map else None

    def start(self, costmap: Costmap, pose: Pose, mission: Mission, was_stuck: bool) -> Strategy:
        """A new strategy that begins at the pose. `was_stuck` is whether an earlier one failed."""
        is_in_the_open = costmap.clearance[costmap.window.index(pose.position)] > _IN_THE_OPEN
        if was_stuck and is_in_the_open and mission.must_leave_outline:
            # The prior map calls this spot outside, and the robot does not agree. So it explores.
            self.prior_map = None

        grid = self._grid
        match self._algorithm:
            case AlongWalls() as algorithm:
                return WallFollowingStrategy(algorithm, grid, costmap, pose, self._log)
            case ByJunctions(is_users=True) as algorithm:
                chooser = algorithm.chooser(self._rng, State())
                places = TopologicalMap(grid, costmap.margins, mission.goal)
                return UsersJunctionStrategy(chooser, places, mission, pose, self._log)
            case ByJunctions() as algorithm:
                chooser = algorithm.chooser(self._rng, State())
                places = TopologicalMap(grid, costmap.margins)
                return JunctionStrategy(chooser, places, mission, pose, self._log)
            case Planner() as planner if self.prior_map:
                patience = 0.0 if was_stuck else self._config.blocked_patience  # it has waited
                return KnownMapStrategy(planner, self.prior_map, grid, mission, patience)
            case _:
                return FrontierStrategy(grid, costmap.margins, mission, pose, self._log)
