"""The jobs of a bench: which runs it must do, and the command that repeats each."""

import os
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mazebot.algorithms.registry import algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.bags.run_note import BACKENDS
from mazebot.briefing.run_options import GO_ON, MOUSE, NODE, PATIENCE, SPEED
from mazebot.config.options import Texts, as_arguments, options_of
from mazebot.core.errors import BadInputError, look_up
from mazebot.grading.cases import CASES, CASES_NAME, Case, EntryKind, cases_for
from mazebot.grading.hand_in import PROGRAMS, HandIn
from mazebot.grading.points import Points
from mazebot.maze.generate.recipe import CONTEST, Recipe
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import SOLD_WITH, MazeChoices
from mazebot.sim.suites import Suite, suite_named
from mazebot.system.shell import PYTHON, command_of

GRID = "grid"  # in place of a robot

_LEARNT_MAP = "learnt.yaml"  # in the commands that repeat a second run
_CONTEST_SIDE = 16  # cells


class Conditions(NamedTuple):
    """What all the runs of a bench, or of one task, have in common."""

    backend: str = "sim"
    options: tuple[tuple[str, str], ...] = ()  # of `run`, by name and as they were typed
    speed: float | None = None  # times real time, over ROS
    go_on: bool = False  # whether a mouse may go on after the goal
    patience: float = PATIENCE.default  # s
    is_trusted: bool = False  # whether hand-ins run with the user's own rights

    @classmethod
    def of(cls, texts: Texts, *, is_trusted: bool = False) -> "Conditions":
        backends = {name: name for name in BACKENDS}
        return cls(
            backend=look_up("backend", texts.get("backend") or "sim", backends),
            options=tuple(
                (name, texts[name]) for name in options_of(RunSettings) if texts.get(name)
            ),
            speed=SPEED._replace(default=None).read(texts),
            go_on=GO_ON.read(texts),
            patience=PATIENCE.read(texts),
            is_trusted=is_trusted,
        )


class Entry(NamedTuple):
    """One thing that is tested, and gets a row in the gradebook."""

    algorithm: str  # an algorithm's name, a Python file, a hand-in's name, or a command
    program: str = ""  # if it runs as a command, what that starts: `node` or `mouse`
    hand_in: HandIn | None = None

    @classmethod
    def of(cls, hand_in: HandIn) -> "Entry":
        return cls(hand_in.name, hand_in.kind if hand_in.kind in PROGRAMS else "", hand_in)

    @property
    def is_users(self) -> bool:
        return bool(self.program or self.hand_in) or is_user_algorithm(self.algorithm)

    @property
    def is_a_command(self) -> bool:
        """Whether the user has typed a command, whose files are not known."""
        return bool(self.program) and not self.hand_in

    @property
    def problem(self) -> str:
        """Why it cannot be marked, if that is so."""
        return self.hand_in.problem if self.hand_in else ""

    def for_the_grid(self) -> "Entry":
        """One student's node is no reason to refuse a whole class."""
        if self.hand_in and self.program == NODE.name:
            return Entry.of(
                HandIn(self.algorithm, problem="it is a node, and the grid has no robot")
            )
        return self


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
    has_loops: bool = False  # on the grid, a suite's maze is larger, and has no dead ends
    assignment: str = ""  # its title
    task_name: str = ""
    points: Points = Points()  # for this one run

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
        if self.has_loops:
            recipe = recipe._replace(width=3 * recipe.width, height=3 * recipe.height, loops=100)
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
            **dict(self.conditions.options),
        }

    @property
    def arguments(self) -> list[str]:
        """The arguments of `mazebot run` or, on the grid, of `mazebot watch` that repeat it."""
        options = self.options
        options[self.program or "algorithm"] = self._as_its_author_names_it
        conditions = self.conditions
        if conditions.patience != PATIENCE.default:
            options["patience"] = f"{conditions.patience:g}"
        if self.robot == GRID:
            arguments = as_arguments(options | {"maze": self.grid_maze, "robot": ""})
            return [*arguments, "--go-on"] if self.program and conditions.go_on else arguments
        if conditions.backend != "sim":
            options["backend"] = self.backend
        if conditions.speed and self.backend != "sim":
            options["speed"] = f"{conditions.speed:g}"
        return as_arguments(options)

    @property
    def command(self) -> str:
        """The shell command that repeats this run."""
        if not self.is_second_run:
            return _command("watch" if self.robot == GRID else "run", self.arguments)
        first = _command("run", [*self.arguments, f"--save-map={_LEARNT_MAP}"])
        second = as_arguments(self.options | {"algorithm": "", "from_map": _LEARNT_MAP})
        return f"{first} && {_command('run', second)}"

    @property
    def _as_its_author_names_it(self) -> str:
        """A hand-in's file is named as it is in the student's own folder."""
        hand_in = self.hand_in
        if hand_in is None:
            return self.algorithm
        file = self.algorithm if is_user_algorithm(self.algorithm) else hand_in.main
        if self.program == MOUSE.name:
            return hand_in.command or command_of([PYTHON, file])
        return hand_in.command or file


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
                    # Where there is only one route, any planner finds the cheapest.
                    has_loops=entry.is_users and needs[entry].kind is EntryKind.PLANNER,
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
    if not (entry.hand_in or entry.program):
        return _needs_of_algorithm(entry.algorithm)
    kind = EntryKind.of(entry.hand_in.kind if entry.hand_in else entry.program)
    return _Needs(kind, needs_exit=kind is EntryKind.CONTROLLER)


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


def _command(name: str, arguments: Sequence[str]) -> str:
    return command_of(["mazebot", name, *arguments])
