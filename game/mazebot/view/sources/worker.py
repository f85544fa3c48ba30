"""Run a scene source's slow work, in this process or in a second one.

A step of the pilot takes longer than a frame may, so in real time the work has its own process.
So has a user's code, which may hang. That process imports this module, so it must not use pygame.
"""

import math
from collections.abc import Callable
from typing import Any, Protocol

from mazebot.system.heartbeat import DEFAULT_PATIENCE
from mazebot.system.worker import Worker
from mazebot.system.worker_link import Link

_BUDGET = 0.03  # s of work for one request, so that a slow machine lags but still obeys the keys


class SourceWorker(Protocol):
    """An object that does a scene source's slow work, one request at a time."""

    def handle(self, request: Any, budget: float) -> Any:
        """Return the reply to `request`, after about `budget` seconds at most."""


class InThisProcess:
    """A link to a worker in this process. `receive` does the work, with no time limit."""

    def __init__(self, make_worker: Callable[[], SourceWorker]) -> None:
        self._worker = make_worker()
        self._requests: list[object] = []

    def send(self, request: object) -> None:
        self._requests.append(request)

    def receive(self, _wait: float | None) -> Any:
        return self._worker.handle(self._requests.pop(), math.inf)

    def close(self) -> None:
        """Do nothing, as there is no process to end."""


def link_to(
    make_worker: Callable[[], SourceWorker],
    *,
    in_real_time: bool,
    runs_users_code: bool = False,
    patience: float = DEFAULT_PATIENCE,
) -> InThisProcess | Worker:
    """Start the worker, and return the link to it, which has `send`, `receive` and `close`.

    Unless it is in real time, give `receive` None, so that it waits for the whole reply.
    """
    if in_real_time:
        return Worker(_answer_requests, make_worker, _BUDGET, patience=patience)
    if runs_users_code:
        return Worker(_answer_requests, make_worker, math.inf, patience=patience)
    return InThisProcess(make_worker)


def _answer_requests(link: Link, make_worker: Callable[[], SourceWorker], budget: float) -> None:
    worker = make_worker()
    while True:
        link.send(worker.handle(link.receive(), budget))
