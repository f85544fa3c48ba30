"""Turn what a user asks of the bench into jobs, and refuse what would fail in every run."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazebot.algorithms.registry import ALGORITHMS, algorithm_named, robot_algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import MOUSE, NODE
from mazebot.config.assignment_file import is_assignment
from mazebot.config.options import Texts
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.parsing import switch
from mazebot.core.seeded_random import MAX_SEED
from mazebot.gazebo.install import Gazebo
from mazebot.grading.assignment import Assignment, Task, read_assignment
from mazebot.grading.cases import CASES_NAME
from mazebot.grading.class_folder import hand_in_of, hand_ins_in, is_class, one_students
from mazebot.grading.hand_in import ANY_ANSWER, ON_A_ROBOT, Answer
from mazebot.grading.jobs import GRID, Conditions, Entry, Job, jobs_of, stands_for_cases
from mazebot.grading.solvable import require_solvable
from mazebot.play.mazes import maze_named
from mazebot.robot.profiles import profile_named
from mazebot.runs import nodes, over_ros
from mazebot.sim.run_settings import SENSORS, RunSettings
from mazebot.sim.suites import suite_named
from mazebot.system.text_files import naming_file

_MOST_RUNS = 1_000_000
_DEFAULT_SUITE = "suite"
_DEFAULT_SEEDS = "10"


@dataclass(frozen=True)
class BenchRequest:
    """What a bench should run, as the user typed it. One text may hold several names: `a,b`."""

    mazes: Sequence[str]  # or one assignment; with none, the suite, and for a user's code the cases
    options: Texts = field(default_factory=dict)  # those that a task of an assignment may have
    algorithms: Sequence[str] = ()  # names, Python files, or folders or zips of hand-ins
    nodes: Sequence[str] = ()  # commands
    mice: Sequence[str] = ()  # commands
    hand_ins: Sequence[str] = ()  # each is one student's folder or zip
    robots: Sequence[str] = ()
    lidars: Sequence[str] = ()
    second_run: bool = False
    is_trusted: bool = False  # whether hand-ins run with the user's own rights

    def jobs(self) -> list[Job]:
        """Check the request, and return its jobs. No user's code is run."""
        assignments = list(filter(is_assignment, self.mazes))
        if not assignments:
            return self.jobs_of(self._entries(ANY_ANSWER))
        if len(self.mazes) > 1 or self.second_run:
            raise BadInputError("an assignment takes no other maze, and no --second-run")
        assignment = read_assignment(assignments[0])
        entries = self._entries(assignment.answer)
        return [job for task in assignment.tasks for job in self._set(assignment, task, entries)]

    def for_task(self, task: Task) -> "BenchRequest":
        """Return the request for one task. What the user has typed overrides the task's options."""
        options = {"seeds": "1", **task.options}
        options |= {name: text for name, text in self.options.items() if text}
        maze = options.pop("maze")
        robot = options.pop("robot", "")
        lidar = options.pop("lidar", "")
        robots = self.robots or [robot]
        lidars = self.lidars or [lidar]
        return replace(self, mazes=[maze], options=options, robots=robots, lidars=lidars)

    def jobs_of(self, entries: list[Entry]) -> list[Job]:
        seeds = _seeds(self.options.get("seeds") or _DEFAULT_SEEDS)
        conditions = Conditions.of(self.options, is_trusted=self.is_trusted)
        robots = _names_in(self.robots)
        lidars = _names_in(self.lidars)
        cases = [CASES_NAME] if any(entry.is_users for entry in entries) else []
        mazes = self.mazes or [*cases, _DEFAULT_SUITE]
        combinations = len(mazes) * len(entries) * max(len(robots), 1) * max(len(lidars), 1)
        runs = combinations * (seeds.stop - seeds.start)  # `len` overflows for a huge range
        require_between("the number of runs", runs, 1, _MOST_RUNS)

        if self._is_on_grid or all(entry.program == MOUSE.name for entry in entries):
            entries = [entry.for_the_grid() for entry in entries]
            self._check_for_grid(entries, conditions, has_robot=bool(robots or lidars))
            robots = [GRID]
        else:
            self._check_backend(entries, conditions.backend)
            self._check_for_robots(entries, conditions, robots, lidars)

        jobs = dict.fromkeys(jobs_of(mazes, entries, robots, lidars, seeds, conditions))
        if not jobs:
            raise BadInputError("there are no cases for a mouse; name other mazes")
        return [job._replace(is_second_run=self.second_run) for job in jobs]

    def _set(self, assignment: Assignment, task: Task, entries: list[Entry]) -> list[Job]:
        """Return the jobs of a task. Each entry's runs share its points evenly."""
        request = self.for_task(task)
        kinds = assignment.answer.kinds
        if kinds == (MOUSE.name,):
            request = replace(request, options={**request.options, "grid": "true"})
        with naming_file(f"{assignment.path}, task {task.name!r}"):
            if request._is_on_grid and kinds and set(kinds) <= set(ON_A_ROBOT):
                raise BadInputError(f"the grid has no robot for {assignment.answer}")
            jobs = request.jobs_of(entries)
            require_solvable(jobs, task.points)
        runs = Counter(job.algorithm for job in jobs)
        return [
            job._replace(
                assignment=assignment.title,
                task_name=task.name,
                points=task.points._replace(points=task.points.points / runs[job.algorithm]),
            )
            for job in jobs
        ]

    @property
    def _is_on_grid(self) -> bool:
        return switch("grid", self.options.get("grid") or "false")

    @property
    def _single_mazes(self) -> list[str]:
        """The names that stand for one maze each, and not for the cases or a suite."""
        return [maze for maze in self.mazes if not (stands_for_cases(maze) or suite_named(maze))]

    def _entries(self, answer: Answer) -> list[Entry]:
        entries = []
        for name in _names_in(self.algorithms):
            entries += _entries_for(name, answer, is_trusted=self.is_trusted)
        entries += [Entry.of(one_students(Path(path), answer)) for path in self.hand_ins]
        entries += [Entry(command, NODE.name) for command in self.nodes]
        entries += [Entry(command, MOUSE.name) for command in self.mice]
        for entry in entries:
            if entry.program and not (entry.hand_in or answer.allows(entry.program)):
                raise BadInputError(f"the assignment asks for {answer}, not for `{entry.program}`")
        return entries

    def _check_for_grid(
        self, entries: list[Entry], conditions: Conditions, *, has_robot: bool
    ) -> None:
        if has_robot or self.second_run:
            raise BadInputError("--grid has no robot, no lidar and no second run; nor has a mouse")
        for_a_robot = [name for name, _ in conditions.options]
        if conditions.backend != "sim":
            for_a_robot.append("backend")
        if any(entry.program == NODE.name for entry in entries):
            for_a_robot.append("a node")
        if for_a_robot:
            raise BadInputError(f"{for_a_robot[0]} is for a robot, not for the grid")
        for entry in entries:
            if entry.algorithm and not entry.is_users:
                algorithm_named(entry.algorithm)
        for maze in self._single_mazes:
            maze_named(maze)

    def _check_for_robots(
        self, entries: list[Entry], conditions: Conditions, robots: list[str], lidars: list[str]
    ) -> None:
        for entry in entries:
            if entry.algorithm and not entry.is_users:
                robot_algorithm_named(entry.algorithm)
        for robot in robots:
            profile_named(robot)
        for lidar in lidars:
            look_up("lidar", lidar, SENSORS)
        options = dict(conditions.options)
        options["robot"] = robots[0] if robots else ""
        for maze in self._single_mazes or [_DEFAULT_SUITE]:
            world = RunSettings.from_texts(options | {"maze": maze}).build()
            if conditions.backend != "gazebo":
                world.require_readable()
        if conditions.backend == "gazebo":
            nodes.require_in_gazebo(robots, lidars)

    def _check_backend(self, entries: list[Entry], backend: str) -> None:
        has_node = any(entry.program == NODE.name for entry in entries)
        if has_node or backend != "sim":
            if self.second_run:
                raise BadInputError("--second-run needs --backend sim, and no --node")
            over_ros.require_rclpy("a node" if has_node else f"--backend {backend}")
        if backend == "gazebo":
            Gazebo.find()


def _names_in(texts: Sequence[str]) -> list[str]:
    """Split each text such as `a,b` into names, unless it is the name of a file."""
    names = []
    for text in texts:
        parts = [text] if os.path.exists(text) else text.split(",")
        names += [part.strip() for part in parts if part.strip()]
    return names


def _entries_for(name: str, answer: Answer, *, is_trusted: bool) -> list[Entry]:
    """Return the hand-ins in a folder or a zip, or else the one algorithm that has this name."""
    path = Path(name).expanduser()
    if is_class(path) and name.lower() not in ALGORITHMS:
        return [Entry.of(hand_in) for hand_in in hand_ins_in(path, answer)]
    if not (is_user_algorithm(name) or name.lower().endswith((".zip", ".py.txt"))):
        return [Entry(name)]
    if not path.is_file():
        raise BadInputError(f"cannot read algorithm {name}: there is no such file")
    entry = Entry.of(hand_in_of(path, answer))
    if is_trusted and is_user_algorithm(name) and not (entry.program or entry.problem):
        return [Entry(str(path))]
    return [entry]


def _seeds(text: str) -> range:
    """Read a count such as `10`, or a range such as `5-9`, which includes both ends."""
    seeds = range(0)
    if count := re.fullmatch(r"\s*(\d{1,19})\s*", text):
        seeds = range(int(count[1]))
    elif ends := re.fullmatch(r"\s*(\d{1,19})\s*(?:-|\.\.)\s*(\d{1,19})\s*", text):
        seeds = range(int(ends[1]), int(ends[2]) + 1)
    if not seeds or seeds.stop > MAX_SEED:
        raise BadInputError(
            f"seeds must be a count such as 10, or a range such as 5-9, not {text!r}"
        )
    return seeds
