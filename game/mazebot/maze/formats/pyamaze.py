"""The CSV file of the pyamaze library: a row for each cell, with 1 for each side that is open."""

import re

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.text_lines import lines_of
from mazebot.maze.limits import MAX_SIDE, require_within_limit

_HEADER = re.compile(r"\W*cell\W+E\W+W\W+N\W+S\b.*", re.IGNORECASE)
_ROW = re.compile(r"\W*([1-9]\d{0,8})\W+([1-9]\d{0,8})" + 4 * r"\W+([01])" + r"\b.*")
_ENDS = {
    "start": "no S, so the start is the bottom right corner, as in pyamaze",
    "goal": "no G, so the goal is the top left corner, as in pyamaze",
}


def matches(head: list[str]) -> bool:
    return any(map(_HEADER.fullmatch, head))


def parse(text: str) -> Maze:
    """A cell is `(row, column)`, counted from 1 at the top left."""
    lines = [line for line in lines_of(text) if re.search(r"\w", line.text)]
    header = next(number for number, line in enumerate(lines) if _HEADER.fullmatch(line.text))
    cells = []
    for line in lines[header + 1 :]:
        found = _ROW.fullmatch(line.text)
        if found is None:
            raise line.error('expected a cell and its four sides, such as "(1, 1)",0,0,0,1')
        cells.append(list(map(int, found.groups())))
    table = np.array(cells, int).reshape(-1, 6)
    height, width = map(int, table[:, :2].max(axis=0, initial=1))
    require_within_limit(max(height, width), MAX_SIDE)
    is_open = np.full((height, width, 4), -1)
    is_open[table[:, 0] - 1, table[:, 1] - 1] = table[:, 2:]
    if len(table) != height * width or is_open.min() < 0:
        raise BadInputError(f"it must have one row for each of its {width}x{height} cells")
    east, west, north, south = np.moveaxis(is_open == 0, 2, 0)
    if (north[1:] != south[:-1]).any() or (west[:, 1:] != east[:, :-1]).any():
        raise BadInputError("two cells disagree on the wall between them")
    horizontal = np.vstack([north, south[-1:]])
    vertical = np.hstack([west, east[:, -1:]])
    return Maze(horizontal, vertical, (width - 1, height - 1), frozenset([(0, 0)]), _ENDS)
