"""Tell the user, on stderr, that slow work is going on, and how far it has come."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_AFTER, _IN_A_TERMINAL, _IN_A_LOG = 2.0, 0.5, 10.0  # s until the first line, and between lines

_how_far = ""


def report(how_far: str) -> None:
    """Note how far the work has come. It is shown only within `shown`."""
    global _how_far
    _how_far = how_far


@contextmanager
def shown(doing: str) -> Iterator[None]:
    """Show what the block is doing, once it has taken two seconds."""
    began = time.monotonic()
    is_done = threading.Event()
    stream = sys.stderr

    def show() -> None:
        wait = _AFTER
        width = 0
        while not is_done.wait(wait):
            text = ", ".join(filter(None, [f"{doing}: {time.monotonic() - began:.0f} s", _how_far]))
            if stream.isatty():
                wait = _IN_A_TERMINAL
                width = max(width, len(text))
                print(f"\r{text:{width}}", end="", file=stream, flush=True)
            else:
                wait = _IN_A_LOG
                print("mazebot:", *text.splitlines(), file=stream, flush=True)
        print(f"\r{'':{width}}\r" * bool(width), end="", file=stream, flush=True)

    report("")
    (thread := threading.Thread(target=show, daemon=True)).start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()
