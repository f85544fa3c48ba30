"""Tell which number is the wall in a table that draws a maze, where that is not the usual 1."""

from collections import Counter

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.maze.formats.tables import Row

Values = dict[str, float | None]  # each field's number, or None for a mark

_A_FEW_DOORS = 0.25  # share of an outer wall
_SCATTERED = 0.2  # share of the obstacles that the largest of them may hold
_SMALLEST_INSIDE = 8  # cells


def wall_and_floor(rows: list[Row], values: Values) -> tuple[float, float] | None:
    """Return the wall's number and the floor's, if the table plainly draws corridors with two.

    It may have two other numbers, once each, for its ends. The usual 1 and 0 give None.
    """
    if len(rows) < 3 or "" in values or len(set(values.values())) > 4:
        return None
    counts = Counter(values[field] for row in rows for field in row.fields)
    has_marks = counts.pop(None, 0) > 0
    common = sorted(number for number, count in counts.items() if number is not None and count > 1)
    if len(common) != 2 or len(counts) not in (2, 2 if has_marks else 4) or common[0] < 0:
        return None
    low, high = common
    wall, floor = (low, high) if common == [0, 1] else (high, low)
    if not {0, 1}.isdisjoint(counts.keys() - {wall, floor}) or np.isinf(wall):
        return None
    is_wall = np.array([[values[field] == wall for field in row.fields] for row in rows])
    is_a_field = wall == 0 and not has_marks and len(counts) == 2 and _is_an_open_field(is_wall)
    return (wall, floor) if is_a_field or _has_corridors(is_wall) else None


def _on_the_rim(table: Mask) -> float:
    return float(np.concatenate([table[0], table[-1], table[:, 0], table[:, -1]]).mean())


def _has_corridors(is_wall: Mask) -> bool:
    """Whether an outer wall holds a floor that is in one piece, with more walls in it."""
    from scipy import ndimage

    inside = is_wall[1:-1, 1:-1]
    if _on_the_rim(is_wall) < 1 - _A_FEW_DOORS or inside.size < _SMALLEST_INSIDE:
        return False
    is_a_margin = _on_the_rim(inside) <= 0.05  # round an outer wall of the other number
    return not is_a_margin and inside.mean() < 0.6 and ndimage.label(~is_wall)[1] == 1


def _is_an_open_field(is_wall: Mask) -> bool:
    """Whether there is no outer wall, and the floor joins the first corner to the last."""
    from scipy import ndimage

    rim = _on_the_rim(is_wall)
    floors, _ = ndimage.label(~is_wall)
    if rim >= 1 - _A_FEW_DOORS or not floors[0, 0] == floors[-1, -1] > 0:
        return False
    # With few on the rim, these may be the doors of the other number's outer wall.
    sizes = np.bincount(ndimage.label(is_wall)[0].ravel())[1:]
    return rim > _A_FEW_DOORS or (rim > 0 and sizes.max() < _SCATTERED * sizes.sum())
