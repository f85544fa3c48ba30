"""The process that does a bench's jobs, and reports each file that they read."""

import importlib.util
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, suppress
from pathlib import Path
from typing import Any

import mazebot
from mazebot.grading.jobs import Job
from mazebot.grading.journal import digest_of
from mazebot.grading.scoring import Score, score_of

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


def serve(pipe: Any, heartbeats: Any) -> None:
    """For each job, send a path and a digest for each file that it reads, and then its score."""

    def heartbeat() -> None:
        heartbeats.value += 1

    reads = _Reads(pipe.send)
    while True:
        job = pipe.recv()
        heartbeat()
        pipe.send(_in_clean_state(job, heartbeat, reads))


def _in_clean_state(job: Job, heartbeat: Callable[[], None], reads: "_Reads") -> Score:
    """Do the job, and undo what a user's file commonly leaves for its own next run."""
    modules = set(sys.modules)
    with ExitStack() as undo:
        undo.callback(os.chdir, os.getcwd())
        undo.enter_context(redirect_stderr(undo.enter_context(open(os.devnull, "w"))))
        reads.seen = set()
        score = score_of(job, heartbeat)
    paths = reads.seen
    reads.seen = None
    for name in set(sys.modules) - modules:
        file = getattr(sys.modules[name], "__file__", None) or ""
        if file in paths and Path(file).is_relative_to(Path(job.algorithm).absolute().parent):
            del sys.modules[name]
    return score


class _Reads:
    """A watch on the files that this process opens, while `seen` is a set."""

    def __init__(self, report: Callable[[tuple[str, str]], object]) -> None:
        self.seen: set[str] | None = None
        self._report = report
        self._own_folders = os.path.join(tempfile.gettempdir(), "mazebot-")
        sys.dont_write_bytecode = True  # in a folder that was handed in
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self.seen is None or isinstance(arguments[0], int):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        is_written = arguments[2] & os.O_WRONLY
        with suppress(ValueError):  # an import opens the compiled file in place of its source
            path = importlib.util.source_from_cache(path)
        if not (
            is_written or path in self.seen or path.startswith((*_NOT_INPUTS, self._own_folders))
        ):
            self.seen.add(path)
            self._report((path, digest_of(path)))
