"""Keep a reading from answering "no exit" between two ends that the picture itself joins."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.grid import Maze


def with_other_reading(maze: Maze, floor: Mask, cells: tuple[slice, slice], why: str) -> Maze:
    """Make a maze of pixels refuse any ends that it parts, and that `floor` joins.

    `floor` is the picture with nothing cropped or closed, and `cells` picks the maze's cells from
    it. `why` tells the user what was lost.
    """
    assert maze.solid is not None
    own, _ = ndimage.label(~maze.solid)
    other = ndimage.label(floor)[0][cells]
    return replace(maze, check_ends=partial(_require_agreement, own, other, why))


def _require_agreement(own: Ints, other: Ints, why: str, maze: Maze) -> None:
    """Refuse the maze's ends if they lie in one region of only the other reading."""
    if not maze.goals:
        return
    start = maze.start[::-1]
    columns, rows = np.transpose([*maze.goals])
    if own[start] not in own[rows, columns] and other[start] in other[rows, columns]:
        raise BadInputError(why)
