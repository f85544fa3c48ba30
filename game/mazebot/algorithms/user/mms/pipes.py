"""The stdin and stdout of a mouse's program."""

import io
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from mazebot.system.processes import LONGEST_LINE, ChildProgram, Launch

_READ_AHEAD = 1000  # lines


class Pipes:
    """A running program's two pipes. Each has a thread, in case the program neglects it."""

    def __init__(
        self, command: str, log: Callable[[str], object], launch: Launch | None = None
    ) -> None:
        self.program = ChildProgram(command, log, is_piped=True, launch=launch)
        self._commands: queue.Queue[str] = queue.Queue(_READ_AHEAD)
        self._replies: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, daemon=True).start()

    def receive(self, patience: float) -> str | None:
        """Return the next line, an empty string at the end, or None after so long a silence."""
        try:
            return self._commands.get(timeout=patience)
        except queue.Empty:
            return None

    def reply(self, text: str) -> None:
        self._replies.put(text)

    def close(self) -> None:
        self.program.end()
        self._replies.put(None)
        with suppress(queue.Empty):
            while self._reader.is_alive():  # it may be waiting for room in the queue
                self._commands.get(timeout=0.05)

    def _read(self) -> None:
        stream = self.program.process.stdout
        assert stream
        with stream:
            while line := stream.readline(LONGEST_LINE):
                self._commands.put(line)
        self._commands.put("")

    def _write(self) -> None:
        stream = self.program.process.stdin
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(newline="\n")  # as mms does, on Windows too
        with suppress(OSError), stream:
            while (text := self._replies.get()) is not None:
                stream.write(f"{text}\n")
                stream.flush()
