"""A table of numbers in which each of a cell's four lowest bits stands for one side.

Programs differ on which bit is which side, and on whether a set bit is a wall or a way through.
The table shows both: neighbours agree on the side that they share, and the outer wall is closed.
"""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.default_ends import through_the_border
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.limits import MAX_SIDE, require_within_limit

_HEX_ROW = r"[0-9A-F]{3,}|(?:(?:0X)?0?[0-9A-F][,;\t ]+){2,}+(?:(?:0X)?0?[0-9A-F])?"
_HEX_ROWS = re.compile(rf"\s*((?:(?:{_HEX_ROW})[^\S\n]*\n\s*){{3,}})", re.IGNORECASE)
_CELL = r"[^\d\n]*(\d{1,4})\W*?,\W*(\d{1,4})[^\d\n]*\s+"
_ENDS = re.compile(2 * _CELL)
_MIN_CELLS = 16  # in a smaller table of costs, the bits may agree by chance
_NEARLY_ALL = 0.95  # share of the neighbours; no table of costs agrees so well
_NOTE = "its numbers are taken as a bit for each side of a cell, because all neighbours agree"


def maze_of(table: Ints) -> Maze | None:
    """Return the maze that the numbers describe, or None if they are not such bits."""
    if table.size < _MIN_CELLS or min(table.shape) < 3:
        return None
    bits = [table & bit > 0 for bit in (1, 2, 4, 8)]
    if not all(bit.any() and not bit.all() for bit in bits):
        return None
    north, east, south, west = min(permutations(bits), key=lambda sides: _clashes(*sides).sum())
    clashes = _clashes(north, east, south, west)
    if clashes.any():
        if clashes.mean() > 1 - _NEARLY_ALL or not all(0.2 < bit.mean() < 0.8 for bit in bits):
            return None
        column, row = cells_of(clashes)[0]
        raise BadInputError(
            f"its numbers seem to be a bit for each wall, but cell {column},{row} disagrees with "
            "the one above it or to its left"
        )
    require_within_limit(max(table.shape), MAX_SIDE)
    horizontal = np.vstack([north, south[-1:]])
    vertical = np.hstack([west, east[:, -1:]])
    if horizontal[[0, -1]].mean() + vertical[:, [0, -1]].mean() < 1:
        horizontal = ~horizontal
        vertical = ~vertical
    return _with_ends(Maze(horizontal, vertical, (0, 0), assumed={"bits": _NOTE}), table >> 4)


def _clashes(north: Mask, east: Mask, south: Mask, west: Mask) -> Mask:
    """Return the cells that disagree with the neighbour above or to the left."""
    clashes = np.zeros_like(north)
    clashes[1:] |= north[1:] != south[:-1]
    clashes[:, 1:] |= west[:, 1:] != east[:, :-1]
    return clashes


def _with_ends(walls: Maze, flags: Ints) -> Maze:
    """`flags` holds each cell's higher bits. Two cells with flags of their own are the ends."""
    flagged = cells_of(flags != np.median(flags))
    if len(flagged) == 2:
        start, goal = sorted(flagged, key=lambda cell: flags[cell[::-1]])
        note = "the two cells with a higher bit are taken as its start and its goal"
        return replace(walls.between(start, goal), assumed={**walls.assumed, "ends": note})
    maze = through_the_border(walls, False)
    if flagged:
        why = "some of its cells have a higher bit, which may mark its ends"
    elif not maze.openings and maze.goals.isdisjoint(maze.reachable()):
        why = "it has no opening, and no way joins its corners, so its ends are not clear"
    else:
        return maze
    return replace(maze, unclear={"start": why, "goal": why})


def is_hexadecimal(head: list[str]) -> bool:
    """Whether a file begins with rows of hexadecimal digits, among which are several letters."""
    rows = _HEX_ROWS.match("\n".join(head) + "\n")
    digits = set(rows[1].upper()) if rows else set()
    return len(digits & set("ABCDEF")) > 2 and not digits.isdisjoint("23456789")


def _digits_in(row: str) -> list[str]:
    fields = re.findall(r"\w+", row)
    return fields if len(fields) > 1 else list(fields[0])


def parse_hexadecimal(text: str) -> Maze:
    """Read a digit for each cell. The start and the goal may follow, each as `COLUMN,ROW`."""
    found = _HEX_ROWS.match(text + "\n")
    rows = [_digits_in(row) for row in found[1].split("\n") if row.strip()] if found else []
    require_within_limit(max([len(rows), *map(len, rows)]), MAX_SIDE)
    if found is None or len(set(map(len, rows))) > 1:
        raise BadInputError("its rows of hexadecimal digits differ in length")
    maze = maze_of(np.array([[int(digit, 16) for digit in row] for row in rows]))
    if maze is None:
        raise BadInputError("its digits seem to be a bit for each wall, but neighbours disagree")
    ends = _ENDS.match(text + "\n", found.end())
    if ends is None:
        return maze
    numbers = list(map(int, ends.groups()))
    note = "the two lines below the maze are taken as its start and its goal, each as COLUMN,ROW"
    return replace(maze.between(numbers[:2], numbers[2:]), assumed={"bits": _NOTE, "ends": note})
