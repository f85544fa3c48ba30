"""Keep the guard's log from ever waiting for its reader.

A terminal that is paused, an SSH connection that has stalled and a frozen `ros2 launch` all stop
reading. The next line of the log would then hold up the guard, with the robot still moving.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

_STREAMS = (1, 2)  # stdout and stderr
_WAIT_AT_THE_END = 1.0  # s for the reader to take the last lines


@contextmanager
def never_waiting_for_output() -> Iterator[None]:
    """Within the block, a thread passes the output on. What is not read in time is dropped."""
    with ExitStack() as cleanup:
        for stream in _STREAMS if os.name == "posix" else ():
            original = os.dup(stream)
            reader, writer = os.pipe()
            os.set_blocking(writer, False)
            os.dup2(writer, stream)
            os.close(writer)
            thread = threading.Thread(target=_pass_on, args=(reader, original), daemon=True)
            thread.start()
            cleanup.callback(thread.join, _WAIT_AT_THE_END)
            cleanup.callback(os.dup2, original, stream)
        yield


def _pass_on(reader: int, original: int) -> None:
    while output := os.read(reader, 4096):
        with suppress(OSError):
            os.write(original, output)
