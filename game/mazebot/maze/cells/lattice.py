"""Convert between mazes with thin walls and mazes whose walls are blocks or pixels.

"Ink" is a mask of the pixels that are wall. The "pitch" is the distance from one grid line to the
next, and a "post" is the point where grid lines cross.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Ints, Mask
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.limits import MAX_SIDE
from mazebot.maze.run_length_encoding import RunLengths

# The share of a cell's side that is ink. Between these two, the side is neither wall nor open.
_IS_WALL = 0.9
_IS_OPEN = 0.35
_FEW_LINES = 8


class Lattice(NamedTuple):
    """A grid of square cells that was found in an image, and where its lines lie in that image."""

    maze: Maze  # only its walls count, not its start
    columns: Ints  # the first pixel of a line, then of a cell, then of the next line, and so on
    rows: Ints

    def cell_at(self, pixel: tuple[float, float]) -> Cell:
        column, row = (
            int(np.searchsorted(edges[2:-1:2], position, "right"))
            for edges, position in zip((self.columns, self.rows), pixel, strict=True)
        )
        return column, row


def block_of(cell: Cell) -> Cell:
    """Return the block that `as_blocks` turns this cell into."""
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def as_blocks(maze: Maze) -> Maze:
    """Return the same maze with one block for each cell, wall and post."""
    if maze.solid is not None:
        return maze
    solid = np.ones((2 * maze.height + 1, 2 * maze.width + 1), bool)
    solid[1::2, 1::2] = False
    solid[::2, 1::2] = maze.horizontal
    solid[1::2, ::2] = maze.vertical
    start, *goals = map(block_of, (maze.start, *maze.marked_ends()))
    costs = None
    if maze.costs is not None:
        costs = np.ones(solid.shape)
        costs[1::2, 1::2] = 2 * maze.costs - 1  # a move is now two, and costs twice as much
    return replace(Maze.of_blocks(solid, costs), start=start, goals=frozenset(goals))


def as_ink(maze: Maze, pitch: int, line: int) -> Mask:
    """Draw the walls as a mask, with `pitch` pixels a cell. Thin walls are `line` pixels thick."""
    ink = maze.floor_plan.blocked if maze.is_pixels and maze.floor_plan else as_blocks(maze).solid
    assert ink is not None
    for axis, count in enumerate(ink.shape):
        widths = np.resize([line, pitch - line], count) if maze.solid is None else pitch
        ink = ink.repeat(widths, axis)
    return ink


def box_round(ink: Mask) -> tuple[slice, slice]:
    """Return the rows and the columns of the smallest rectangle that holds all the ink."""
    rows = np.flatnonzero(ink.any(axis=1)).tolist()
    columns = np.flatnonzero(ink.any(axis=0)).tolist()
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def as_lines(maze: Maze) -> Maze | None:
    """Return the same maze with thin walls, or None if its blocks or pixels do not show one."""
    if maze.solid is None:
        return maze
    ink = maze.solid if maze.floor_plan is None else maze.floor_plan.blocked
    if maze.costs is not None or not ink.any():
        return None
    rows, columns = box_round(ink)
    ends = [(x - columns.start, y - rows.start) for x, y in (maze.start, *maze.goals)]
    height, width = ink[rows, columns].shape
    if not all(0 <= x < width and 0 <= y < height for x, y in ends):
        return None
    lattice = _one_block_each(ink) or find_lattice(ink[rows, columns])
    if lattice is None:
        return None
    start, *goals = map(lattice.cell_at, ends)
    exits = lattice.maze.exits()
    is_entrance = maze.entrance() or (maze.floor_plan is not None and start in exits)
    ways_out = exits - {start} if is_entrance else ()
    return replace(
        lattice.maze,
        start=start,
        goals=frozenset(goals or ways_out),
        assumed=maze.assumed,
        floor_plan=maze.floor_plan,
    )


def _one_block_each(solid: Mask) -> Lattice | None:
    """Return the lattice if each cell, wall and post is one block, as `as_blocks` makes them."""
    height, width = solid.shape
    has_odd_sides = height % 2 == 1 and width % 2 == 1
    if not has_odd_sides or min(height, width) < 3 or max(height, width) > 2 * MAX_SIDE + 1:
        return None
    posts = solid[::2, ::2]
    cells = solid[1::2, 1::2]
    if not posts.all() or cells.any():
        return None
    walls = Maze(solid[::2, 1::2].copy(), solid[1::2, ::2].copy(), (0, 0))
    return Lattice(walls, np.arange(width), np.arange(height))


def corridor_width(ink: Mask) -> int:
    """Estimate the width of a corridor, in pixels.

    Most gaps between walls, along a row or a column, go straight across a corridor. The others are
    longer.
    """
    lengths = []
    for pixels in (ink, ink.T):
        runs = RunLengths.of(~pixels)
        lengths.append(runs.lengths[(runs.starts > 0) & (runs.stops < pixels.shape[1])])
    between_walls = np.concatenate(lengths)
    return int(np.percentile(between_walls, 25)) if len(between_walls) else max(ink.shape)


def find_lattice(ink: Mask) -> Lattice | None:
    """Find the grid of cells in an image that is cropped to the maze's outer wall.

    Return None unless every wall in the image lies on that grid.
    """
    # The most common run of ink goes across a wall, so it is as long as a wall is thick.
    wide = int(np.bincount(RunLengths.of(ink).lengths).argmax())
    high = int(np.bincount(RunLengths.of(ink.T).lengths).argmax())
    corridor = corridor_width(ink)
    # The pixels by which an edge may be off.
    tolerance = min(1 + max(wide, high) // 2, (corridor - 1) // 2)
    wall_ink, posts = _without_specks(ink, (high, wide), corridor)
    verticals = _lines(wall_ink.T, posts.max(axis=0), high, tolerance)
    horizontals = _lines(wall_ink, posts.max(axis=1), wide, tolerance)
    columns = _edges(verticals, horizontals, wide, tolerance)
    rows = _edges(horizontals, verticals, high, tolerance)
    if columns is None or rows is None or not _has_empty_cells(wall_ink, columns, rows, tolerance):
        return None
    horizontal = _ink_shares(ink, rows, columns)
    vertical = _ink_shares(ink.T, columns, rows).T
    if any(((shares > _IS_OPEN) & (shares < _IS_WALL)).any() for shares in (horizontal, vertical)):
        return None
    lattice = Lattice(Maze(horizontal >= _IS_WALL, vertical >= _IS_WALL, (0, 0)), columns, rows)
    is_of_blocks = min(wide, high) >= corridor
    return None if is_of_blocks and _has_a_door_at_a_post(ink, lattice) else lattice


def _has_a_door_at_a_post(ink: Mask, lattice: Lattice) -> bool:
    """Whether a straight wall lacks a post. Among blocks, that is as wide as any other door."""
    maze, columns, rows = lattice
    has_post = np.logical_or.reduceat(np.logical_or.reduceat(ink, rows)[::2], columns, 1)[:, ::2]
    across = maze.horizontal[:, :-1] & maze.horizontal[:, 1:] & ~has_post[:, 1:-1]
    down = maze.vertical[:-1] & maze.vertical[1:] & ~has_post[1:-1]
    return bool(across.any() or down.any())


def _without_specks(ink: Mask, post: tuple[int, int], corridor: int) -> tuple[Mask, Mask]:
    """Return the ink without letters and specks, and a mask of the posts that stand alone.

    Letters and specks are recognised by being shorter than any wall.
    """
    from scipy import ndimage

    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    boxes = ndimage.find_objects(labels)
    sides = np.array([(0, 0)] + [(y.stop - y.start, x.stop - x.start) for y, x in boxes])
    is_post = (sides == post).all(axis=1)
    is_speck = sides.max(axis=1) < min(corridor, 8 * max(post) + 8)
    is_speck[0] = True
    return ~is_speck[labels], is_post[labels]


def _lines(ink: Mask, has_post: Mask, thickness: int, tolerance: int) -> RunLengths:
    """Return the bands of rows that hold a wall: a run of ink much longer than a wall is thick."""
    runs = RunLengths.of(ink)
    lengths = runs.lengths
    for at_border in (runs.starts <= tolerance, runs.stops >= ink.shape[1] - tolerance):
        if at_border.any():  # the outer wall may be drawn bolder
            lengths[at_border] -= max(0, int(np.median(lengths[at_border])) - thickness)
    is_line = has_post.copy()
    is_line[runs.rows[lengths > 2 * thickness]] = True
    is_line[[0, -1]] = True
    return RunLengths.of(is_line[None])


def _pitch(lines: RunLengths, crossing: RunLengths, thickness: int, tolerance: int) -> float:
    """Return the pixels from line to line. If few lines have a wall, assume square cells."""
    own, other = (_narrowest(each, tolerance) + thickness for each in (lines, crossing))
    spans = lines.starts[1:] - lines.stops[:-1] + thickness
    guesses = [own, other]
    if len(spans) < _FEW_LINES:  # among many, some two would be just one cell apart
        guesses += [own / 2, own / 3]
    if len(spans) < 4:
        guesses.insert(0, min(own, other))
    return next((guess for guess in guesses if _is_whole(spans / guess).all()), own)


def _narrowest(lines: RunLengths, tolerance: int) -> float:
    gaps = lines.starts[1:] - lines.stops[:-1]
    return float(np.mean(gaps[gaps <= gaps.min() + tolerance]))


def _is_whole(cells: Any) -> Any:
    return np.abs(cells - np.maximum(np.round(cells), 1)) < 0.15


def _edges(lines: RunLengths, crossing: RunLengths, thickness: int, tolerance: int) -> Ints | None:
    """Return the first pixel of each line and of each row of cells, alternately.

    Return None if the lines do not form a grid.
    """
    fewer, more = sorted([len(lines.rows), len(crossing.rows)])
    if fewer < 2 or more < 3 or (lines.lengths[1:-1] > thickness + tolerance).any():
        return None
    gaps = lines.starts[1:] - lines.stops[:-1]
    pitch = max(_pitch(lines, crossing, thickness, tolerance), thickness + 1)
    edges = [0]
    for start, gap in zip(lines.stops[:-1].tolist(), gaps.tolist(), strict=True):
        # A hall may span lines that have no wall anywhere.
        cells = (gap + thickness) / pitch
        count = round(cells) if _is_whole(cells) else 1
        for n in range(count):
            first, last = (start + round(m * (gap + thickness) / count) for m in (n, n + 1))
            edges += [first, last - thickness]
    return np.array(edges) if len(edges) // 2 <= MAX_SIDE else None


def _has_empty_cells(ink: Mask, columns: Ints, rows: Ints, tolerance: int) -> bool:
    """Return whether the inside of every cell is free of ink."""
    from scipy import ndimage

    inside = []
    for edges, size in ((rows, ink.shape[0]), (columns, ink.shape[1])):
        in_cell = np.searchsorted(edges, np.arange(size), "right") % 2 == 0
        inside.append(ndimage.minimum_filter1d(in_cell, 2 * tolerance + 1))
    return all(part.any() for part in inside) and not ink[np.ix_(*inside)].any()


def _ink_shares(ink: Mask, rows: Ints, columns: Ints) -> Floats:
    """Return the share of ink on the top side of each cell, and on the bottom of the last row."""
    lines = np.logical_or.reduceat(ink, rows, axis=0)[::2]
    widths = np.maximum(np.diff(columns)[1::2], 1)
    return np.add.reduceat(lines, columns, axis=1, dtype=int)[:, 1::2] / widths
