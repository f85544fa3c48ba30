"""Run jobs in processes, each of which can be ended when its algorithm hangs."""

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

_LOOK_EVERY = 0.2  # s
_STARTING = 60.0  # s that a process may take to load its libraries


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._pulses = context.RawValue("Q", 0)
        self._process = context.Process(target=_serve, args=(far_end, self._pulses), daemon=True)
        self._process.start()
        far_end.close()
        self.is_sound = True

    def give(self, job: Job) -> None:
        self.job, self._last_sign = job, (self._pulses.value, time.monotonic())
        with suppress(OSError):  # `score` tells of it
            self.pipe.send(job)

    def score(self, patience: float) -> Score | None:
        """None while it is at work."""
        try:
            if self.pipe.poll():
                return self.pipe.recv()
        except (EOFError, OSError):
            return self._fail("it ended its process")
        pulses, now = self._pulses.value, time.monotonic()
        if pulses != self._last_sign[0]:
            self._last_sign = pulses, now
        is_hung = now - self._last_sign[1] > (patience if pulses else _STARTING)
        return self._fail(f"it hung: no step in {patience:g} s") if is_hung else None

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _fail(self, reason: str) -> Score:
        self.is_sound = False
        return Score(Outcome.FAULT.value, reason)


def scores_of(
    jobs: Sequence[Job], processes: int, patience: float
) -> Generator[tuple[Job, Score], None, None]:
    """As they finish."""
    waiting, busy = deque(jobs), list[_Worker]()
    try:
        while waiting or busy:
            while waiting and len(busy) < processes:
                busy.append(_Worker())
                busy[-1].give(waiting.popleft())
            wait([worker.pipe for worker in busy], _LOOK_EVERY)
            for worker in list(busy):
                if (score := worker.score(patience)) is None:
                    continue
                yield worker.job, score
                if worker.is_sound and waiting:
                    worker.give(waiting.popleft())
                else:
                    busy.remove(worker)
                    worker.end()
    finally:
        for worker in busy:
            worker.end()


def _serve(pipe: Any, pulses: Any) -> None:
    def pulse() -> None:
        pulses.value += 1

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bench's to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            pulse()
            pipe.send(score_of(job, pulse))


def _end_with_parent() -> None:
    """A hung algorithm must not outlive a bench that is killed."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
