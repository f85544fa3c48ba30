"""A CSV matrix: 0 for floor and 1 for a wall, or else the cost of entering each cell."""

import math
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from statistics import mode
from typing import Any

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Ints
from mazebot.maze.cells.default_ends import for_blocks, has_outer_wall
from mazebot.maze.cells.graph import entry_costs
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import header, wall_bits
from mazebot.maze.formats.drawings import (
    Letters,
    TextDrawing,
    assemble,
    require_bottom_wall,
    split_levels,
    write_levels,
)
from mazebot.maze.formats.drawn_tables import MOST_KINDS, cost_or_end, drawn_with
from mazebot.maze.formats.marks import LETTERS, Mark, require_few
from mazebot.maze.formats.tables import Row, as_number, find, require_clear_numbers, rows_of
from mazebot.maze.formats.text_lines import Line, common_width, maze_rows
from mazebot.maze.limits import MAX_SIDE, require_within_limit

MAX_COST = 1e12

_WALL = math.inf
_LABELS = 100  # extra rows or columns that are allowed for labels
_COORDINATES = 8  # columns
_LONG = 5  # rows to a column
_COMMON = 3  # cells that hold one number
_ROOMY = 32  # cells; in a smaller table, any number may stand alone
_NAMED = {"#": _WALL, "x": _WALL, "true": 1.0, "false": 0.0, ".": 0.0}
_COSTS = "it is not all 0 and 1, so its numbers are costs, and 0 or less is a wall"


def value_of(field: str) -> float | None:
    """Return a field's number: None for plain floor, and NaN for a field that is not a cell."""
    rest = field[len(_letters(field)) :].strip().lower()
    return _NAMED.get(rest, as_number(rest)) if rest else None


def is_cell(field: str) -> bool:
    value = value_of(field)
    return value is None or not math.isnan(value)


def parse(text: str) -> Maze | Tower:
    levels = split_levels(text)
    tables = list(map(_table, levels))
    fields = set().union(*(row.fields for rows in tables for row in rows))
    marks = {field: _marks_in(field) for field in fields}
    values = {field: None if marks[field] == field else value_of(field) for field in fields}
    if len(tables) == 1 and (of_bits := _of_wall_bits(tables[0], values)):
        return of_bits
    drawn = drawn_with(tables[0], values) if len(tables) == 1 else None
    if drawn is not None:
        usual: dict[float | None, float] = {drawn.wall: 1, drawn.floor: 0, _WALL: _WALL}
        values = {field: usual.get(value) for field, value in values.items()}
        marks |= {field: field for field in drawn.marks}
        values |= dict.fromkeys(drawn.marks)
    drawings = [_read(rows, values, marks) for rows in tables]
    alone = assemble(levels, drawings, for_blocks)
    maze = header.with_ends_beside(levels[0], [row.line for row in tables[0]], alone)
    if isinstance(maze, Maze) and not any(marks.values()):
        has_costs = "costs" in maze.assumed
        has_a_header = maze is not alone
        # It has just one cost, or else its first corner is a wall.
        is_in_doubt = len({*values.values(), 0}) == 2 if has_costs else maze.start != (0, 0)
        if has_a_header or is_in_doubt:
            _require_a_sure_wall(maze, wall=0 if has_costs else 1)
    if drawn is not None and drawn.note:
        return replace(maze, assumed={**maze.assumed, "walls": drawn.note})
    if isinstance(maze, Maze) and "costs" in maze.assumed and "start" in maze.assumed:
        _require_costs_to_fit(maze, tables[0], values)
    return maze


def _require_a_sure_wall(maze: Maze, wall: int) -> None:
    """Refuse a table with no route, if only a habit says which number is the wall."""
    is_walled = has_outer_wall(maze) and len(maze.openings) <= 2
    if not (is_walled or maze.unclear) and maze.ends().isdisjoint(maze.reachable()):
        raise BadInputError(
            f"it has no route if {wall} is the wall, but {wall} may be its floor; "
            "write # for the walls, and S and G for the ends"
        )


def _require_costs_to_fit(maze: Maze, rows: list[Row], values: dict[str, float | None]) -> None:
    """Refuse an unmarked table of costs that is more likely something else."""
    is_long = maze.width <= _COORDINATES and maze.height >= _LONG * maze.width
    if is_long or _are_points_under_a_size(rows):
        raise BadInputError(
            f"its {maze.height} rows of {maze.width} numbers seem to be a list of points or of "
            "links; give links the header from,to,cost, or mark S and G in a table of costs"
        )
    if all(re.fullmatch("[01]{2,}", field) for field in values) and "01" in {f[:2] for f in values}:
        raise BadInputError("its fields seem to be bits for a cell's walls, in an unknown order")
    # Two lone numbers among a few common ones are the ends of a drawing, whose walls are unknown.
    counts = Counter(field for row in rows for field in row.fields).most_common()
    lone = {field for field, count in counts if count < _COMMON}
    are_lone = len(lone) == 2 and counts[-2][1] == 1 and maze.width * maze.height >= _ROOMY
    if are_lone and len(counts) <= MOST_KINDS and 0 in values.values():
        raise cost_or_end(*next(find(lone, rows)))
    # With nearly only 0 and 1, and no route as costs, 0 may well be its floor.
    others = {field for field, value in values.items() if value not in (0, 1, None, _WALL)}
    found = list(islice(find(others, rows), maze.width * maze.height // 10 + 1))
    is_rare = 0 < len(found) <= maze.width * maze.height // 10
    if is_rare and (maze.ends() - {maze.start}).isdisjoint(maze.reachable()):
        raise cost_or_end(*found[0])


def _are_points_under_a_size(rows: list[Row]) -> bool:
    """Whether it is pairs of whole numbers, and the first is larger than all the others."""
    if len(rows) < 3 or not all(row.used == 2 and header.is_numbers(row.line) for row in rows):
        return False
    size, *points = np.array([header.numbers_in([row.line])[:2] for row in rows])
    return bool((points < size).all())


def from_array(source: Any) -> Maze:
    """Make a maze from a 2D array, in which anything but zero is a wall."""
    try:
        array = np.asarray(source)
    except ValueError:
        raise BadInputError("the array's rows differ in length") from None
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise BadInputError("a maze must be a file's path, or numbers in rows and columns")
    return for_blocks(Maze.of_blocks(array != 0), False)


def _table(lines: list[Line]) -> list[Row]:
    filled = [line.text for line in lines if line.text.strip(" \t,;")]
    # Check the size roughly first, because splitting every row of a huge file takes seconds.
    separators = (text.count(separator) for text in filled for separator in ",;\t")
    require_within_limit(max(len(filled), *separators, 0) - _LABELS)
    rows = _without_labels(rows_of([line for line in lines if not header.is_a_note(line)]))
    others = len(filled) - len(rows)
    is_a_header = others > 2 and others >= len(rows) and all(row.used <= 2 for row in rows)
    if not rows or is_a_header or others > max(2 * len(rows), 2):  # it is mostly something else
        raise BadInputError(
            "not a maze: no row of posts such as o---o, of blocks such as #..#, or of numbers"
        )
    rows = _without_header(rows)
    lines = [row.line for row in rows]
    width = common_width(lines, [row.used for row in rows], [len(row.fields) for row in rows])
    require_clear_numbers(rows)
    return [Row(line, fields[:width]) for line, fields in rows]


def _without_header(rows: list[Row]) -> list[Row]:
    """Remove the short rows of numbers above and below, if they are its size or its ends."""
    width = mode(row.used for row in reversed(rows))

    def is_no_row(row: Row) -> bool:
        return row.used != width and header.is_numbers(row.line)

    above = list(takewhile(lambda row: row.used < width and is_no_row(row), rows))
    numbers = header.numbers_in([row.line for row in above])
    below = len(list(takewhile(is_no_row, reversed(rows))))
    for stop in (len(rows), len(rows) - below):
        if header.gives_size(numbers, width, stop - len(above)):
            return rows[len(above) : stop]
    inner = rows[len(above) : len(rows) - below]
    beside = [row.line for row in above + rows[len(rows) - below :]]
    are_ends = [len(header.numbers_in([line])) for line in beside] == [2, 2] and width > 4
    return inner if are_ends else rows


def _of_wall_bits(rows: list[Row], values: dict[str, float | None]) -> Maze | None:
    """Return the maze, if the numbers are not costs but a bit for each side of a cell.

    A cell is one number, or in a square maze a row of four bits.
    """
    side = math.isqrt(len(rows))
    is_of_rows = len(rows[0].fields) == 4 < side and side**2 == len(rows)
    numbers = range(2) if is_of_rows else range(256)
    may_be_bits = is_of_rows or (len(values) > 4 and len(rows) <= MAX_SIDE)
    if not may_be_bits or not all(value in numbers for value in values.values()):
        return None
    table: Ints = np.array([list(map(values.get, row.fields)) for row in rows], int)
    if is_of_rows:
        table = (table << np.arange(4)).sum(axis=1).reshape(side, side)
    return wall_bits.maze_of(table)


def _read(rows: list[Row], values: dict[str, float | None], marks: dict[str, str]) -> TextDrawing:
    """Read one level.

    `values` holds the fields of all levels, because together they decide if the numbers are costs.
    """
    numbers = set(values.values()) - {None, _WALL}
    invalid = {field for field, value in values.items() if _is_invalid(value)}
    for field, (column, _), line in find(invalid, rows):
        expected = f"expected a number up to {MAX_COST:g}, #, S or G"
        raise line.error(f"found {field[:20]!r} in column {column + 1}, {expected}")
    # In a spreadsheet the floor may be left empty. Among numbers other than 1, that is a mistake.
    if numbers - {1}:
        for _, (column, _), line in find({""}, rows):
            raise line.error(f"column {column + 1} is empty")
    is_binary = numbers <= {0, 1} and (0 in numbers or "" in values)
    plain_floor = 0.0 if is_binary else 1.0
    meaning = {field: plain_floor if value is None else value for field, value in values.items()}
    table = np.array([list(map(meaning.__getitem__, row.fields)) for row in rows])
    found = []
    for field, cell, line in find({field for field in marks if marks[field]}, rows):
        characters = list(_letters(field)) or [field]
        found += [Mark(character, cell, line) for character in characters]
        require_few(found)
    drawing = TextDrawing(Maze.of_blocks(table != 0) if is_binary else _of_costs(table), found)
    require_bottom_wall(drawing, rows[-1].line)
    return drawing


def _letters(field: str) -> str:
    """Return the letters S, G, U and D that the field begins with."""
    return field[: len(field) - len(field.lstrip(LETTERS + LETTERS.lower()))].upper()


def _marks_in(field: str) -> str:
    """Return a field's marks: its letters, or all of it if that is one odd character."""
    return field if len(field) == 1 and not is_cell(field) else _letters(field)


def _is_invalid(value: float | None) -> bool:
    if value is None or value == _WALL:
        return False
    return math.isnan(value) or value > MAX_COST


def _of_costs(table: Floats) -> Maze:
    solid = (table <= 0) | (table == _WALL)
    return replace(Maze.of_blocks(solid, np.where(solid, 1.0, table)), assumed={"costs": _COSTS})


def _without_labels(rows: list[Row]) -> list[Row]:
    """Remove any title, caption and margin, and the row and column numbers that pandas writes."""

    def is_row(row: Row) -> bool:
        sample = [field for field in row.fields[:20] if field]
        return 2 * sum(map(is_cell, sample)) > len(sample)

    rows = rows[maze_rows(list(map(is_row, rows)))]
    margin = min((next(n for n, f in enumerate(row.fields) if f) for row in rows), default=0)
    rows = [Row(line, fields[margin:]) for line, fields in rows]
    if len(rows) > 1:
        top = rows[0].fields[: rows[0].used]
        index = 0 if top[0] else 1  # an empty corner stands above a column of row numbers
        if len(top) > 2 and top[index:] == list(map(str, range(len(top) - index))):
            return [Row(line, fields[index:]) for line, fields in rows[1:]]
    return rows


def render(maze: Maze | Tower) -> str:
    text = write_levels(maze, partial(_draw, has_costs=entry_costs(maze) is not None))
    # With no 0 at all, walls of 1 would be read as costs.
    is_plain = entry_costs(maze) is not None or re.search("^0|,0", text, re.MULTILINE)
    return text if is_plain else re.sub("(^|,)1", r"\1#", text, flags=re.MULTILINE)


def _draw(maze: Maze, letters: Letters, *, has_costs: bool) -> str:
    assert maze.solid is not None
    costs = np.ones(maze.solid.shape) if maze.costs is None else maze.costs
    numbers = np.where(maze.solid, -1, costs) if has_costs else maze.solid
    distinct, index = np.unique(numbers, return_inverse=True)
    texts = [repr(float(number)).removesuffix(".0") for number in distinct]
    page = np.array(texts, object)[index.reshape(numbers.shape)]
    for (column, row), text in letters.items():
        cost = "" if costs[row, column] == 1 else page[row, column]
        page[row, column] = text + cost
    return "".join(",".join(row) + "\n" for row in page)
