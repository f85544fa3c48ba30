"""The records of users' own algorithms: a Python file, or a program that speaks mms's protocol."""

import os
from dataclasses import dataclass, field
from functools import partial

from mazebot.algorithms.engine.algorithm import Algorithm, ByJunctions, Planner
from mazebot.algorithms.engine.planner import Route
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.user.function_to_call import DRIVE, PLAN
from mazebot.algorithms.user.loading import UserFile, read_user_file
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.user_chooser import UserChooser
from mazebot.algorithms.user.user_planner import user_route, user_search
from mazebot.maze.cells.graph import Graph


@dataclass(frozen=True, repr=False)
class UserPlanner(Planner):
    """A user's `plan(maze)`. Its search and its `route` may raise `UserCodeError`."""

    file: UserFile = field(kw_only=True)

    def route(self, graph: Graph, state: State | None = None) -> Route:
        return user_route(self.file, graph, state or State())


@dataclass(frozen=True, repr=False)
class ByVelocity(Algorithm):
    """A user's `drive(scan, odom)`, which commands the wheels itself."""

    file: UserFile

    runs_on_grid = False
    commands_wheels = True


@dataclass(frozen=True, repr=False)
class ByProgram(Algorithm):
    """A user's program for the micromouse simulator mms."""

    program: MmsProgram

    runs_on_robot = False
    is_mms = True


def algorithm_in_file(path: str) -> Algorithm:
    """Read a user's Python file, and return its record. The file is not run yet."""
    file = read_user_file(os.path.expanduser(path))
    if file.function == DRIVE:
        return ByVelocity(file, name=path, title=file.name, is_users=True)
    if file.function == PLAN:
        search = partial(user_search, file)
        return UserPlanner(search, file=file, name=path, title=file.name, is_users=True)
    return ByJunctions(partial(UserChooser, file), name=path, title=file.name, is_users=True)


def mms_algorithm(program: MmsProgram) -> ByProgram:
    return ByProgram(program, name=program.command, title=program.command, is_users=True)
