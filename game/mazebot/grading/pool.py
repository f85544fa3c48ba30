"""Share a bench's jobs among worker processes.

No worker runs the code of two users, so nothing that one leaves in a process can reach another.
"""

from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from typing import NamedTuple

from mazebot.grading.jobs import Entry, Job
from mazebot.grading.score import Score
from mazebot.grading.worker import serve
from mazebot.system.worker import Worker, WorkerError, wait_for_any


class Done(NamedTuple):
    """A finished job, with the path and the digest of each file that it read."""

    job: Job
    score: Score
    read: list[tuple[str, str]]


class _BusyWorker:
    """A worker, its current job, and the queue from which it may take more."""

    def __init__(self, queue: deque[Job]) -> None:
        self.queue = queue
        self.is_alive = True
        self.worker = Worker(serve, patience=queue[0].conditions.patience)
        self.start_next_job()

    def start_next_job(self) -> None:
        self._job = self.queue.popleft()
        self._read = list[tuple[str, str]]()
        self.worker.send(self._job)

    def result(self) -> Done | None:
        """Return the job's result, or None while the job is still running."""
        try:
            while (message := self.worker.receive(0)) is not None:
                if isinstance(message, Score):
                    return Done(self._job, message, self._read)
                self._read.append(message)
        except WorkerError as error:
            self.is_alive = False
            return Done(self._job, Score.of(error.verdict), self._read)
        return None


def results_of(jobs: Sequence[Job], processes: int) -> Generator[Done, None, None]:
    """Yield the jobs' results, in the order in which they finish. All have the same patience."""
    queues: dict[Entry | None, deque[Job]] = defaultdict(deque)
    for job in jobs:
        queues[job.entry if job.entry.is_users else None].append(job)
    busy = list[_BusyWorker]()

    def workers_on(queue: deque[Job]) -> int:
        return sum(one.queue is queue for one in busy)

    try:
        while busy or any(queues.values()):
            while len(busy) < processes and any(queues.values()):
                waiting = [queue for queue in queues.values() if queue]
                busy.append(_BusyWorker(min(waiting, key=workers_on)))
            wait_for_any([one.worker for one in busy])
            for one in list(busy):
                done = one.result()
                if done is None:
                    continue
                yield done
                if one.is_alive and one.queue:
                    one.start_next_job()
                else:
                    busy.remove(one)
                    one.worker.close()
    finally:
        for one in busy:
            one.worker.close()
