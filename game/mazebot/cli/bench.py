"""Run many mazes, algorithms, robots, lidars and seeds, and report on them."""

import argparse
import json
import os
import re
from contextlib import closing
from pathlib import Path

from mazebot.chance import MAX_SEED
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.errors import BadInputError, look_up, require_between, tell
from mazebot.play.recipe import maze_named
from mazebot.robot.profiles import profile_named
from mazebot.sim.settings import SENSORS, Settings
from mazebot.sim.suite import SUITE
from mazebot.solvers.catalogue import ALGORITHMS, algorithm_named, robot_algorithm_named
from mazebot.solvers.user_file import is_user_algorithm

_ALGORITHMS = ["pledge", "tremaux", "explorer"]
_MOST_RUNS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("mazes", metavar="MAZE", nargs="*", help=f"files or examples (default: {SUITE})")
    for name, meaning in (
        (
            "algorithm",
            f"a name, a Python file, or a folder of them (default: {', '.join(_ALGORITHMS)})",
        ),
        ("robot", "a robot (default: each in turn for the suite, else burger)"),
        ("lidar", "a lidar (default: the robot's own)"),
    ):
        add(
            f"--{name}",
            metavar="NAME",
            action="append",
            default=[],
            help=f"{meaning}; repeat the flag for more",
        )
    add("--seeds", metavar="N|A-B", default="10", help="N seeds from 0, or a range (default: 10)")
    add("--grid", action="store_true", help="walk the cells, without a robot")
    add("--second-run", action="store_true", help="score a second run, on the first one's map")
    add("-o", "--output", metavar="DIR", default="bench", help="report folder (default: bench)")
    add("--jobs", metavar="N", type=int, help="number of processes (default: one for each core)")
    add("--patience", metavar="S", type=float, default=20, help="a longer step counts as hung")
    add("--json", action="store_true", help="print one JSON object for each run")


def execute(arguments: argparse.Namespace) -> int:
    # Imported here, so that the other commands start sooner.
    from tqdm import tqdm

    from mazebot.bench import reports
    from mazebot.bench.jobs import GRID, jobs_of
    from mazebot.bench.journal import Journal
    from mazebot.bench.pool import scores_of

    mazes, algorithms, robots, lidars, seeds = _checked(arguments)
    jobs = list(
        dict.fromkeys(jobs_of(mazes, algorithms, [GRID] * arguments.grid or robots, lidars, seeds))
    )
    jobs = [job._replace(is_second_run=arguments.second_run) for job in jobs]
    folder = Path(arguments.output).expanduser()
    journal = Journal(folder, reports.FILES)
    scores = {job: score for job in jobs if (score := journal.get(job))}
    keys = {job: job.key for job in jobs if job not in scores}
    if scores:
        tell(f"{len(scores)} of {len(jobs)} runs are in {folder} already")
    running = scores_of(list(keys), arguments.jobs or os.cpu_count() or 1, arguments.patience)
    try:
        with (
            closing(running),
            tqdm(
                running, total=len(jobs), initial=len(scores), unit="run", disable=None, smoothing=0
            ) as bar,
        ):
            for job, score in bar:
                journal.add(job, keys[job], score)
                scores[job] = score
    finally:
        scores = {job: scores[job] for job in jobs if job in scores}
        if scores:
            reports.write_reports(folder, scores)
        if len(scores) < len(jobs):
            tell(f"stopped after {len(scores)} of {len(jobs)} runs; the same command resumes")
    lines = [json.dumps(reports.row_of(*pair)) for pair in scores.items()]
    print("\n".join(lines) if arguments.json else reports.as_text(scores))
    tell(f"the report is {folder / reports.HTML}")
    return SOLVED if all(score.is_success for score in scores.values()) else NOT_SOLVED


def _checked(
    arguments: argparse.Namespace,
) -> tuple[list[str], list[str], list[str], list[str], range]:
    """Return the arguments, and refuse any that would fail every run. No user's file is run."""
    mazes, seeds = arguments.mazes or [SUITE], _seeds(arguments.seeds)
    algorithms = [one for name in arguments.algorithm or _ALGORITHMS for one in _algorithms(name)]
    robots, lidars = _listed(arguments.robot), _listed(arguments.lidar)
    if arguments.grid and (robots or lidars or arguments.second_run):
        raise BadInputError("--grid has no robot, no lidar and no second run")
    require_between("jobs", 1 if arguments.jobs is None else arguments.jobs, 1, 256)
    require_between("patience", arguments.patience, 0.5, 3600, "s")
    runs = len(mazes) * len(algorithms) * max(len(robots), 1) * max(len(lidars), 1)
    require_between("the number of runs", runs * (seeds.stop - seeds.start), 1, _MOST_RUNS)
    for name in algorithms:
        if not is_user_algorithm(name):
            (algorithm_named if arguments.grid else robot_algorithm_named)(name)
    for robot in robots:
        profile_named(robot)
    for lidar in lidars:
        look_up("lidar", lidar, SENSORS)
    for maze in mazes:
        if not Settings(maze).is_suite:
            maze_named(maze) if arguments.grid else Settings(maze).build().require_readable()
    return mazes, algorithms, robots, lidars, seeds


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
