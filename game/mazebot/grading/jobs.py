"""The jobs of a bench: which runs it must do, and the command that repeats each."""

import os
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mazebot.algorithms.registry import algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import MOUSE, NODE, PATIENCE
from mazebot.config.options import as_arguments
from mazebot.core.errors import BadInputError
from mazebot.grading.cases import CASES, CASES_NAME, Case, EntryKind, cases_for
from mazebot.grading.hand_in import HandIn
from mazebot.maze.generate.recipe import CONTEST, Recipe
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import SOLD_WITH, MazeChoices
from mazebot.sim.suites import Suite, suite_named
from mazebot.system.shell import command_of

GRID = "grid"  # in place of a robot

_LEARNT_MAP = "learnt.yaml"  # in the commands that repeat a second run
_CONTEST_SIDE = 16  # cells


class Conditions(NamedTuple):
    """What all the runs of a bench have in common."""

    backend: str = "sim"
    max_time: str = ""  # as it was typed
    speed: float | None = None  # times real time, over ROS
    go_on: bool = False  # whether a mouse may go on after the goal
    patience: float = PATIENCE.default  # s
    goal_radius: str = ""  # as it was typed
    is_trusted: bool = False  # whether Python files run with the user's own rights


class Entry(NamedTuple):
    """One thing that is tested, and gets a row in the gradebook."""

    algorithm: str  # an algorithm's name, a Python file, a hand-in's name, or a command
    program: str = ""  # for a command, what it starts: `node` or `mouse`
    hand_in: HandIn | None = None

    @property
    def is_users(self) -> bool:
        return bool(self.program or self.hand_in) or is_user_algorithm(self.algorithm)


class Job(NamedTuple):
    """One run that the bench must do: a maze, an algorithm, a robot, a lidar and a seed."""

    maze: str
    algorithm: str
    robot: str
    lidar: str
    seed: int
    is_second_run: bool = False  # score a planner's run on the map that this run makes
    program: str = ""  # as in `Entry`
    conditions: Conditions = Conditions()
    hand_in: HandIn | None = None

    @property
    def entry(self) -> Entry:
        return Entry(self.algorithm, self.program, self.hand_in)

    @property
    def file_names(self) -> tuple[str, ...]:
        """Those of its names that may be the paths of files that it reads."""
        return (self.maze, self.robot) if self.hand_in else (self.maze, self.algorithm, self.robot)

    @property
    def suite(self) -> Suite | None:
        return suite_named(self.maze)

    @property
    def case(self) -> Case | None:
        """The case that its maze is, if it is one."""
        return None if os.path.exists(self.maze) else CASES.get(self.maze)

    @property
    def has_exit(self) -> bool | None:
        """Whether its maze was made with a way to the finish. That is not known of a user's."""
        if self.suite:
            return self.suite.has_exit(self.seed)
        return self.case.has_exit if self.case else None

    @property
    def backend(self) -> str:
        backend = self.conditions.backend
        return "ros" if backend == "sim" and self.program == NODE.name else backend

    @property
    def maze_kind(self) -> str:
        """The name under which a report groups this job's maze."""
        if not self.suite or self.robot == GRID:
            return self.maze
        return self.suite.kind_of(self.seed)

    @property
    def grid_maze(self) -> str:
        """The name of its maze on the grid. In a suite, that is the code of the seed's maze."""
        if not self.suite:
            return self.maze
        choices = MazeChoices.of(self.seed)
        recipe = Recipe(choices.generator, choices.width, choices.height, choices.loops, self.seed)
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
            "goal_radius": self.conditions.goal_radius,
        }

    @property
    def command(self) -> str:
        """The shell command that repeats this run."""
        options = self.options
        if self.program:
            options[self.program] = self.algorithm
        if self.hand_in and not is_user_algorithm(self.algorithm):
            options["algorithm"] = self.hand_in.main  # as it is called in the student's own folder
        if self.robot == GRID:
            command = _command("watch", options | {"maze": self.grid_maze, "robot": ""})
            if self.program and self.conditions.go_on:
                command += " --go-on"
            return command
        if self.conditions.backend != "sim":
            options["backend"] = self.backend
        if not self.is_second_run:
            return _command("run", options)
        first = _command("run", options | {"save_map": _LEARNT_MAP})
        second = _command("run", options | {"algorithm": "", "from_map": _LEARNT_MAP})
        return f"{first} && {second}"


class _Needs(NamedTuple):
    """What decides which mazes an entry gets."""

    kind: EntryKind
    needs_exit: bool  # it cannot find a goal in the centre


def jobs_of(
    mazes: Sequence[str],
    entries: Sequence[Entry],
    robots: Sequence[str],
    lidars: Sequence[str],
    seeds: range,
    conditions: Conditions,
) -> Iterator[Job]:
    """Yield a job for every combination. Each of the cases is run with the first seed only."""
    needs = {entry: _needs_of(entry) for entry in entries}
    for seed, maze, robot, lidar in product(seeds, mazes, robots or [""], lidars or [""]):
        if stands_for_cases(maze) and seed != seeds[0]:
            continue
        suite = suite_named(maze)
        if suite and conditions.backend != "gazebo":
            robot, lidar = _kit_in_suite(suite, seed, robot, lidar)
        for entry in needs:
            for its_maze in _mazes_for(needs[entry], maze):
                job = Job(
                    its_maze,
                    entry.algorithm,
                    robot or RunSettings.robot,
                    lidar,
                    seed,
                    program=entry.program,
                    conditions=conditions,
                    hand_in=entry.hand_in,
                )
                yield job._replace(robot=GRID, lidar="") if entry.program == MOUSE.name else job


def stands_for_cases(maze: str) -> bool:
    return maze == CASES_NAME and not os.path.exists(maze)


def _mazes_for(needs: _Needs, maze: str) -> list[str]:
    """Return the mazes that this name stands for, for an entry with these needs."""
    if stands_for_cases(maze):
        return cases_for(needs.kind)
    suite = suite_named(maze)
    if suite and suite.without_goals and needs.needs_exit:
        return [suite.without_goals]
    return [maze]


def _kit_in_suite(suite: Suite, seed: int, robot: str, lidar: str) -> tuple[str, str]:
    """Fill in the robot and the lidar, if they are not named. The seeds take each in turn."""
    if not robot:
        robot, its_lidar = suite.robot_and_lidar_of(seed)
        return robot, lidar or its_lidar
    if not lidar and robot in SOLD_WITH:
        return robot, SOLD_WITH[robot][seed % len(SOLD_WITH[robot])]
    return robot, lidar


def _needs_of(entry: Entry) -> _Needs:
    if entry.program == NODE.name:
        return _Needs(EntryKind.CONTROLLER, needs_exit=True)
    if entry.program == MOUSE.name:
        return _Needs(EntryKind.MOUSE, needs_exit=False)
    if not entry.hand_in:
        return _needs_of_algorithm(entry.algorithm)
    with entry.hand_in.unpacked(only_main=True) as folder:
        return _needs_of_algorithm(str(folder / entry.hand_in.main))


def _needs_of_algorithm(name: str) -> _Needs:
    try:
        algorithm = algorithm_named(name)
    except BadInputError:  # each of its runs will say what is wrong with the file
        return _Needs(EntryKind.WALKER, needs_exit=False)
    if algorithm.commands_wheels:
        return _Needs(EntryKind.CONTROLLER, needs_exit=True)
    if algorithm.needs_map:
        return _Needs(EntryKind.PLANNER, needs_exit=False)
    return _Needs(EntryKind.WALKER, needs_exit=algorithm.follows_walls)


def _command(name: str, options: dict[str, str]) -> str:
    return command_of(["mazebot", name, *as_arguments(options)])
