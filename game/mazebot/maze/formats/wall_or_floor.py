"""Tell which of the two symbols that a maze is drawn with is the wall, by the shapes they make.

Both readings are tried. A cell that holds neither symbol is a mark.
"""

from enum import IntEnum

import numpy as np

from mazebot.core.geometry import Mask

_OUTER_WALL = 0.75  # the least share of the rim; the rest are doors
_CORRIDORS = 0.4  # the least share of floor within an outer wall
_SCATTERED = 0.2  # share of the obstacles that the largest of them may hold
_SPARSE = 0.3  # share of the cells
_SMALLEST_INSIDE = 8  # cells


class Fit(IntEnum):
    """How much a reading looks like a maze, from the worst to the best."""

    SHUT_IN = 0  # no mark has any floor beside it
    NONE = 1
    ROUND = 2  # the floor joins the ends, but goes all round as an outer wall would
    WALLED = 3  # an outer wall holds much floor
    JOINED = 4  # an outer wall holds floor that joins the marks
    CROSSED = 5  # with no outer wall, the floor joins the marks, or else two opposite corners
    CORRIDORS = 6  # an outer wall holds much floor, all in one piece

    @property
    def has_a_route(self) -> bool:
        return self == Fit.ROUND or self >= Fit.JOINED


def is_the_reverse(wall: Mask, floor: Mask, least: Fit) -> bool:
    """Whether the two fit better the other way round, and at least as well as `least`."""
    reverse = fit_of(floor, wall)
    return reverse >= least and reverse > fit_of(wall, floor)


def fit_of(wall: Mask, floor: Mask) -> Fit:
    from scipy import ndimage  # slow to load

    if min(wall.shape) < 3:
        return Fit.NONE
    marks = ~wall & ~floor
    if marks.any() and not (ndimage.binary_dilation(marks) & floor).any():
        return Fit.SHUT_IN
    pieces, count = ndimage.label(~wall)
    ends = pieces[marks] if marks.sum() > 1 else pieces[[0, -1], [0, -1]]
    is_joined = ends.min() == ends.max() > 0
    if share_of_rim(wall) < _OUTER_WALL:
        if not is_joined:
            return Fit.NONE
        return Fit.ROUND if _may_be_corridors(wall) else Fit.CROSSED
    inside = wall[1:-1, 1:-1]
    is_a_margin = share_of_rim(inside) <= 0.05  # round an outer wall of the other symbol
    has_much_floor = 1 - inside.mean() > _CORRIDORS
    is_in_a_corner = marks[np.ix_([0, -1], [0, -1])].any()  # no door is
    is_plain = inside.size >= _SMALLEST_INSIDE and not is_a_margin and not is_in_a_corner
    if has_much_floor and count == 1 and is_plain:
        return Fit.CORRIDORS
    if is_joined:
        return Fit.JOINED
    return Fit.WALLED if has_much_floor else Fit.NONE


def share_of_rim(cells: Mask) -> float:
    return float(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]).mean())


def _may_be_corridors(cells: Mask) -> bool:
    """Whether the cells reach the rim only as doors would, and are no scattered obstacles."""
    from scipy import ndimage

    rim = share_of_rim(cells)
    if rim > 1 - _OUTER_WALL:
        return False
    sizes = np.bincount(ndimage.label(cells)[0].ravel())[1:]
    # The fewer they are, the less must they be scattered.
    most = _SCATTERED * (2 if cells.mean() < _SPARSE else 1)
    return rim == 0 or bool(sizes.max() >= most * sizes.sum())
