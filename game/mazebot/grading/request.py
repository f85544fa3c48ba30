"""Turn what a user asks of the bench into jobs, and refuse what would fail in every run."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mazebot.algorithms.registry import ALGORITHMS, algorithm_named, robot_algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import MOUSE, NODE
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.seeded_random import MAX_SEED
from mazebot.gazebo.install import Gazebo
from mazebot.grading.cases import CASES_NAME
from mazebot.grading.class_folder import hand_in_of, hand_ins_in, is_class
from mazebot.grading.jobs import GRID, Conditions, Entry, Job, jobs_of, stands_for_cases
from mazebot.play.mazes import maze_named
from mazebot.robot.profiles import profile_named
from mazebot.runs import over_ros
from mazebot.sim.run_settings import SENSORS, RunSettings
from mazebot.sim.suites import suite_named

_MOST_RUNS = 1_000_000
_DEFAULT_SUITE = "suite"


@dataclass(frozen=True)
class BenchRequest:
    """What a bench should run, as the user typed it. One text may hold several names: `a,b`."""

    mazes: Sequence[str]  # with none, the suite, and for a user's code the cases too
    seeds: str
    algorithms: Sequence[str] = ()  # names, Python files, or folders or zips of hand-ins
    nodes: Sequence[str] = ()  # commands
    mice: Sequence[str] = ()  # commands
    robots: Sequence[str] = ()
    lidars: Sequence[str] = ()
    grid: bool = False
    second_run: bool = False
    conditions: Conditions = field(default_factory=Conditions)

    def jobs(self) -> list[Job]:
        """Check the request, and return its jobs. No user's code is run."""
        seeds = _seeds(self.seeds)
        entries = self._entries()
        robots = _names_in(self.robots)
        lidars = _names_in(self.lidars)
        cases = [CASES_NAME] if any(entry.is_users for entry in entries) else []
        mazes = self.mazes or [*cases, _DEFAULT_SUITE]
        combinations = len(mazes) * len(entries) * max(len(robots), 1) * max(len(lidars), 1)
        runs = combinations * (seeds.stop - seeds.start)  # `len` overflows for a huge range
        require_between("the number of runs", runs, 1, _MOST_RUNS)

        is_on_grid = self.grid or all(entry.program == MOUSE.name for entry in entries)
        if is_on_grid:
            self._check_for_grid(entries)
            robots = [GRID]
        else:
            self._check_for_robots(entries, robots, lidars)

        jobs = dict.fromkeys(jobs_of(mazes, entries, robots, lidars, seeds, self.conditions))
        if not jobs:
            raise BadInputError("there are no cases for a mouse; name other mazes")
        return [job._replace(is_second_run=self.second_run) for job in jobs]

    @property
    def _is_over_ros(self) -> bool:
        return bool(self.nodes) or self.conditions.backend != "sim"

    @property
    def _single_mazes(self) -> list[str]:
        """The names that stand for one maze each, and not for the cases or a suite."""
        return [maze for maze in self.mazes if not (stands_for_cases(maze) or suite_named(maze))]

    def _entries(self) -> list[Entry]:
        entries = []
        for name in _names_in(self.algorithms):
            entries += _entries_for(name, is_trusted=self.conditions.is_trusted)
        entries += [Entry(command, NODE.name) for command in self.nodes]
        entries += [Entry(command, MOUSE.name) for command in self.mice]
        return entries

    def _check_for_grid(self, entries: list[Entry]) -> None:
        if self.robots or self.lidars or self.second_run:
            raise BadInputError("--grid has no robot, no lidar and no second run; nor has a mouse")
        if self._is_over_ros or self.conditions.max_time or self.conditions.goal_radius:
            raise BadInputError(
                "--node, --backend, --max-time and --goal-radius are for a robot, not for the grid"
            )
        for entry in entries:
            if not entry.is_users:
                algorithm_named(entry.algorithm)
        for maze in self._single_mazes:
            maze_named(maze)

    def _check_for_robots(self, entries: list[Entry], robots: list[str], lidars: list[str]) -> None:
        self._check_backend()
        limits = {"max_time": self.conditions.max_time, "goal_radius": self.conditions.goal_radius}
        if any(limits.values()):
            RunSettings.from_texts(limits).build()
        for entry in entries:
            if not entry.is_users:
                robot_algorithm_named(entry.algorithm)
        for robot in robots:
            profile_named(robot)
        for lidar in lidars:
            look_up("lidar", lidar, SENSORS)
        for maze in self._single_mazes:
            world = RunSettings(maze).build()
            if self.conditions.backend != "gazebo":
                world.require_readable()

    def _check_backend(self) -> None:
        backend = self.conditions.backend
        if self._is_over_ros and self.second_run:
            raise BadInputError("--second-run needs --backend sim, and no --node")
        if self._is_over_ros:
            over_ros.require_rclpy("--node" if self.nodes else f"--backend {backend}")
        if backend == "gazebo":
            Gazebo.find()


def _names_in(texts: Sequence[str]) -> list[str]:
    """Split each text such as `a,b` into names, unless it is the name of a file."""
    names = []
    for text in texts:
        parts = [text] if os.path.exists(text) else text.split(",")
        names += [part.strip() for part in parts if part.strip()]
    return names


def _entries_for(name: str, *, is_trusted: bool) -> list[Entry]:
    """Return the hand-ins in a folder or a zip, or else the one algorithm that has this name."""
    path = Path(name).expanduser()
    if is_class(path) and name.lower() not in ALGORITHMS:
        return [Entry(hand_in.name, hand_in=hand_in) for hand_in in hand_ins_in(path)]
    if not (is_user_algorithm(name) or name.lower().endswith((".zip", ".py.txt"))):
        return [Entry(name)]
    if not path.is_file():
        raise BadInputError(f"cannot read algorithm {name}: there is no such file")
    if is_trusted and is_user_algorithm(name):
        return [Entry(str(path))]
    return [Entry(str(path), hand_in=hand_in_of(path))]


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
