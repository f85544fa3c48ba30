"""End in good order when the system or a closed terminal asks this process to."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_termination(handler: Callable[[], object]) -> Iterator[None]:
    """In the block, call `handler` on SIGTERM and SIGHUP, unless another has claimed them."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in known if signal.getsignal(number) is signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda *_: handler())
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
