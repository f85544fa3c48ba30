"""Let `run`, `watch` and `solve` take a task of an assignment in place of a maze."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from mazebot.briefing.run_options import MOUSE, NODE
from mazebot.config.assignment_file import is_assignment
from mazebot.core.errors import tell
from mazebot.system.shell import command_of


def add_task_flag(parser: argparse.ArgumentParser) -> None:
    """The flag is for `--help`. With an assignment, it is gone before the command is parsed."""

    def refuse(_name: str) -> NoReturn:
        raise argparse.ArgumentTypeError("it needs an assignment's file in place of the maze")

    meaning = "with an assignment in place of the maze: its task of this name or number"
    parser.add_argument("--task", metavar="NAME", type=refuse, help=meaning)


def with_task_spelt_out(words: Sequence[str]) -> Sequence[str]:
    """Return the command that makes the task's run, if one is asked for. The user's flags stay."""
    path = next(filter(is_assignment, words), None)
    if path is None:
        return words
    from mazebot.grading.assignment import read_assignment
    from mazebot.grading.jobs import GRID, Entry
    from mazebot.grading.request import BenchRequest

    given, others = _parser().parse_known_args([word for word in words[1:] if word != path])
    assignment = read_assignment(path)
    task = assignment.task_named(given.task)
    entry = Entry(given.algorithm)
    if given.node or given.mouse:
        entry = Entry(given.node or given.mouse, NODE.name if given.node else MOUSE.name)
    flags = {"backend": given.backend, "seeds": given.seed and f"{given.seed}-{given.seed}"}
    request = BenchRequest([], flags).for_task(task)
    job = request.jobs_of([entry])[0]

    command = "run"
    if job.robot == GRID:
        command = "solve" if words[0] == "solve" or given.headless or "--json" in words else "watch"
    elif words[0] == "solve" or given.headless:
        others.append("--headless")
    spelt_out = [command, *job.arguments, *others]
    tell(f"{Path(path).name}, {task.name}: {command_of(['mazebot', *spelt_out])}")
    return spelt_out


def _parser() -> argparse.ArgumentParser:
    """Return a parser of the flags that decide which run is meant."""
    parser = argparse.ArgumentParser("mazebot", add_help=False, allow_abbrev=False)
    for name in ("task", "seed", "algorithm", "node", "mouse", "backend"):
        parser.add_argument(f"--{name}", default="")
    parser.add_argument("--headless", action="store_true")
    return parser
