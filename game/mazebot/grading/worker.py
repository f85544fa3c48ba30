"""The process that does a bench's jobs, and reports each file that they read."""

import importlib.util
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import Any

import mazebot
from mazebot.grading.do_job import score_of
from mazebot.grading.journal import digest_of
from mazebot.system.worker_link import Link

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


def serve(link: Link) -> None:
    """For each job, send a path and a digest for each file that it reads, and then its score."""
    reads = _Reads(link.send)
    folder = os.getcwd()
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
        while True:
            job = link.receive()
            reads.seen = set()
            score = score_of(job)
            reads.seen = None
            os.chdir(folder)  # a user's file may have changed it
            link.send(score)


class _Reads:
    """A watch on the files that this process opens, while `seen` is a set."""

    def __init__(self, report: Callable[[tuple[str, str]], object]) -> None:
        self.seen: set[str] | None = None
        self._report = report
        self._own_folders = os.path.join(tempfile.gettempdir(), "mazebot-")
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self.seen is None or isinstance(arguments[0], int):
            return
        path = os.path.abspath(os.fsdecode(arguments[0]))
        is_written = arguments[2] & os.O_WRONLY
        with suppress(ValueError):  # an import opens the compiled file in place of its source
            path = importlib.util.source_from_cache(path)
        is_input = not is_written and not path.startswith((*_NOT_INPUTS, self._own_folders))
        if is_input and path not in self.seen:
            self.seen.add(path)
            self._report((path, digest_of(path)))
