"""Make the random numbers of a user's code follow the run's seed, and leave the caller's alone."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class OwnRandom:
    """One run's state of a global generator, such as that of the module `random`."""

    def __init__(
        self, state: object, get_state: Callable[[], Any], set_state: Callable[[Any], None]
    ) -> None:
        self.state = state
        self._get_state = get_state
        self._set_state = set_state

    @contextmanager
    def in_use(self) -> Iterator[None]:
        callers_state = self._get_state()
        self._set_state(self.state)
        try:
            yield
        finally:
            self.state = self._get_state()
            self._set_state(callers_state)


def pythons_random(seed: int) -> OwnRandom:
    return OwnRandom(random.Random(seed).getstate(), random.getstate, random.setstate)


def numpys_random(seed: int) -> OwnRandom:
    import numpy.random

    def state_of(generator: Any) -> tuple[Any, ...]:
        # A list can be compared, and NumPy takes it back ten times as fast as an array.
        kind, key, *rest = generator.get_state()
        return kind, key.tolist(), *rest

    first = state_of(numpy.random.RandomState(seed % 2**32))
    return OwnRandom(first, lambda: state_of(numpy.random), numpy.random.set_state)
