"""The inside of a worker process, and the packets that pass between it and its `Worker`."""

import _thread
import os
import pickle
import queue
import shutil
import signal
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import IO, Any

from mazebot.core.errors import BadInputError
from mazebot.system.heartbeat import HEARTBEAT
from mazebot.system.processes import ProcessTree

_GREETING = b"mazebot worker\n"  # the packets begin after this

_HEADER = struct.Struct("<BQ")  # a packet's kind, and its length in bytes


class Kind(IntEnum):
    """What a packet holds."""

    MESSAGE = 0
    BAD_INPUT = 1  # the error that ended the work
    PULSE = 2
    INTERRUPT = 3  # the beats at which a user's code has hung, and the patience that it had


def write_packet(stream: IO[bytes], kind: Kind, content: bytes) -> None:
    stream.write(_HEADER.pack(kind, len(content)) + content)
    stream.flush()


def skip_to_packets(stream: IO[bytes]) -> None:
    """Read past whatever Python's start-up files have printed."""
    for line in stream:
        if line.endswith(_GREETING):
            return


def read_packets(stream: IO[bytes]) -> Iterator[tuple[Kind, bytes]]:
    """Yield each whole packet, until the other process closes the stream or ends."""
    while len(header := stream.read(_HEADER.size)) == _HEADER.size:
        kind, length = _HEADER.unpack(header)
        content = stream.read(length)
        if len(content) == length:
            yield Kind(kind), content


class Link:
    """A worker's connection to the process that started it."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.tree: ProcessTree | None = None  # to end if that process is gone
        self.scratch = list[Path]()  # folders to remove then
        self._incoming = incoming
        self._outgoing = outgoing
        self._messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._sending = threading.Lock()
        self._interrupt: tuple[int, float] | None = None  # the latest
        HEARTBEAT.report = partial(self.send, kind=Kind.PULSE)
        signal.signal(signal.SIGINT, self._raise_if_hung)
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, message: object, kind: Kind = Kind.MESSAGE) -> None:
        content = pickle.dumps(message)
        with self._sending, suppress(OSError):  # `_read` notices that the other process is gone
            write_packet(self._outgoing, kind, content)

    def receive(self) -> Any:
        """Wait for the next message, and return it."""
        return pickle.loads(self._messages.get())

    def _read(self) -> None:
        for kind, content in read_packets(self._incoming):
            if kind is Kind.INTERRUPT:
                self._interrupt = pickle.loads(content)
                _thread.interrupt_main()
            else:
                self._messages.put(content)
        if self.tree:
            self.tree.end()
        for folder in self.scratch:
            shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)

    def _raise_if_hung(self, *_: object) -> None:
        # An exception during `send` would cut a packet in two. The request will come again.
        if self._interrupt and not self._sending.locked():
            HEARTBEAT.raise_hang(*self._interrupt)


def main() -> None:
    """Do the work that the first message names."""
    link = Link(*take_over_standard_streams())
    try:
        link.tree, serve, arguments = link.receive()
        serve(link, *arguments)
    except BadInputError as error:
        link.send(error, Kind.BAD_INPUT)


@contextmanager
def silenced() -> Iterator[None]:
    """Drop what a worker and its children print. A traceback of our own comes after that."""
    terminal = os.dup(2)
    with open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
        try:
            with redirect_stderr(nowhere):
                yield
        finally:
            os.dup2(terminal, 2)


def take_over_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep stdin and stdout for packets. Other code then reads nothing, and prints to stderr."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    outgoing.write(_GREETING)
    return incoming, outgoing
