"""Seeded random choices that are the same on every platform and Python version."""

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from mazebot.core.errors import require_between
from mazebot.core.geometry import Ints

T = TypeVar("T")

MAX_SEED = 2**63 - 1  # the largest integer that a ROS parameter holds


class SeededRandom:
    """A random number generator that gives the same numbers for a seed everywhere.

    It uses only `random()`, the one method whose sequence Python promises never to change.
    """

    def __init__(self, seed: int) -> None:
        require_between("seed", seed, 0, MAX_SEED)
        self._random = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def below(self, count: int) -> int:
        return int(self._random() * count)

    def shuffled(self, count: int) -> Ints:
        """Return the numbers below `count` in a random order.

        This uses NumPy's legacy generator, whose sequence never changes either.
        """
        return np.random.RandomState(self.below(2**32)).permutation(count)
