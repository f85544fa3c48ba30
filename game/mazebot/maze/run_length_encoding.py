"""Find the runs of set pixels in the rows of a black-and-white image."""

from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Ints, Mask


class RunLengths(NamedTuple):
    """The unbroken stretches of set pixels in an image's rows. Each array has an entry per run."""

    rows: Ints
    starts: Ints  # the column of the run's first pixel
    stops: Ints  # the column just after its last pixel

    @classmethod
    def of(cls, pixels: Mask) -> "RunLengths":
        rows, columns = np.nonzero(np.diff(np.pad(pixels, ((0, 0), (1, 1))), axis=1))
        return cls(rows[::2], columns[::2], columns[1::2])

    @property
    def lengths(self) -> Ints:
        return self.stops - self.starts

    @property
    def tips(self) -> Ints:
        """The x and y of each run's first pixel and its last. They span the convex hull."""
        return np.c_[np.append(self.starts, self.stops - 1), np.append(self.rows, self.rows)]
