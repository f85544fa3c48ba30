"""Run many mazes, algorithms, robots, lidars and seeds, and report on them."""

import argparse
import json
import os
import re
from contextlib import closing
from pathlib import Path

from mazebot.algorithms.registry import ALGORITHMS, algorithm_named, robot_algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import GO_ON, MOUSE, NODE, PATIENCE, SPEED
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.cli.flags import add_backend, add_flags
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError, look_up, require_between, tell
from mazebot.core.seeded_random import MAX_SEED
from mazebot.gazebo.install import Gazebo
from mazebot.grading.cases import CASES_NAME
from mazebot.grading.jobs import GRID, Conditions, Entry, Job, jobs_of
from mazebot.play.mazes import maze_named
from mazebot.robot.profiles import profile_named
from mazebot.runs import over_ros
from mazebot.sim.run_settings import SENSORS, RunSettings
from mazebot.sim.suite import SUITE

_ALGORITHMS = ["pledge", "tremaux", "explorer"]
_MOST_RUNS = 1_000_000
_MAX_TIME = options_of(RunSettings)["max_time"]
_SPEED = SPEED._replace(default=None).with_note("over ROS; default: 1 for a node")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "mazes",
        metavar="MAZE",
        nargs="*",
        help=f"files, examples or {CASES_NAME} (default: {SUITE})",
    )
    for name, meaning in (
        (
            "algorithm",
            f"a name, a Python file, or a folder of them (default: {', '.join(_ALGORITHMS)})",
        ),
        (NODE.name, "the command of a ROS node"),
        (MOUSE.name, "the command of a program for mms"),
        ("robot", "a robot (default: each in turn for the suite, else burger)"),
        ("lidar", "a lidar (default: the robot's own)"),
    ):
        add(
            f"--{name}",
            metavar="COMMAND" if name in (NODE.name, MOUSE.name) else "NAME",
            action="append",
            default=[],
            help=f"{meaning}; repeat the flag for more",
        )
    add("--seeds", metavar="N|A-B", default="10", help="N seeds from 0, or a range (default: 10)")
    add("--grid", action="store_true", help="walk the cells, without a robot")
    add("--second-run", action="store_true", help="score a second run, on the first one's map")
    add("-o", "--output", metavar="DIR", default="bench", help="report folder (default: bench)")
    add("--jobs", metavar="N", type=int, help="number of processes (default: one for each core)")
    add_backend(parser)
    add_flags(parser, PATIENCE, _MAX_TIME, _SPEED, GO_ON)
    add("--json", action="store_true", help="print one JSON object for each run")


def execute(arguments: argparse.Namespace) -> int:
    # Imported here, so that the other commands start sooner.
    from tqdm import tqdm

    from mazebot.grading.journal import Journal, digest_of
    from mazebot.grading.pool import results_of
    from mazebot.grading.reports import tables
    from mazebot.grading.reports.gradebook import with_first_mistakes

    jobs = _jobs(arguments)
    folder = Path(arguments.output).expanduser()
    journal = Journal(folder, tables.FILES)
    tables.require_own_marks(folder)
    scores = {job: score for job in jobs if (score := journal.get(job))}
    if scores:
        tell(f"{len(scores)} of {len(jobs)} runs are in {folder} already")
    named = {os.path.abspath(name) for job in jobs for name in job[:3]}
    at_first = {path: digest_of(path) for path in named}
    running = results_of([job for job in jobs if job not in scores], arguments.jobs or _cores(jobs))
    try:
        with (
            closing(running),
            tqdm(
                running, total=len(jobs), initial=len(scores), unit="run", disable=None, smoothing=0
            ) as bar,
        ):
            for job, score, read in bar:
                for path, digest in read:
                    if at_first.get(path, digest) != digest:
                        raise BadInputError(f"{path} has changed while the bench ran")
                journal.add(job, read, score)
                scores[job] = score
    finally:
        scores = with_first_mistakes({job: scores[job] for job in jobs if job in scores})
        if scores:
            tables.write_reports(folder, scores)
        if len(scores) < len(jobs):
            tell(f"stopped after {len(scores)} of {len(jobs)} runs; the same command resumes")
    lines = [json.dumps(tables.row_of(*pair)) for pair in scores.items()]
    print("\n".join(lines) if arguments.json else tables.as_text(scores))
    if not arguments.mazes and any(is_user_algorithm(job.algorithm) for job in jobs):
        tell(f"these mazes let many mistakes pass; try mazebot bench {CASES_NAME} {SUITE} ...")
    tell(f"the report is {folder / tables.HTML}")
    return SOLVED if all(score.is_success for score in scores.values()) else NOT_SOLVED


def _cores(jobs: list[Job]) -> int:
    """The default number of processes. A Gazebo needs two cores, or its driver falls behind."""
    return max(1, (os.cpu_count() or 1) // (2 if jobs[0].backend == "gazebo" else 1))


def _jobs(arguments: argparse.Namespace) -> list[Job]:
    """Return the jobs, and refuse arguments that would fail every run. No user's file is run."""
    mazes = arguments.mazes or [SUITE]
    seeds = _seeds(arguments.seeds)
    texts = vars(arguments)
    entries = [Entry(one, kind) for kind in (NODE.name, MOUSE.name) for one in texts[kind]]
    names = arguments.algorithm or ([] if entries else _ALGORITHMS)
    entries = [Entry(one) for name in names for one in _algorithms(name)] + entries
    robots = _listed(arguments.robot)
    lidars = _listed(arguments.lidar)
    is_grid = arguments.grid or all(entry.program == MOUSE.name for entry in entries)
    runs = len(mazes) * len(entries) * max(len(robots), 1) * max(len(lidars), 1)
    require_between("the number of runs", runs * (seeds.stop - seeds.start), 1, _MOST_RUNS)
    require_between("jobs", 1 if arguments.jobs is None else arguments.jobs, 1, 256)
    _check_conditions(arguments, is_grid=is_grid)
    for name in (entry.algorithm for entry in entries if not entry.is_users):
        (algorithm_named if is_grid else robot_algorithm_named)(name)
    for robot in robots:
        profile_named(robot)
    for lidar in lidars:
        look_up("lidar", lidar, SENSORS)
    for maze in mazes:
        if os.path.exists(maze) or not (maze == CASES_NAME or RunSettings(maze).is_suite):
            _check_maze(maze, arguments.backend, is_grid=is_grid)
    conditions = Conditions(
        arguments.backend,
        arguments.max_time or "",
        _SPEED.read(texts),
        arguments.go_on,
        PATIENCE.read(texts),
    )
    jobs = dict.fromkeys(
        jobs_of(mazes, entries, [GRID] * is_grid or robots, lidars, seeds, conditions)
    )
    if not jobs:
        raise BadInputError("there are no cases for a mouse; leave that word out")
    return [job._replace(is_second_run=arguments.second_run) for job in jobs]


def _check_conditions(arguments: argparse.Namespace, *, is_grid: bool) -> None:
    is_over_ros = arguments.node or arguments.backend != "sim"
    if is_grid and (arguments.robot or arguments.lidar or arguments.second_run):
        raise BadInputError("--grid has no robot, no lidar and no second run; nor has a mouse")
    if is_grid and (is_over_ros or arguments.max_time):
        raise BadInputError("--node, --backend and --max-time are for a robot, not for the grid")
    if is_over_ros and arguments.second_run:
        raise BadInputError("--second-run needs --backend sim, and no --node")
    if arguments.max_time:
        RunSettings(max_time=_MAX_TIME.read(vars(arguments))).build()
    if is_over_ros:
        over_ros.require_rclpy("--node" if arguments.node else f"--backend {arguments.backend}")
    if arguments.backend == "gazebo":
        Gazebo.find()


def _check_maze(maze: str, backend: str, *, is_grid: bool) -> None:
    if is_grid:
        maze_named(maze)
    elif (world := RunSettings(maze).build()) and backend != "gazebo":
        world.require_readable()


def _listed(given: list[str]) -> list[str]:
    """Split each text such as `a,b` into names, unless it is the name of a file."""
    parts = ([text] if os.path.exists(text) else text.split(",") for text in given)
    return [name.strip() for names in parts for name in names if name.strip()]


def _algorithms(text: str) -> list[str]:
    found = []
    for name in _listed([text]):
        path = Path(name).expanduser()
        if path.is_dir() and name.lower() not in ALGORITHMS:
            files = sorted(
                str(file)
                for file in path.iterdir()
                if is_user_algorithm(file.name) and file.name[0] != "."
            )
            if not files:
                raise BadInputError(f"the folder {name} holds no Python file")
            found += files
        elif is_user_algorithm(name) and not path.is_file():
            raise BadInputError(f"cannot read algorithm {name}: there is no such file")
        else:
            found.append(str(path) if is_user_algorithm(name) else name)
    return found


def _seeds(text: str) -> range:
    given = re.fullmatch(r"\s*(?:(\d{1,19})\s*(?:-|\.\.)\s*)?(\d{1,19})\s*", text)
    seeds = given and (
        range(int(given[1]), int(given[2]) + 1) if given[1] else range(int(given[2]))
    )
    if not seeds or seeds.stop > MAX_SEED:
        raise BadInputError(
            f"seeds must be a count such as 10, or a range such as 5-9, not {text!r}"
        )
    return seeds
