"""Share a bench's jobs among worker processes.

No worker runs the code of two users, so nothing that one leaves in a process can reach another.
"""

from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import NamedTuple

from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause
from mazebot.grading.confinement import Confinement, can_be_confined, own_network
from mazebot.grading.jobs import Entry, Job
from mazebot.grading.score import Score
from mazebot.grading.worker import BEGUN, Copies, serve
from mazebot.system.worker import Worker, WorkerError, wait_for_any

_RUNAWAY = (Cause.PROGRAM_HUNG, Cause.OUT_OF_MEMORY)
_FROM_OUTSIDE = (Cause.PROGRAM_ENDED, Cause.SIMULATOR_FAILED)  # perhaps a process was killed
_CHANCES = 3  # an entry is given up if it runs away in this many runs, before any other end


class Done(NamedTuple):
    """A finished job, with the path and the digest of each file that it read."""

    job: Job
    score: Score
    read: list[tuple[str, str]]


class _Queue:
    """The waiting jobs of one user's entry, or of all the built-in algorithms."""

    def __init__(self) -> None:
        self.jobs = deque[Job]()
        self._repeated = set[Job]()
        self._runaways = 0
        self._has_behaved = False

    def settle(self, done: Done, *, has_begun: bool) -> Iterator[Done]:
        """Yield what a job's result decides: nothing if it is tried again, or perhaps all jobs."""
        score = done.score
        if (score.was_starved or score.cause in _FROM_OUTSIDE) and done.job not in self._repeated:
            self._repeated.add(done.job)
            self.jobs.appendleft(done.job)
            return
        if not has_begun:
            raise BadInputError(
                f"cannot start a process for {done.job.algorithm}; --trust runs files unconfined"
            )
        yield done
        if score.cause in _RUNAWAY:
            self._runaways += 1
        else:
            self._has_behaved = True
        if self._runaways >= _CHANCES and not self._has_behaved and done.job.entry.is_users:
            reason = f"not run, since its first {_CHANCES} runs ended like this: {score.reason}"
            not_run = Score(score.outcome, score.cause, reason)
            while self.jobs:
                yield Done(self.jobs.popleft(), not_run, [])


class _BusyWorker:
    """A worker, its current job, and the queue from which it may take more."""

    def __init__(self, queue: _Queue, confinement: Confinement) -> None:
        self.queue = queue
        self.is_fit = True  # for another job
        job = queue.jobs[0]
        with ExitStack() as stack:
            copies = None
            if hand_in := job.hand_in:
                scratch = stack.enter_context(hand_in.unpacked())
                original = stack.enter_context(hand_in.unpacked(only_main=True))
                copies = Copies(scratch, original, hand_in.main, hand_in.command)
            limits = confinement if can_be_confined(job) else None
            prefix = own_network() if limits and job.backend != "sim" else ()
            first = job._replace(hand_in=None)
            patience = job.conditions.patience
            worker = Worker(serve, first, copies, limits, patience=patience, prefix=prefix)
            self.worker = stack.enter_context(closing(worker))
            self.close = stack.pop_all().close
        self.start_next_job()

    def start_next_job(self) -> None:
        self.has_begun = False
        self._job = self.queue.jobs.popleft()
        self._read = list[tuple[str, str]]()
        self.worker.send(self._job._replace(hand_in=None))

    def result(self) -> Done | None:
        """Return the job's result, or None while the job is still running."""
        try:
            while (message := self.worker.receive(0)) is not None:
                if isinstance(message, Score):
                    self.is_fit = message.cause not in (*_RUNAWAY, Cause.PROGRAM_ENDED)
                    return Done(self._job, message, self._read)
                if message == BEGUN:
                    self.has_begun = True
                else:
                    self._read.append(message)
        except WorkerError as error:
            self.is_fit = False
            return Done(self._job, Score.of(error.verdict), self._read)
        return None


def results_of(
    jobs: Sequence[Job], processes: int, confinement: Confinement
) -> Generator[Done, None, None]:
    """Yield the jobs' results, in the order in which they finish."""
    queues: dict[tuple[Entry | None, str, float], _Queue] = defaultdict(_Queue)
    for job in jobs:
        user = job.entry if job.entry.is_users else None
        queues[user, job.backend, job.conditions.patience].jobs.append(job)
    busy = list[_BusyWorker]()

    def waiting() -> list[_Queue]:
        return [queue for queue in queues.values() if queue.jobs]

    def workers_on(queue: _Queue) -> int:
        return sum(one.queue is queue for one in busy)

    try:
        while busy or waiting():
            while len(busy) < processes and waiting():
                busy.append(_BusyWorker(min(waiting(), key=workers_on), confinement))
            wait_for_any([one.worker for one in busy])
            for one in list(busy):
                done = one.result()
                if done is None:
                    continue
                yield from one.queue.settle(done, has_begun=one.has_begun)
                if one.is_fit and one.queue.jobs:
                    one.start_next_job()
                else:
                    busy.remove(one)
                    one.close()
    finally:
        for one in busy:
            one.close()
