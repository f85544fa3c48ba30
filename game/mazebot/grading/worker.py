"""The process that does a bench's jobs, and reports each file that they read."""

import importlib.util
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import mazebot
from mazebot.algorithms.user.sandbox import Sandbox
from mazebot.briefing.run_options import FILE_OPTIONS, MOUSE, NODE
from mazebot.grading.confinement import Confinement
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.journal import digest_of
from mazebot.grading.score import Score
from mazebot.system.processes import Launch
from mazebot.system.shell import command_of
from mazebot.system.worker import WorkerError
from mazebot.system.worker_link import Link, silenced

BEGUN = "begun"

_NOT_INPUTS = tuple(
    os.path.join(folder, "")
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        str(Path(mazebot.__file__).parent),
        "/proc",
        "/dev",
        "/sys",
    )
)


class Copies(NamedTuple):
    """Where a hand-in is unpacked while a worker marks it."""

    scratch: Path  # its code may change this copy
    original: Path  # the main file alone, which only the worker reads
    main: str
    command: str  # as in `HandIn`

    @property
    def folder(self) -> Path:
        """The folder in which its code runs."""
        return (self.scratch / self.main).parent


def serve(link: Link, first: Job, copies: Copies | None, confinement: Confinement | None) -> None:
    """For each job, send `BEGUN`, a path and a digest for each file that it reads, and its score.

    All the jobs are like the `first` in their entry, their backend and their patience.
    """
    do_job: Callable[[Job], Score] = score_of
    try:
        if copies:
            do_job = _marker_for(first, copies, confinement)
    except WorkerError:
        return  # the pool sees that no job has begun
    reads = _Reads(link.send)
    if copies:
        link.scratch = [copies.scratch, copies.original]
        tempfile.tempdir = str(copies.original)  # so nothing is left if this process is killed
    folder = os.getcwd()
    with silenced():
        while True:
            job = link.receive()
            link.send(BEGUN)
            reads.seen = set()
            score = do_job(job)
            reads.seen = None
            os.chdir(folder)  # a user's file may have changed it
            link.send(_without_paths(score, copies) if copies else score)


def _marker_for(
    first: Job, copies: Copies, confinement: Confinement | None
) -> Callable[[Job], Score]:
    """Return the function that does a hand-in's jobs."""
    main = str(copies.scratch / copies.main)
    original = str(copies.original / copies.main)
    is_over_ros = first.backend != "sim"
    launch = Launch(copies.folder)
    if confinement:
        launch = confinement.launch(copies.scratch, copies.folder, has_ros=is_over_ros)

    if first.program or is_over_ros:
        commands = {NODE.name: main, MOUSE.name: command_of([sys.executable, main])}
        name = copies.command or commands.get(first.program, original)
        return lambda job: score_of(_from_anywhere(job, name), launch)

    if not confinement:

        def in_this_process(job: Job) -> Score:
            job = _from_anywhere(job, main)
            os.chdir(copies.folder)
            return score_of(job)

        return in_this_process

    import_path = [str(copies.scratch), *confinement.import_path]
    sandbox = Sandbox(main, import_path, launch, first.conditions.patience)

    def in_the_sandbox(job: Job) -> Score:
        with sandbox.in_use():
            return score_of(job._replace(algorithm=original))

    return in_the_sandbox


def _without_paths(score: Score, copies: Copies) -> Score:
    """Name the student's files as they are in the student's own folder."""
    for folder in (copies.scratch, copies.original):
        path = os.path.join(folder, "")
        score = replace(
            score, reason=score.reason.replace(path, ""), log=score.log.replace(path, "")
        )
    return score


def _from_anywhere(job: Job, algorithm: str) -> Job:
    """Return the job for that algorithm, with names of files that hold in any folder."""

    def absolute(name: str) -> str:
        return os.path.abspath(name) if name != GRID and os.path.isfile(name) else name

    options = tuple(
        (name, absolute(text) if name in FILE_OPTIONS else text)
        for name, text in job.conditions.options
    )
    return job._replace(
        algorithm=algorithm,
        maze=absolute(job.maze),
        robot=absolute(job.robot),
        conditions=job.conditions._replace(options=options),
    )


class _Reads:
    """A watch on the files that this process opens, while `seen` is a set."""

    def __init__(self, report: Callable[[tuple[str, str]], object]) -> None:
        self.seen: set[str] | None = None
        self._report = report
        self._not_inputs = (*_NOT_INPUTS, os.path.join(tempfile.gettempdir(), "mazebot-"))
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self.seen is None or isinstance(arguments[0], int):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        is_written = arguments[2] & os.O_WRONLY
        with suppress(ValueError):  # an import opens the compiled file in place of its source
            path = importlib.util.source_from_cache(path)
        is_input = not is_written and not path.startswith(self._not_inputs)
        if is_input and path not in self.seen:
            self.seen.add(path)
            self._report((path, digest_of(path)))
