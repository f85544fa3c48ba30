"""Run jobs in worker processes. A worker is ended if its algorithm hangs.

No worker runs the code of two users, so nothing that one leaves in a process can reach another.
"""

import multiprocessing
import time
from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import NamedTuple

from mazebot.core.outcome import Outcome
from mazebot.grading.jobs import Entry, Job
from mazebot.grading.scoring import Score
from mazebot.grading.worker import serve
from mazebot.system.processes import Worker

_POLL_EVERY = 0.2  # s
_START_TIMEOUT = 60.0  # s that a process may take to load its libraries


class Done(NamedTuple):
    """A finished job, with the path and the digest of each file that it read."""

    job: Job
    score: Score
    read: list[tuple[str, str]]


class _Runner:
    """The bench's end of one worker, and the jobs that it may be given."""

    def __init__(self, jobs: deque[Job]) -> None:
        self.jobs = jobs
        self.is_healthy = True
        self._heartbeats = multiprocessing.get_context("spawn").RawValue("Q", 0)
        self.worker = Worker(serve, self._heartbeats)
        self.give_next()

    def give_next(self) -> None:
        self._job = self.jobs.popleft()
        self._read = list[tuple[str, str]]()
        self._last_beat = self._heartbeats.value, time.monotonic()
        with suppress(OSError):  # `done` reports a dead worker
            self.worker.pipe.send(self._job)

    def done(self) -> Done | None:
        """Return the job's result, or None while the job is still running."""
        try:
            while self.worker.pipe.poll():
                if isinstance(message := self.worker.pipe.recv(), Score):
                    return Done(self._job, message, self._read)
                self._read.append(message)
        except (EOFError, OSError):
            return self._fail("it ended its process")
        heartbeats = self._heartbeats.value
        now = time.monotonic()
        job = self._job
        if heartbeats != self._last_beat[0]:
            self._last_beat = heartbeats, now
        patience = job.conditions.patience
        # A program is timed where it is run, which can say more about its silence.
        is_timed_here = heartbeats and not job.program and job.backend == "sim"
        is_hung = now - self._last_beat[1] > patience + _START_TIMEOUT * (not is_timed_here)
        return self._fail(f"it hung: no step in {patience:g} s") if is_hung else None

    def _fail(self, reason: str) -> Done:
        self.is_healthy = False
        return Done(self._job, Score(Outcome.FAULT.value, reason), self._read)


def results_of(jobs: Sequence[Job], processes: int) -> Generator[Done, None, None]:
    """Yield the jobs' results, in the order in which they finish."""
    queues: dict[Entry | None, deque[Job]] = defaultdict(deque)
    for job in jobs:
        queues[job.entry if job.entry.is_users else None].append(job)
    busy = list[_Runner]()

    def crowding(queue: deque[Job]) -> int:
        return sum(runner.jobs is queue for runner in busy)

    try:
        while busy or any(queues.values()):
            while len(busy) < processes and (waiting := [*filter(None, queues.values())]):
                busy.append(_Runner(min(waiting, key=crowding)))
            wait([runner.worker.pipe for runner in busy], _POLL_EVERY)
            for runner in list(busy):
                if (done := runner.done()) is None:
                    continue
                yield done
                if runner.is_healthy and runner.jobs:
                    runner.give_next()
                else:
                    busy.remove(runner)
                    runner.worker.end()
    finally:
        for runner in busy:
            runner.worker.end()
