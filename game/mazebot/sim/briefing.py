"""What `maze_solver` is told: an algorithm, when to stop and, for a planner, the map."""

from collections.abc import Mapping
from typing import NamedTuple

from mazebot.errors import BadInputError
from mazebot.finish import Finish
from mazebot.parsing import whole_number
from mazebot.pilot.inputs import Briefing
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.robot.mission import MISSION_OPTIONS, mission_from
from mazebot.robot.profiles import profile_named
from mazebot.sim.options import settings_from
from mazebot.sim.settings import ON_A_SECOND_RUN
from mazebot.sim.world import require_small_map
from mazebot.solvers.catalogue import (
    DEFAULT_ALGORITHM,
    FOR_ROBOTS,
    Planner,
    robot_algorithm_named,
)

# As text, for the solver's parameters and the launch file: each one's default and meaning.
BRIEFING_OPTIONS: dict[str, tuple[str | float, str]] = {
    "algorithm": (DEFAULT_ALGORITHM, f"{', '.join(FOR_ROBOTS)}, or a Python file"),
    "seed": (0, "for the choices at junctions"),
    **MISSION_OPTIONS,
    "map": ("", "for a planner: a ROS map, or any other maze file"),
    "start": ("", "X,Y,YAW at which the robot stands on that map, unless the map marks it"),
    "cell_size": ("", "metres across a cell, for a maze file that has no scale"),
}
MAP_OPTIONS = ("map", "start", "cell_size")


class IncompleteError(BadInputError):
    """The settings are sound so far, and a run needs one more."""


class LoadedMap(NamedTuple):
    """A map that is known before a run, in the frame of the robot's start."""

    prior_map: PriorMap | None  # None: it is not known where the robot starts on it
    finish: Finish = Finish()


def read_map(texts: Mapping[str, str]) -> LoadedMap | None:
    """The one that the option `map` names."""
    if not texts["map"]:
        return None
    shared = {option: texts[option] for option in ("robot", "start", "cell_size")}
    world = settings_from({"maze": texts["map"], "algorithm": ON_A_SECOND_RUN, **shared}).build()
    if "start" in world.assumed and not texts["start"]:
        return LoadedMap(None)
    return LoadedMap(world.prior_map, world.mission.finish)


def is_planner(name: str) -> bool:
    return isinstance(robot_algorithm_named(name), Planner)


def brief(texts: Mapping[str, str], prior: LoadedMap | None) -> Briefing:
    """From `BRIEFING_OPTIONS` and the robot's name. A walker takes only the map's finish."""
    name, mission = texts["algorithm"], mission_from(texts)
    robot, seed = profile_named(texts["robot"]), whole_number("seed", texts["seed"] or "0")
    if prior and mission.seeks_open_space:
        mission = mission.with_finish(prior.finish)
    if not is_planner(name):
        return Briefing(name, robot, mission, seed)
    if prior is None:
        raise IncompleteError(f"{name} is a planner, so it needs a map and a start")
    if prior.prior_map is None:
        raise IncompleteError(f"{texts['map']} marks no start; give the robot's as start X,Y,YAW")
    require_small_map(prior.prior_map.walls, mission)
    return Briefing(name, robot, mission, seed, prior.prior_map)


def first_map(texts: Mapping[str, str]) -> LoadedMap | None:
    """As `read_map`, for settings that are given all at once, and so must fit together."""
    if texts["map"] and not is_planner(texts["algorithm"]):
        raise BadInputError(f"{texts['algorithm']} uses no map; choose a planner, such as a-star")
    prior = read_map(texts)
    brief(texts, prior)
    return prior
