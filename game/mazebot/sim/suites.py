"""The suites, each of which makes a world for every seed. Its name can be given as a maze."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazebot.maze.arena import Arena
from mazebot.robot.profile import Profile
from mazebot.sim import classroom, field, suite
from mazebot.sim.world import World


class Suite(NamedTuple):
    """How a suite makes the world of a seed, and what it knows of that world."""

    arena_of: Callable[[int, Profile], Arena]
    with_conditions: Callable[[World], World]  # adds people, delays and faults
    kind_of: Callable[[int], str]  # the name under which a report groups the seed's maze
    robot_and_lidar_of: Callable[[int], tuple[str, str]] = suite.robot_and_lidar_of
    has_exit: Callable[[int], bool] = lambda _seed: True  # other than the entrance
    without_goals: str = ""  # if it has goals: the suite with the same mazes, and exits only


SUITES = {
    suite.SUITE: Suite(
        partial(suite.of_seed, has_goals=True),
        suite.with_conditions,
        suite.kind_of,
        without_goals=suite.SUITE_OF_EXITS,
    ),
    suite.SUITE_OF_EXITS: Suite(
        partial(suite.of_seed, has_goals=False), suite.with_conditions, suite.kind_of
    ),
    field.NAME: Suite(
        field.of_seed, field.with_conditions, field.kind_of, field.robot_and_lidar_of
    ),
    classroom.NAME: Suite(
        classroom.of_seed, classroom.with_conditions, classroom.kind_of, has_exit=classroom.has_exit
    ),
}


def suite_named(maze: object) -> Suite | None:
    """Return the suite that is given in place of a maze. A file of that name comes first."""
    if isinstance(maze, str) and not os.path.isfile(maze):
        return SUITES.get(maze)
    return None
