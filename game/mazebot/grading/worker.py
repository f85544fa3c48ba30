"""The process that does a bench's jobs, and reports each file that they read."""

import importlib.util
import os
import site
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from pathlib import Path
from typing import Any

import mazebot
from mazebot.grading.do_job import score_of
from mazebot.grading.journal import digest_of
from mazebot.system.worker_link import Link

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


def serve(link: Link, scratch: Path | None, private: Collection[str]) -> None:
    """For each job, send `BEGUN`, a path and a digest for each file that it reads, and its score.

    A hand-in imports from its `scratch` folder, and from none of the `private` ones.
    """
    own_folders = [os.path.join(tempfile.gettempdir(), "mazebot-")]
    if scratch:
        own_folders.append(os.path.realpath(scratch))
        shared = [entry for entry in sys.path if os.path.realpath(entry) not in private]
        sys.path[:] = [str(scratch), *shared]
    reads = _Reads(link.send, own_folders)
    folder = os.getcwd()
    with _silenced():
        while True:
            job = link.receive()
            link.send(BEGUN)
            reads.seen = set()
            score = score_of(job)
            reads.seen = None
            os.chdir(folder)  # a user's file may have changed it
            link.send(score)


@contextmanager
def _silenced() -> Iterator[None]:
    """Drop what this process and its children print. A traceback of our own comes after that."""
    terminal = os.dup(2)
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
        try:
            with redirect_stderr(nowhere):
                yield
        finally:
            os.dup2(terminal, 2)


class _Reads:
    """A watch on the files that this process opens, while `seen` is a set."""

    def __init__(self, report: Callable[[tuple[str, str]], object], own_folders: list[str]) -> None:
        self.seen: set[str] | None = None
        self._report = report
        self._not_inputs = (*_NOT_INPUTS, *own_folders)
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
