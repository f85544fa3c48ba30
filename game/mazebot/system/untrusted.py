"""Take turns with a Python process that is not trusted to send safe data, or to answer at all.

A `Worker` passes each message through threads, so that a window never waits. That would more than
double the cost of a turn here, and a run takes thousands of turns.
"""

import io
import os
import pickle
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from mazebot.system.heartbeat import HEARTBEAT, PULSE_EVERY, Pulse
from mazebot.system.processes import Launch, ProcessTree
from mazebot.system.worker import ENDED, FairClock, WorkerError, command_that_runs
from mazebot.system.worker_link import (
    Kind,
    read_packets,
    skip_to_packets,
    take_over_standard_streams,
    write_packet,
)


class UntrustedProcess:
    """A process that runs `main`. Start it from a worker, whose end is also its own.

    It has hung when it has had `patience` seconds since this process's last heartbeat.
    """

    def __init__(self, main: Callable[[], None], launch: Launch, patience: float) -> None:
        self._patience = patience
        self._tree = ProcessTree()
        self._pulse: Pulse | None = None  # the latest that it has sent
        self._is_its_turn = False
        self._end = ENDED
        self._process = subprocess.Popen(
            launch.of(command_that_runs(main)),
            cwd=launch.folder,
            env={**os.environ, **launch.environment, **self._tree.mark},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdout
        skip_to_packets(self._process.stdout)
        self._packets = read_packets(self._process.stdout)
        threading.Thread(target=self._supervise, daemon=True).start()

    def ask(self, message: object) -> Any:
        """Return its reply, which is plain data. Raise `WorkerError` if it has ended or hung."""
        assert self._process.stdin
        self._is_its_turn = True
        try:
            with suppress(Exception):  # it may have written anything
                write_packet(self._process.stdin, Kind.MESSAGE, pickle.dumps(message))
                for kind, content in self._packets:
                    reply = _PlainUnpickler(io.BytesIO(content)).load()
                    if kind is not Kind.PULSE:
                        return reply
                    self._pulse = reply or self._pulse
            raise WorkerError(self._end)
        finally:
            self._is_its_turn = False

    def _supervise(self) -> None:
        clock = FairClock(self._process.pid)
        silent_for = 0.0
        while self._process.poll() is None:
            beats = HEARTBEAT.beats
            time.sleep(PULSE_EVERY)
            seconds = clock.lap()
            pulse = self._pulse  # there is none until the user's code has begun
            if beats != HEARTBEAT.beats:
                silent_for = 0.0
            elif pulse and self._is_its_turn:
                silent_for += seconds
            if pulse and silent_for > self._patience:
                self._end = pulse.verdict(self._patience)
                self._process.kill()
        self._tree.end()  # a process that it has forked would keep the pipe open


class Turns:
    """The other end of an `UntrustedProcess`."""

    def __init__(self) -> None:
        incoming, self._outgoing = take_over_standard_streams()
        self._outgoing.flush()
        self._packets = read_packets(incoming)
        self._sending = threading.Lock()
        HEARTBEAT.report = partial(self.send, kind=Kind.PULSE)

    def send(self, message: object, kind: Kind = Kind.MESSAGE) -> None:
        content = pickle.dumps(message)
        with self._sending:
            write_packet(self._outgoing, kind, content)

    def receive(self) -> Any:
        for _, content in self._packets:
            return pickle.loads(content)
        os._exit(1)  # the other process is gone


class _PlainUnpickler(pickle.Unpickler):
    """An unpickler that makes no object but a `Pulse`, and so runs none of the sender's code."""

    def find_class(self, module: str, name: str) -> type:
        if (module, name) != (Pulse.__module__, Pulse.__name__):
            raise pickle.UnpicklingError(f"{name} is not plain data")
        return Pulse
