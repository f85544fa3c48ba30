"""Start other processes, and end them together with everything that they started."""

import os
import re
import subprocess
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from mazebot.core.errors import BadInputError

_GRACE = 3.0  # s that a process gets to end, after each signal
_POLL = 0.02  # s
_CANNOT_RUN = (126, 127, 9009)  # the exit statuses of a shell that found no such program
_FIRST_LINES = 40
_LAST_LINES = 80
_KEPT_OF_A_LINE = 300  # characters
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
LONGEST_LINE = 4096  # characters; the rest of a program's line is read as another line


class ProcessTree:
    """A set of processes that share a mark in their environment, which their children inherit.

    Unlike a process group or a tree, it also holds orphans and daemons, on any system.
    """

    def __init__(self) -> None:
        self.mark = {f"MAZEBOT_{uuid.uuid4().hex.upper()}": "1"}

    def end(self) -> None:
        for signal_to in (psutil.Process.terminate, psutil.Process.kill):
            deadline = time.monotonic() + _GRACE
            told = set[psutil.Process]()
            while (members := self._members()) and time.monotonic() < deadline:
                for process in members - told:
                    with suppress(psutil.NoSuchProcess):
                        signal_to(process)
                told |= members
                time.sleep(_POLL)
            if not members:
                return

    def _members(self) -> set[psutil.Process]:
        everyone = (one for one in psutil.process_iter(["environ"]) if one.pid != os.getpid())
        return {one for one in everyone if self.mark.keys() <= (one.info["environ"] or {}).keys()}


class LogExcerpt:
    """The first and the last lines of a log, which may be of any length."""

    def __init__(self) -> None:
        self._first = list[str]()
        self._last = deque[str](maxlen=_LAST_LINES)
        self._lines = 0

    def add(self, line: str) -> None:
        self._lines += 1
        plain = _COLOUR.sub("", line).rstrip()[:_KEPT_OF_A_LINE]
        (self._first if self._lines <= _FIRST_LINES else self._last).append(plain)

    def __str__(self) -> str:
        left_out = self._lines - _FIRST_LINES - _LAST_LINES
        gap = [f"[{left_out} more lines]"] if left_out > 0 else []
        return "\n".join([*self._first, *gap, *self._last])


class Launch(NamedTuple):
    """Where a user's program is started, and what confines it."""

    folder: Path | None = None
    environment: Mapping[str, str] = {}  # in addition to the usual variables
    launcher: Sequence[str] = ()  # the command of `confine.py`, up to its `--`

    def of(self, command: Sequence[str], readable: Iterable[str] = ()) -> list[str]:
        """Return the command that starts this one, and lets it also read those files."""
        return [*self.launcher, *readable, "--", *command] if self.launcher else list(command)


class ChildProgram:
    """A user's shell command while it runs. `log` is given each line that it writes to stderr."""

    def __init__(
        self,
        command: str,
        log: Callable[[str], object],
        environment: Mapping[str, str] = os.environ,
        *,
        is_piped: bool = False,
        launch: Launch | None = None,
    ) -> None:
        """With `is_piped`, the caller uses its stdin and stdout. Otherwise stdout is logged too."""
        self._command = command
        self._tree = ProcessTree()
        self._last_line = ""
        launch = launch or Launch()
        self.process = subprocess.Popen(
            launch.of(["/bin/sh", "-c", command]) if launch.launcher else command,
            shell=not launch.launcher,
            cwd=launch.folder,
            env={**environment, **launch.environment, **self._tree.mark, "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE if is_piped else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if is_piped else subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        stream: Any = self.process.stderr or self.process.stdout
        self._logger = threading.Thread(target=self._pass_on, args=(stream, log), daemon=True)
        self._logger.start()

    def how_it_ended(self) -> str:
        """Say how the program ended, with its last line. Call it once it has, or is about to."""
        self._logger.join(timeout=1)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=1)
        status = self.process.poll()
        last = self._last_line[:200]
        if status in _CANNOT_RUN:
            raise BadInputError(f"cannot run {self._command}: {last}")
        if status is None:
            return "it closed its output"
        if status and last:
            return f"it ended with status {status}: {last}"
        return f"it ended with status {status}"

    def end(self) -> None:
        self.process.terminate()
        self._tree.end()
        self.process.kill()
        self.process.wait()
        self._logger.join(timeout=1)

    def _pass_on(self, stream: IO[str], log: Callable[[str], object]) -> None:
        with stream:
            while line := stream.readline(LONGEST_LINE):
                self._last_line = line.strip() or self._last_line
                log(line)
