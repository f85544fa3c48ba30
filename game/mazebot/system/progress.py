"""Tell the user, on stderr, that slow work is going on, and how far it has come."""

import io
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mazebot.core.errors import tell

_AFTER = 2.0  # s; work that ends sooner shows nothing
_PAUSE_IN_A_TERMINAL = 0.5  # s between updates
_PAUSE_IN_A_LOG = 10.0  # s

_how_far = ""


def report(how_far: str) -> None:
    """Note how far the work has come. It is shown only within `shown`."""
    global _how_far
    _how_far = how_far


@contextmanager
def shown(doing: str) -> Iterator[None]:
    """Show what the block is doing, once it has taken two seconds."""
    report("")
    is_done = threading.Event()
    # A thread, because some work is one long call that never reports.
    thread = threading.Thread(target=_show, args=(doing, is_done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()


class _Log(io.TextIOBase):
    """A stream that turns each update of tqdm's line into a line of its own."""

    def write(self, text: str) -> int:
        if text.strip():
            tell(text.strip())
        return len(text)


def _show(doing: str, is_done: threading.Event) -> None:
    began = time.monotonic()
    if is_done.wait(_AFTER):
        return
    from tqdm import tqdm  # quick work should not wait for this import

    is_terminal = sys.stderr.isatty()
    pause = _PAUSE_IN_A_TERMINAL if is_terminal else _PAUSE_IN_A_LOG
    with tqdm(
        desc=doing,
        initial=time.monotonic() - began,
        postfix=_how_far,
        bar_format="{desc}: {n:.0f} s{postfix}",
        file=sys.stderr if is_terminal else _Log(),
        leave=False,
        position=0,  # on any other line, tqdm would write codes that move the cursor
    ) as line:
        while not is_done.wait(pause):
            line.n = time.monotonic() - began
            line.set_postfix_str(_how_far)
