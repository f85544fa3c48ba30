"""Run work in a second Python process, and stop a user's code that hangs there.

When the user's code has been silent for `patience` seconds, it is interrupted, and its run ends
with the verdict `hung` as it would with any other fault. If it cannot be interrupted, the process
is killed, and `WorkerError` carries that verdict.

The process is not started by `multiprocessing`, which would run the caller's script a second time.
"""

import atexit
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

import psutil

from mazebot.core.errors import tell
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.system.heartbeat import DEFAULT_PATIENCE, PULSE_EVERY, Pulse
from mazebot.system.processes import ProcessTree
from mazebot.system.worker_link import Kind, Link, main, read_packets, skip_to_packets, write_packet

T = TypeVar("T")

_TO_OBEY = 1.0  # s that hung code gets to end after it has been interrupted
ENDED = Verdict(Outcome.FAULT, Cause.PROGRAM_ENDED, "it ended its process")

# Ctrl-C reaches both processes, and only the first should act on it.
_START = """\
import sys
sys.path[:] = sys.argv[1:]
del sys.argv[1:]
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
from {module} import {name}
{name}()
"""

_arrival = threading.Condition()  # of a message from any worker


class WorkerError(Exception):
    """The error for a worker that has ended, or was killed because a user's code hung."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.reason)
        self.verdict = verdict


class Worker:
    """A process that runs `serve(link, *arguments)`. It ends, at the latest, with this process.

    `serve` must be a function of an importable module. The arguments and messages are pickled.
    """

    def __init__(
        self,
        serve: Callable[..., object],
        *arguments: object,
        patience: float = DEFAULT_PATIENCE,
        prefix: Sequence[str] = (),
    ) -> None:
        """`prefix` is the command of a program that becomes the one that follows it."""
        self.pulse: Pulse | None = None  # the latest, while a user's code is running
        self.silent_for = 0.0  # s since that code's last step
        self._patience = patience
        self._tree = ProcessTree()
        self._received: deque[tuple[Kind, bytes] | Verdict] = deque()
        self._to_send: queue.SimpleQueue[tuple[Kind, bytes] | None] = queue.SimpleQueue()
        self._is_closed = threading.Event()
        self.send((self._tree, serve, arguments))
        self._process = subprocess.Popen(
            [*prefix, *command_that_runs(main)],
            env={**os.environ, **self._tree.mark},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        atexit.register(self.close)
        for job in (self._read, self._write, self._supervise):
            threading.Thread(target=job, daemon=True).start()

    @property
    def has_news(self) -> bool:
        """Whether `receive` would return a message, or raise an error, at once."""
        return bool(self._received)

    def send(self, message: object) -> None:
        """Send a message, without waiting for the worker."""
        self._to_send.put((Kind.MESSAGE, pickle.dumps(message)))

    def receive(self, wait: float | None = None) -> Any:
        """Return the next message, or None if none comes in `wait` seconds.

        Raise `WorkerError` if no more can come, and the `BadInputError` that ended `serve`.
        """
        wait_for_any([self], math.inf if wait is None else wait)
        if not self._received:
            return None
        news = self._received[0]
        if isinstance(news, Verdict):
            raise WorkerError(news)
        self._received.popleft()
        kind, content = news
        if kind is Kind.BAD_INPUT:
            raise pickle.loads(content)
        return pickle.loads(content)

    def let_finish(self) -> None:
        """Once `serve` is done, wait for Python's own exit, which writes out any open files."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(self._patience)

    def close(self) -> None:
        """End the process, and every process that it has started."""
        if self._is_closed.is_set():
            return
        self._is_closed.set()
        self._process.kill()
        self._process.wait()
        self._tree.end()
        self._to_send.put(None)
        atexit.unregister(self.close)

    def _deliver(self, news: tuple[Kind, bytes] | Verdict) -> None:
        with _arrival:
            self._received.append(news)
            _arrival.notify_all()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            skip_to_packets(stream)
            for kind, content in read_packets(stream):
                if kind is Kind.PULSE:
                    self.pulse = pickle.loads(content)
                else:
                    self._deliver((kind, content))
        self._deliver(ENDED)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as stream:  # `_read` reports the end
            while packet := self._to_send.get():
                write_packet(stream, *packet)

    def _supervise(self) -> None:
        clock = FairClock(self._process.pid)
        beats = None
        while not self._is_closed.wait(PULSE_EVERY):
            pulse = self.pulse
            seconds = clock.lap()
            if pulse is None or pulse.beats != beats:
                beats = pulse.beats if pulse else None
                self.silent_for = 0.0
                continue
            self.silent_for += seconds
            if self.silent_for > self._patience + _TO_OBEY:
                self._deliver(pulse.verdict(self._patience))
                self._process.kill()
                return
            if self.silent_for > self._patience:
                self._to_send.put((Kind.INTERRUPT, pickle.dumps((beats, self._patience))))


def command_that_runs(function: Callable[[], None]) -> list[str]:
    """Return the command of a Python process that has our import path, and calls a function."""
    code = _START.format(module=function.__module__, name=function.__name__)
    return [sys.executable, "-u", "-c", code, *map(os.path.abspath, sys.path)]


class FairClock:
    """A stopwatch for a process, which leaves out the time that it waits for a busy processor."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._used = 0.0  # s of processor time

    def lap(self) -> float:
        """Return the seconds that count. Call it once in each `PULSE_EVERY` seconds.

        A lap never counts for more than that, so a computer's sleep does not count either.
        """
        try:
            process = psutil.Process(self._pid)
            times = process.cpu_times()
            status = process.status()
        except psutil.Error:  # it has just ended
            return PULSE_EVERY
        used_before = self._used
        self._used = times.user + times.system
        used = self._used - used_before
        # Only Linux tells a process that wants the processor from one that sleeps.
        wants_processor = status == psutil.STATUS_RUNNING and (psutil.LINUX or used > 0)
        return min(used, PULSE_EVERY) if wants_processor else PULSE_EVERY


def wait_for_any(workers: Collection[Worker], seconds: float = math.inf) -> None:
    """Wait until one of the workers has news, but for `seconds` at most."""
    deadline = time.monotonic() + seconds
    with _arrival:
        while not any(worker.has_news for worker in workers):
            left = deadline - time.monotonic()
            if left <= 0:
                return
            _arrival.wait(min(left, PULSE_EVERY))  # on Windows, Ctrl-C cannot end a wait


def supervised(
    function: Callable[..., T], *arguments: object, patience: float = DEFAULT_PATIENCE
) -> T:
    """Return `function(*arguments)`, worked out in a worker. It may raise `WorkerError`."""
    with closing(Worker(_send_result, function, arguments, patience=patience)) as worker:
        try:
            result: T = worker.receive()
            worker.let_finish()
            return result
        except KeyboardInterrupt:
            if pulse := worker.pulse:
                tell(f"stopped in {pulse.where}")
            raise


def _send_result(link: Link, function: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    link.send(function(*arguments))
