"""Run a scene source's slow work, in this process or in a second one.

A step of the pilot takes longer than a frame may, so in real time the work has its own process.
That process imports this module, so it must not use pygame.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from mazebot.core.errors import BadInputError
from mazebot.system import processes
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


class InItsOwnProcess:
    """A link to a worker in a second process. Requests and replies go through a pipe."""

    def __init__(self, make_worker: Callable[[], SourceWorker]) -> None:
        self._worker = processes.Worker(_serve)
        self._pipe = self._worker.pipe
        # Sent once the process has started: a large world would fill the pipe and block the window.
        self._unsent: list[object] | None = [make_worker]

    def send(self, request: object) -> None:
        if self._unsent is not None:
            self._unsent.append(request)
            return
        with suppress(OSError):  # `receive` reports the error
            self._pipe.send(request)

    def receive(self, wait: float | None) -> Any:
        """Return the reply, or None if there is none yet.

        Raise `EOFError` if the process has ended.
        """
        try:
            if self._unsent is not None and self._pipe.poll(wait):
                self._pipe.recv()
                for message in self._unsent:
                    self._pipe.send(message)
                self._unsent = None
            reply = self._pipe.recv() if self._unsent is None and self._pipe.poll(wait) else None
        except OSError:
            raise EOFError from None
        if isinstance(reply, BadInputError):
            raise reply
        return reply

    def close(self) -> None:
        self._worker.end()


def _serve(pipe: Any) -> None:
    """Answer requests until the window's end of the pipe closes, for whatever reason."""
    pipe.send("ready")
    try:
        worker = pipe.recv()()
        while True:
            pipe.send(worker.handle(pipe.recv(), _BUDGET))
    except BadInputError as error:
        pipe.send(error)
