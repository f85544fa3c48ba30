"""Guess which of the mapped walls are the maze's own.

It begins with the walls at the start, and takes in one wall after another, the nearest first. Each
time that floor lies between their convex hull and all other walls, they make an outline.
"""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import (
    Floats,
    Ints,
    Mask,
    Points,
    convex_hull,
    depth_in_hull,
    principal_deviations,
)
from mazebot.core.opening import Opening
from mazebot.pilot.planning.hulls import along, angle_covered, distance_beyond, distances_to
from mazebot.pilot.planning.outline import (
    BEHIND_THE_HULL,
    NEARLY_ROUND,
    ON_THE_HULL,
    RECESS,
    WIDEST_CORRIDOR,
    Outline,
    porch_of,
)
from mazebot.pilot.slam.far_map import GRAIN

_AT_THE_START = 1.0  # m from the start
_BOARD = 0.65  # m; a smaller thing that stands alone is furniture, or a person
_LONG_WALL = 1.1  # m; only a longer one can close the maze in
_NEXT_WALL = 0.75  # m from the hull, within which a shorter board counts too
_NEXT_BOARD = 1.2  # m from the hull, within which one that shows two faces is the maze's
_NO_WAY_PAST = 0.3  # m between a board and the hull
_MUCH_OF_A_WALL = 0.15  # share of it
_SLIM_ALONG = 0.125  # m of deviation, which five cells in a row exceed
_SLIM_ACROSS = 0.065  # m, which two such rows stay under


def find_outlines(
    points: Points, two_faced: Points, trail: Points, entrance: Opening | None
) -> list[Outline]:
    """Each group of walls with floor round it, from the innermost.

    `two_faced` are those of the points that were seen from both sides. `trail` begins at the start.
    """
    if not len(points):
        return []
    points, pieces, lengths = pieces_of(points)
    lengths = lengths[pieces]
    is_board = boards_among(points, pieces, two_faced)
    boards = points[is_board]
    is_own = _first_walls(points, pieces, lengths, trail[0], entrance)
    outlines: list[Outline] = []
    while is_own.any():
        hull = convex_hull(points[is_own])
        distances = np.full(len(points), np.inf)
        distances[~is_own] = distance_beyond(points[~is_own], hull)
        is_next = distances < np.where(lengths < _BOARD, ON_THE_HULL, _NO_WAY_PAST)
        # A room's wall may come near at one place, with an onlooker or a cupboard that it touches.
        shares = np.bincount(pieces, is_next) / np.bincount(pieces)
        is_next &= (lengths < 2 * _BOARD) | (shares[pieces] > _MUCH_OF_A_WALL)
        is_next |= distances < ON_THE_HULL
        is_next |= is_board & (distances < _NEXT_BOARD)
        is_near = _whole_pieces(distances < _NEXT_WALL, pieces)
        is_other = ~is_own & (lengths >= np.where(is_near, _BOARD, _LONG_WALL))
        if entrance and not is_next.any():
            # Two openings cut a maze's walls in two. With the other half, no more hull is bare.
            own = points[is_own]
            bare_share = _bare_share(own, hull)
            reach = WIDEST_CORRIDOR if bare_share else 2 * RECESS
            for piece in np.unique(pieces[is_other & (distances < reach)]):
                if _bare_share_with(points[pieces == piece], own, hull, entrance) <= bare_share:
                    is_next |= pieces == piece
        if not is_next.any():
            others = points[is_other]
            things = points[~is_own & ~is_other]
            outline = Outline(hull, points[is_own], others, things, boards, trail, entrance)
            outlines.append(outline)
            if outline.gap > WIDEST_CORRIDOR:
                break
            is_next = is_other & (distances == distances[is_other].min())
        is_own |= _whole_pieces(is_next, pieces)
    return outlines


def _whole_pieces(is_chosen: Mask, pieces: Ints) -> Mask:
    """All the points of those pieces that have a chosen one."""
    return (np.bincount(pieces, is_chosen) > 0)[pieces]


def boards_among(points: Points, pieces: Ints, two_faced: Points) -> Mask:
    """Which points are on thin boards: two faces show for a long stretch, or on a slim piece.

    Someone who shifts their feet has two faces in one place too, but only here and there.
    """
    if not len(two_faced):
        return np.zeros(len(points), bool)
    cells = np.round(points / GRAIN)
    stretches, numbers, lengths = pieces_of(two_faced)
    is_long = np.isin(cells, np.round(stretches[lengths[numbers] >= _BOARD] / GRAIN))
    has_two_faces = np.isin(cells, np.round(two_faced / GRAIN))
    return is_long | (_whole_pieces(has_two_faces, pieces) & _is_slim(points, pieces)[pieces])


def _is_slim(points: Points, pieces: Ints) -> Mask:
    """Which pieces are straight, and much longer than they are thick."""

    def means(values: Points) -> Points:
        sums = np.bincount(pieces, values.real) + 1j * np.bincount(pieces, values.imag)
        return np.asarray(sums / np.bincount(pieces), complex)

    offsets = points - means(points)[pieces]
    spread = means(offsets * offsets.conj()).real
    along, across = principal_deviations(spread, means(offsets * offsets))
    return (along > _SLIM_ALONG) & (across < _SLIM_ACROSS)


def _bare_share(walls: Points, hull: Points) -> float:
    """The share of their hull that has no wall near."""
    return float(np.mean(distances_to(along(hull, 2 * GRAIN), walls) > RECESS))


def _bare_share_with(wall: Points, own: Points, hull: Points, entrance: Opening) -> float:
    """The same with one more wall. It is infinite for the room's, before the entrance."""
    doorstep = (entrance.middle + porch_of(entrance)) / 2
    if entrance.depth_of(wall).mean() < 0 or angle_covered(wall - doorstep) > NEARLY_ROUND:
        return np.inf
    hull = convex_hull(np.append(hull, wall))
    if depth_in_hull(np.array(doorstep), hull) > BEHIND_THE_HULL:
        return np.inf
    return _bare_share(np.append(own, wall), hull)


def pieces_of(points: Points) -> tuple[Points, Ints, Floats]:
    """One point for each cell, the number of its piece, and each piece's length in metres.

    A piece is a wall with all that touches it, or is only a slit apart.
    """
    steps = np.round(points / GRAIN)
    corner = complex(steps.real.min(), steps.imag.min()) - (1 + 1j)
    cells = (steps - corner).real.astype(int), (steps - corner).imag.astype(int)
    marked = np.zeros([index.max() + 2 for index in cells], bool)
    marked[cells] = True
    pieces, _ = ndimage.label(ndimage.maximum_filter(marked, 2), np.ones((3, 3), bool))
    sides = [(x.stop - x.start, y.stop - y.start) for x, y in ndimage.find_objects(pieces)]
    lengths = np.hypot(*(np.array(sides).T - 2)) * GRAIN
    x, y = np.nonzero(marked)
    return np.asarray(corner + x + 1j * y, complex) * GRAIN, pieces[x, y] - 1, lengths


def _first_walls(
    points: Points, pieces: Ints, lengths: Floats, start: complex, entrance: Opening | None
) -> Mask:
    """The walls that are surely the maze's: the sides of its entrance, or the one at the start."""
    if entrance:
        nearest = [np.abs(points - side).argmin() for side in entrance]
        return np.isin(pieces, pieces[nearest])
    distances = np.abs(points - start)
    is_wall = lengths >= _BOARD
    if not is_wall.any():
        is_wall = distances < _AT_THE_START  # a pen may be small
    return is_wall.any() & (pieces == pieces[np.where(is_wall, distances, np.inf).argmin()])
