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
from mazebot.grading.confinement import Confinement
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.journal import digest_of
from mazebot.grading.score import Score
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

    @property
    def folder(self) -> Path:
        """The folder in which its code runs."""
        return (self.scratch / self.main).parent


def serve(
    link: Link, patience: float, copies: Copies | None, confinement: Confinement | None
) -> None:
    """For each job, send `BEGUN`, a path and a digest for each file that it reads, and its score.

    With a `confinement`, the hand-in runs in a sandbox. Otherwise it runs in this process.
    """
    sandbox = None
    if copies and confinement:
        import_path = [str(copies.scratch), *confinement.import_path]
        launch = confinement.launch(copies.scratch, copies.folder)
        try:
            sandbox = Sandbox(str(copies.scratch / copies.main), import_path, launch, patience)
        except WorkerError:
            return  # the pool sees that no job has begun
    reads = _Reads(link.send)
    folder = os.getcwd()
    with silenced():
        while True:
            job = link.receive()
            link.send(BEGUN)
            reads.seen = set()
            if copies and sandbox:
                with sandbox.in_use():
                    score = _score_of_copy(job, copies.original, copies.main)
            elif copies:
                job = job._replace(maze=_from_anywhere(job.maze), robot=_from_anywhere(job.robot))
                os.chdir(copies.folder)
                score = _score_of_copy(job, copies.scratch, copies.main)
            else:
                score = score_of(job)
            reads.seen = None
            os.chdir(folder)  # a user's file may have changed it
            link.send(score)


def _score_of_copy(job: Job, folder: Path, main: str) -> Score:
    score = score_of(job._replace(algorithm=str(folder / main)))
    return replace(score, reason=score.reason.replace(os.path.join(folder, ""), ""))


def _from_anywhere(name: str) -> str:
    return os.path.abspath(name) if name != GRID and os.path.exists(name) else name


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
