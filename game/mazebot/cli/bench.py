"""The command `mazebot bench`: its flags, and what it prints. `grading/` does the work."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from mazebot.briefing.run_options import GO_ON, GOAL_RADIUS, MAX_TIME, MOUSE, NODE, PATIENCE, SPEED
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.cli.flags import add_backend, add_flags
from mazebot.core.errors import require_between, tell
from mazebot.system.termination import on_termination

if TYPE_CHECKING:
    from mazebot.grading.request import BenchRequest

_DEFAULT_ALGORITHMS = ["pledge", "tremaux", "explorer"]
_MAZES = (
    "files, examples, cases, suite, field or classroom (default: suite, and cases for your code); "
    "or an assignment"
)
_OPTIONS = ("seeds", "grid", "backend", "patience", "max_time", "goal_radius", "speed", "go_on")
_MOST_PROCESSES = 256
_SPEED = SPEED._replace(default=None).with_note("over ROS; default: 1 for a node")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument

    def add_list(name: str, form: str, meaning: str) -> None:
        meaning += "; repeat the flag for more"
        add(f"--{name}", metavar=form, action="append", default=[], help=meaning)

    add("mazes", metavar="MAZE", nargs="*", help=_MAZES)
    add_list(
        "algorithm",
        "NAME",
        f"a name, a Python file, or a folder or zip (default: {', '.join(_DEFAULT_ALGORITHMS)})",
    )
    add_list("hand-in", "DIR", "one student's folder or zip")
    add_list(NODE.name, "COMMAND", "the command of a ROS node")
    add_list(MOUSE.name, "COMMAND", "the command of a program for mms")
    add_list("robot", "NAME", "a robot (default: each in turn for a suite, else burger)")
    add_list("lidar", "NAME", "a lidar (default: the robot's own)")
    add("--seeds", metavar="N|A-B", help="N seeds from 0, or a range (default: 10)")
    add("--grid", action="store_true", help="walk the cells, without a robot")
    add("--second-run", action="store_true", help="score a second run, on the first one's map")
    add("-o", "--output", metavar="DIR", default="bench", help="report folder (default: bench)")
    add("--jobs", metavar="N", type=int, help="number of processes (default: one for each core)")
    add_backend(parser)
    add_flags(parser, PATIENCE, MAX_TIME, GOAL_RADIUS, _SPEED, GO_ON)
    add("--trust", action="store_true", help="run hand-ins with your own rights, unconfined")
    add("--json", action="store_true", help="print one JSON object for each run")


def execute(arguments: argparse.Namespace) -> int:
    if arguments.jobs is not None:
        require_between("jobs", arguments.jobs, 1, _MOST_PROCESSES)
    jobs = _request(arguments).jobs()

    # Imported late, so that `--help` and an error in the arguments come sooner.
    from mazebot.grading.bench import run_bench
    from mazebot.grading.reports import summary, tables
    from mazebot.grading.reports.folder import REPORT

    folder = Path(arguments.output).expanduser()
    with on_termination(_interrupt):
        scores = run_bench(jobs, folder, arguments.jobs)
    if arguments.json:
        for job, score in scores.items():
            print(json.dumps(tables.row_of(job, score)))
    else:
        print(summary.as_text(scores))
    tell(f"the report is {folder / REPORT}")
    return SOLVED if all(score.is_success for score in scores.values()) else NOT_SOLVED


def _interrupt() -> None:
    raise KeyboardInterrupt


def _request(arguments: argparse.Namespace) -> "BenchRequest":
    from mazebot.grading.request import BenchRequest

    names_an_entry = arguments.algorithm or arguments.hand_in or arguments.node or arguments.mouse
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    return BenchRequest(
        mazes=arguments.mazes,
        options={name: str(value) for name, value in options.items() if value},
        algorithms=arguments.algorithm if names_an_entry else _DEFAULT_ALGORITHMS,
        nodes=arguments.node,
        mice=arguments.mouse,
        hand_ins=arguments.hand_in,
        robots=arguments.robot,
        lidars=arguments.lidar,
        second_run=arguments.second_run,
        is_trusted=arguments.trust,
    )
