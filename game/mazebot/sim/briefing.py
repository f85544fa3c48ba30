"""What `maze_solver` is told: an algorithm, when to stop and, for a planner, the map."""

from collections.abc import Mapping
from dataclasses import replace

from mazebot.errors import BadInputError
from mazebot.parsing import whole_number
from mazebot.pilot.briefing import Briefing
from mazebot.robot.mission import MISSION_OPTIONS, mission_from
from mazebot.robot.profiles import profile_named
from mazebot.sim.options import settings_from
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


def brief(texts: Mapping[str, str]) -> Briefing:
    """From `BRIEFING_OPTIONS` and the robot's name."""
    name = texts["algorithm"]
    algorithm, mission = robot_algorithm_named(name), mission_from(texts)
    robot, seed = profile_named(texts["robot"]), whole_number("seed", texts["seed"] or "0")
    if not isinstance(algorithm, Planner):
        if texts["map"]:
            raise BadInputError(f"{name} uses no map; choose a planner, such as a-star")
        return Briefing(name, robot, mission, seed)
    if not texts["map"]:
        raise BadInputError(f"{name} is a planner, so it needs a map and a start")
    shared = {option: texts[option] for option in ("algorithm", "robot", "start", "cell_size")}
    world = settings_from({"maze": texts["map"], **shared}).build()
    if "start" in world.assumed and not texts["start"]:
        raise BadInputError(f"{texts['map']} marks no start; give the robot's as start X,Y,YAW")
    if mission.seeks_open_space:
        mission = replace(mission, goal=world.mission.goal)
    return Briefing(name, robot, mission, seed, replace(world, mission=mission).chart)
