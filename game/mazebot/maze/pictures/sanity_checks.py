"""Check a picture's reading before it is trusted."""

import math

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import breadth_first_order

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks, block_of
from mazebot.maze.pictures.pieces import ALL_EIGHT
from mazebot.maze.run_length_encoding import RunLengths

PINHOLE = 0.24  # corridors; a narrower gap is closed
NARROW = 0.42  # corridors; a narrower gap is in doubt
LEAST_REACHED = 0.4  # share of the floor that a maze's start leads to

_RETAKE = "take it again from straight above, in even light"
_DEPTH = 1.0  # corridors within the outline that a route must get, to be in the maze
_NEAR = 0.05  # the shortest route between two spots, as a share of the maze's width plus height
_IN_SIGHT = 0.15  # the same, if no wall is in the way, as in a legend
_AT_AN_END = 0.75  # corridors
_SHORTEST = 5  # corridors
_MANY_PIECES = 100
_MOST_OUTSIDE = 0.05  # share of the walls


def shortest_route(maze: Maze) -> Mask | None:
    """Return the cells of a shortest route, or None if there is none."""
    graph = Graph.of(maze)
    order, came_from = breadth_first_order(graph.links, graph.start)
    ends = order[graph.is_end[order]]
    if not len(ends):
        return None
    route = np.zeros(len(graph), bool)
    node = ends[0]
    while node >= 0:
        route[node] = True
        node = came_from[node]
    return route.reshape(maze.height, maze.width)


def require_a_way(maze: Maze) -> Mask:
    """Return a shortest route. If a photograph has none, it has most likely been misread."""
    route = shortest_route(maze)
    if route is None:
        raise BadInputError(
            "no way leads through what was read, so a fold, a shadow or a scribble may have "
            f"been taken for a wall; {_RETAKE}"
        )
    return route


def is_in_pieces(maze: Maze) -> bool:
    """Whether no way joins its ends, and much of the floor leads to neither.

    A real maze with no exit is only cut in two.
    """
    return _share_reached(maze)[0] < 2 * LEAST_REACHED


def is_shattered(maze: Maze) -> bool:
    """Whether no way joins its ends, and they lie in small pieces of floor among very many."""
    share, pieces = _share_reached(maze)
    return share < LEAST_REACHED / 2 and pieces > _MANY_PIECES


def _share_reached(maze: Maze) -> tuple[float, int]:
    """Return the share of the floor that its ends lead to, or 1 if it is solved, and its pieces."""
    blocks = as_blocks(maze)
    floor = ~np.asarray(blocks.solid)
    regions, count = ndimage.label(floor)
    cells = [maze.start, *maze.ends()]
    if maze.solid is None:
        cells = [block_of(cell) for cell in cells]
    start, *ends = (regions[row, column] for column, row in cells)
    if not ends or start in ends:
        return 1.0, count
    return float(np.isin(regions[floor], [start, *ends]).mean()), count


def share_joined_to(route: Mask, floor: Mask) -> float:
    """Return the share of the floor that the route leads to."""
    regions, _ = ndimage.label(floor)
    return float(np.mean(regions[floor] == regions[route][0]))


def why_not_its_ends(
    route: Mask, floor: Mask, outside: Mask, corridor: float, *, are_doors: bool
) -> str | None:
    """Return why the route's ends are unlikely to be the maze's, or None if they are likely."""
    if share_joined_to(route, floor) < LEAST_REACHED:
        return "its start leads to only a part of what was read"
    if not are_doors:
        are_near = route.sum() < (_IN_SIGHT if _is_direct(route) else _NEAR) * sum(route.shape)
        return "its marks are side by side" if are_near else None
    depth = ndimage.distance_transform_edt(~np.pad(outside, 1, constant_values=True))[1:-1, 1:-1]
    is_short = np.count_nonzero(route) < min(_SHORTEST * corridor, min(route.shape) / 2)
    is_shallow = depth[route].max() < _DEPTH * corridor < depth.max() / 2 and _is_direct(route)
    if is_short or is_shallow:
        return "the way between its openings never enters the maze"
    return None


def _is_direct(route: Mask) -> bool:
    rows, columns = np.nonzero(route)
    return bool(len(rows) < 1.1 * (np.ptp(rows) + np.ptp(columns)))


def require_an_outer_wall(walls: Mask, floor: Mask, corridor: float) -> None:
    """Refuse a maze with many walls far from its floor: the outside has then leaked in."""
    edges = walls & ~ndimage.binary_erosion(walls)
    step = max(1, int(corridor / 4))
    thickness = np.median(RunLengths.of(walls).lengths)
    away = ndimage.distance_transform_edt(~floor[::step, ::step]) * step
    rows, columns = np.nonzero(edges)
    if np.mean(away[rows // step, columns // step] > 1.5 * corridor + thickness) > _MOST_OUTSIDE:
        raise BadInputError(f"its outer wall is broken, cut off or too faint; {_RETAKE}")


def squeeze_in(route: Mask, plain_floor: Mask, corridor: float) -> str | None:
    """Return where the route needs a gap that is narrow or has faint ink across it, or None."""
    tube = ndimage.distance_transform_edt(~route) < 0.6 * corridor
    stretches, _ = ndimage.label(tube & plain_floor)
    if not stretches.any():
        return "all along its way"
    longest = stretches == np.bincount(stretches[stretches > 0]).argmax()
    astray = np.where(route, ndimage.distance_transform_edt(~longest), 0)
    rows, columns = np.nonzero(astray > 0.75 * corridor)
    if not len(rows):
        return None
    first = astray[rows, columns].argmin()
    return _place(columns[first], rows[first], route)


def _place(column: int, row: int, cells: Mask) -> str:
    return f"{column / cells.shape[1]:.0%} across the maze and {row / len(cells):.0%} down"


def require_no_strokes_across(route: Mask, maze: Maze, strokes: Mask, corridor: float) -> None:
    """Refuse a route that crosses a short stroke, which may be a wall.

    At either end of the route, such a stroke is a letter or an arrow.
    """
    pieces, _ = ndimage.label(strokes, ALL_EIGHT)
    ends = [maze.start, *(cell for cell in maze.ends() if route[cell[::-1]])]
    for row, column in ndimage.center_of_mass(strokes, pieces, np.unique(pieces[route & strokes])):
        if min(math.dist((column, row), end) for end in ends) > _AT_AN_END * corridor:
            raise BadInputError(
                f"the route crosses a short stroke that may be a wall, {_place(column, row, route)}"
                "; rub it out, or join it to another wall"
            )


def require_plain_passages(route: Mask, plain_floor: Mask, corridor: float) -> None:
    where = squeeze_in(route, plain_floor, corridor)
    if where is not None:
        raise BadInputError(
            f"the route squeezes through a gap that may be a broken or faint wall, {where}; "
            f"ink it in, or {_RETAKE}"
        )


def require_small_spots(coloured: Mask, ink: Mask, outside: Mask, corridor: float) -> None:
    if not (coloured & ~outside).any():
        return
    depth = ndimage.distance_transform_edt(coloured & ~outside)
    patches, _ = ndimage.label(coloured)
    large = np.isin(patches, np.unique(patches[depth > 0.75 * corridor]))
    if (ndimage.binary_dilation(large, iterations=2) & ink).any():
        raise BadInputError("something coloured hides a part of its walls; use smaller marks")
