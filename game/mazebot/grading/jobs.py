"""The jobs of a bench: which runs it must do, and the command that repeats each."""

import os
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from mazebot.algorithms.registry import AlongWalls, ByVelocity, Planner, algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import MOUSE, NODE, PATIENCE
from mazebot.config.options import as_arguments
from mazebot.core.errors import BadInputError
from mazebot.grading.cases import CASES, CASES_NAME, Case, Entrant, cases_for
from mazebot.maze.generate.recipe import CONTEST, Recipe
from mazebot.sim import field
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import SOLD_WITH, SUITE, SUITE_OF_EXITS, MazeChoices, robot_and_lidar_of

GRID = "grid"  # in place of a robot

_MAP = "learnt.yaml"
_CONTEST_SIDE = 16


class Conditions(NamedTuple):
    """What all the runs of a bench have in common."""

    backend: str = "sim"
    max_time: str = ""  # as it was typed
    speed: float | None = None  # over ROS
    go_on: bool = False
    patience: float = PATIENCE.default


class Entry(NamedTuple):
    """What is marked: an algorithm's name, a Python file, or a node's or a mouse's command."""

    algorithm: str
    program: str = ""  # `node` or `mouse`, for a command

    @property
    def is_users(self) -> bool:
        return bool(self.program) or is_user_algorithm(self.algorithm)


class Job(NamedTuple):
    """One run that the bench must do: a maze, an algorithm, a robot, a lidar and a seed."""

    maze: str
    algorithm: str
    robot: str
    lidar: str
    seed: int
    is_second_run: bool = False  # score a planner's run on the map that this run makes
    program: str = ""
    conditions: Conditions = Conditions()

    @property
    def entry(self) -> Entry:
        return Entry(self.algorithm, self.program)

    @property
    def is_suite(self) -> bool:
        return RunSettings(self.maze).is_suite

    @property
    def case(self) -> Case | None:
        return None if os.path.exists(self.maze) else CASES.get(self.maze)

    @property
    def backend(self) -> str:
        backend = self.conditions.backend
        return "ros" if backend == "sim" and self.program == NODE.name else backend

    @property
    def kind(self) -> str:
        """The name under which a report groups this job's maze."""
        if not self.is_suite or self.robot == GRID:
            return self.maze
        return (
            field.kind_of(self.seed) if self.maze == field.NAME else MazeChoices.of(self.seed).kind
        )

    @property
    def grid_maze(self) -> str:
        if not self.is_suite:
            return self.maze
        recipe = Recipe(*MazeChoices.of(self.seed)[1:])
        if self.program == MOUSE.name:
            recipe = recipe._replace(generator=CONTEST, width=_CONTEST_SIDE, height=_CONTEST_SIDE)
        return str(recipe)

    @property
    def options(self) -> dict[str, str]:
        """The options of `mazebot run` that describe its world."""
        return {
            "maze": self.maze,
            "algorithm": "" if self.program else self.algorithm,
            "robot": self.robot,
            "lidar": self.lidar,
            "seed": str(self.seed),
            "max_time": self.conditions.max_time,
        }

    @property
    def command(self) -> str:
        """The shell command that repeats this run."""
        texts = self.options | ({self.program: self.algorithm} if self.program else {})
        if self.robot == GRID:
            command = _command("watch", texts | {"maze": self.grid_maze, "robot": ""})
            return command + " --go-on" * (self.conditions.go_on and bool(self.program))
        if self.conditions.backend != "sim":
            texts["backend"] = self.backend
        if not self.is_second_run:
            return _command("run", texts)
        first = {"save_map": _MAP}
        second = {"algorithm": "", "from_map": _MAP}
        return f"{_command('run', texts | first)} && {_command('run', texts | second)}"


def jobs_of(
    mazes: Sequence[str],
    entries: Sequence[Entry],
    robots: Sequence[str],
    lidars: Sequence[str],
    seeds: range,
    conditions: Conditions,
) -> Iterator[Job]:
    """Yield a job for every combination. Each of the cases is run with the first seed only."""
    kinds = {entry: _kind_of(entry) for entry in entries}
    for seed, maze, robot, lidar in product(seeds, mazes, robots or [""], lidars or [""]):
        if RunSettings(maze).is_suite and conditions.backend != "gazebo":
            robot, lidar = _kit(maze, seed, robot, lidar)
        for entry, (entrant, needs_exit) in kinds.items():
            its_mazes = [maze]
            if maze == CASES_NAME and not os.path.exists(maze):
                its_mazes = cases_for(entrant) if seed == seeds[0] else []
            elif maze == SUITE and needs_exit and RunSettings(maze).is_suite:
                its_mazes = [SUITE_OF_EXITS]
            kit = (GRID, "") if entry.program == MOUSE.name else (robot or RunSettings.robot, lidar)
            for one in its_mazes:
                yield Job(one, entry.algorithm, *kit, seed, False, entry.program, conditions)


def _kit(suite: str, seed: int, robot: str, lidar: str) -> tuple[str, str]:
    """If no robot or lidar is named, a suite takes each robot in turn, and each of its lidars."""
    if not robot:
        robot, own = (field.robot_and_lidar_of if suite == field.NAME else robot_and_lidar_of)(seed)
        return robot, lidar or own
    if not lidar and robot in SOLD_WITH:
        return robot, SOLD_WITH[robot][seed % len(SOLD_WITH[robot])]
    return robot, lidar


def _kind_of(entry: Entry) -> tuple[Entrant, bool]:
    """Return which cases are for it, and whether it cannot find a goal in the centre."""
    if entry.program:
        return (Entrant.CONTROLLER, True) if entry.program == NODE.name else (Entrant.MOUSE, False)
    with suppress(BadInputError):  # each of its runs will say what is wrong with the file
        algorithm = algorithm_named(entry.algorithm)
        if isinstance(algorithm, ByVelocity):
            return Entrant.CONTROLLER, True
        if isinstance(algorithm, Planner):
            return Entrant.PLANNER, False
        return Entrant.WALKER, isinstance(algorithm, AlongWalls)
    return Entrant.WALKER, False


def _command(name: str, options: dict[str, str]) -> str:
    return shlex.join(["mazebot", name, *as_arguments(options)])
