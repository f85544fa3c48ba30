"""The options of `maze_solver`, and how a briefing is made from them, without a simulator."""

from dataclasses import replace
from typing import NamedTuple

from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.briefing.prior_maps import prior_map_of_walls, require_small_map
from mazebot.briefing.run_options import (
    ALGORITHM,
    CELL_SIZE,
    MAP,
    MAPS_GOAL_RADIUS,
    PILOT_CONFIG,
    ROBOT,
    SEED,
    START,
)
from mazebot.config.options import Texts, options_of, values_for
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.maze.arena import arena_of, require_clear
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.inputs import Briefing
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import profile_named

MAP_OPTIONS = (MAP, START, CELL_SIZE)
_MISSION_OPTIONS = options_of(Mission) | {MAPS_GOAL_RADIUS.name: MAPS_GOAL_RADIUS}
SOLVER_OPTIONS = (ALGORITHM, SEED, *_MISSION_OPTIONS.values(), *MAP_OPTIONS)


class IncompleteError(BadInputError):
    """The error for settings that are valid so far, but lack something that a run needs."""


class LoadedMap(NamedTuple):
    """A map that is known before a run, and its finish, in the frame of the robot's start."""

    prior_map: PriorMap | None  # None if the robot's start on the map is not known
    finish: Finish = Finish()
    start: Pose = Pose()  # in the frame of the map's file
    goal_radius: float = Mission.goal_radius  # m


def read_map(texts: Texts) -> LoadedMap | None:
    """Load the map that the option `map` names, if it names one."""
    path = MAP.read(texts)
    if not path:
        return None
    robot = profile_named(ROBOT.read(texts))
    given = START.read(texts)
    arena = arena_of(path, robot, given and Pose(*given), CELL_SIZE.read(texts))
    if arena.sdf:
        arena.sdf.require_readable()
    if "start" in arena.assumed and not given:
        return LoadedMap(None)
    start = arena.start
    bounds = arena.floor_plan.finish.bounds if arena.floor_plan else None
    arena.require_near(start, arena.goal)
    require_clear(robot, start, arena.walls, arena.sdf, arena.floor_plan)
    require_small_map(start.to_local(arena.walls.starts), Mission())
    finish = Finish(arena.goal, bounds).to_local(start)
    radius = arena.floor_plan.goal_radius if arena.floor_plan else Mission.goal_radius
    prior_map = prior_map_of_walls(arena.walls, arena.floor_plan, start)
    return LoadedMap(prior_map, finish, start, radius)


def read_config(texts: Texts) -> PilotConfig:
    """Read the file `pilot_config`, and apply the values that are given as separate options."""
    return replace(PilotConfig.read(PILOT_CONFIG.read(texts)), **values_for(PilotConfig, texts))


def brief(texts: Texts, loaded: LoadedMap | None) -> Briefing:
    """Make a briefing from the options. A walker takes only the finish from a loaded map."""
    name = ALGORITHM.read(texts)
    mission = Mission(**values_for(Mission, texts))
    if loaded and mission.seeks_open_space:
        mission = mission.with_finish(loaded.finish)
        if MAPS_GOAL_RADIUS.read(texts) is None:
            mission = replace(mission, goal_radius=loaded.goal_radius)
    robot = profile_named(ROBOT.read(texts))
    briefing = Briefing(name, robot, mission, SEED.read(texts), config=read_config(texts))
    if not robot_algorithm_named(name).needs_map:
        return briefing
    if loaded is None:
        raise IncompleteError(f"{name} is a planner, so it needs a map and a start")
    if loaded.prior_map is None:
        raise IncompleteError(f"{texts['map']} marks no start; give the robot's as start X,Y,YAW")
    require_small_map(loaded.prior_map.walls, mission)
    return replace(briefing, prior_map=loaded.prior_map)


def load_startup_map(texts: Texts) -> LoadedMap | None:
    """Load the map as `read_map` does, and check that the start-up options fit together."""
    name = ALGORITHM.read(texts)
    if MAP.read(texts) and not robot_algorithm_named(name).needs_map:
        raise BadInputError(f"{name} uses no map; choose a planner, such as a-star")
    loaded = read_map(texts)
    brief(texts, loaded)
    return loaded
