"""Run jobs in worker processes. A worker is ended if its algorithm hangs."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from mazebot.bench.jobs import Job, Score, score_of
from mazebot.outcome import Outcome

_POLL_EVERY = 0.2  # s
_START_TIMEOUT = 60.0  # s that a process may take to load its libraries


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._heartbeats = context.RawValue("Q", 0)
        self._process = context.Process(
            target=_serve, args=(far_end, self._heartbeats), daemon=True
        )
        self._process.start()
        far_end.close()
        self.is_healthy = True

    def give(self, job: Job) -> None:
        self.job, self._last_beat = job, (self._heartbeats.value, time.monotonic())
        with suppress(OSError):  # `score` reports a dead worker
            self.pipe.send(job)

    def score(self, patience: float) -> Score | None:
        """Return the job's score, or None while the job is still running."""
        try:
            if self.pipe.poll():
                return self.pipe.recv()
        except (EOFError, OSError):
            return self._fail("it ended its process")
        heartbeats, now = self._heartbeats.value, time.monotonic()
        if heartbeats != self._last_beat[0]:
            self._last_beat = heartbeats, now
        is_hung = now - self._last_beat[1] > (patience if heartbeats else _START_TIMEOUT)
        return self._fail(f"it hung: no step in {patience:g} s") if is_hung else None

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _fail(self, reason: str) -> Score:
        self.is_healthy = False
        return Score(Outcome.FAULT.value, reason)


def scores_of(
    jobs: Sequence[Job], processes: int, patience: float
) -> Generator[tuple[Job, Score], None, None]:
    """Yield each job with its score, in the order in which they finish."""
    waiting, busy = deque(jobs), list[_Worker]()
    try:
        while waiting or busy:
            while waiting and len(busy) < processes:
                busy.append(_Worker())
                busy[-1].give(waiting.popleft())
            wait([worker.pipe for worker in busy], _POLL_EVERY)
            for worker in list(busy):
                if (score := worker.score(patience)) is None:
                    continue
                yield worker.job, score
                if worker.is_healthy and waiting:
                    worker.give(waiting.popleft())
                else:
                    busy.remove(worker)
                    worker.end()
    finally:
        for worker in busy:
            worker.end()


def _serve(pipe: Any, heartbeats: Any) -> None:
    def heartbeat() -> None:
        heartbeats.value += 1

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process handles Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            heartbeat()
            pipe.send(score_of(job, heartbeat))


def _end_with_parent() -> None:
    """End this worker when the bench ends, so that a hung algorithm does not run on."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
