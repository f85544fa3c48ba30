"""A CSV matrix: 0 for floor and 1 for a wall, or else the cost of entering each cell."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from statistics import mode
from typing import Any

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats
from mazebot.maze.cells.default_ends import for_blocks
from mazebot.maze.cells.graph import entry_costs
from mazebot.maze.cells.grid import Cell, Maze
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
from mazebot.maze.formats.marks import LETTERS, Mark, require_few
from mazebot.maze.formats.tables import Row, as_number, require_clear_numbers, rows_of
from mazebot.maze.formats.text_lines import Line, common_width, maze_rows
from mazebot.maze.formats.wall_numbers import wall_and_floor
from mazebot.maze.limits import MAX_SIDE, require_within_limit

MAX_COST = 1e12

_WALL = math.inf
_LABELS = 100  # extra rows or columns that are allowed for labels
_SMALL = 16  # cells; in a smaller table, any number is rare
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
    unusual = wall_and_floor(tables[0], values) if len(tables) == 1 else None
    if unusual:
        wall, floor = unusual
        usual: dict[float | None, float] = {wall: 1, floor: 0}
        ends = [field for field, value in values.items() if value not in (None, *unusual)]
        values = {field: usual.get(value) for field, value in values.items()}
    else:
        ends = _numbers_as_ends(tables[0], values)
    for field in ends:
        marks[field] = field
        values[field] = None
    drawings = [_read(rows, values, marks) for rows in tables]
    above = [line for line in levels[0] if line.number < tables[0][0].line.number]
    maze = header.with_ends_from(header.numbers_in(above), assemble(levels, drawings, for_blocks))
    if unusual:
        note = f"{floor:g} makes corridors, so it is taken as floor, and {wall:g} as a wall"
        return replace(maze, assumed={**maze.assumed, "walls": note})
    if isinstance(maze, Maze) and "costs" in maze.assumed and "start" in maze.assumed:
        _require_costs_to_fit(maze, tables[0], values)
    return maze


def _require_costs_to_fit(maze: Maze, rows: list[Row], values: dict[str, float | None]) -> None:
    """Refuse a table of nearly only 0 and 1 that has no route as costs: 0 may well be its floor."""
    others = {field for field, value in values.items() if value not in (0, 1, None, _WALL)}
    found = list(islice(_find(others, rows), maze.width * maze.height // 10 + 1))
    is_rare = 0 < len(found) <= maze.width * maze.height // 10
    if is_rare and (maze.ends() - {maze.start}).isdisjoint(maze.reachable()):
        raise _cost_or_end(*found[0])


def _cost_or_end(field: str, cell: Cell, line: Line) -> BadInputError:
    return line.error(
        f"the {field} in column {cell[0] + 1} may be a cost or an end; write S and G for the "
        "ends, or else # for the walls"
    )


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
    rows = _without_labels(rows_of([line for line in lines if not header.SIZE.match(line.text)]))
    if not rows or len(filled) > max(3 * len(rows), len(rows) + 2):  # it is mostly something else
        raise BadInputError(
            "not a maze: no row of posts such as o---o, of blocks such as #..#, or of numbers"
        )
    rows = _without_header(rows)
    lines = [row.line for row in rows]
    width = common_width(lines, [row.used for row in rows], [len(row.fields) for row in rows])
    require_clear_numbers(rows)
    return [Row(line, fields[:width]) for line, fields in rows]


def _without_header(rows: list[Row]) -> list[Row]:
    """Remove the short rows at the top, if they begin with the size of the rest."""
    width = mode(row.used for row in reversed(rows))
    short = list(takewhile(lambda row: row.used < width and header.is_numbers(row.line), rows))
    numbers = header.numbers_in([row.line for row in short])
    return rows[len(short) :] if header.gives_size(numbers, width, len(rows) - len(short)) else rows


def _of_wall_bits(rows: list[Row], values: dict[str, float | None]) -> Maze | None:
    """Return the maze, if the numbers are not costs but a bit for each side of a cell."""
    if (
        len(values) < 5
        or len(rows) > MAX_SIDE
        or not all(value in range(16) for value in values.values())
    ):
        return None
    return wall_bits.maze_of(np.array([list(map(values.get, row.fields)) for row in rows], np.int8))


def _numbers_as_ends(rows: list[Row], values: dict[str, float | None]) -> list[str]:
    """Return the two numbers that mark the start and the goal in a table of 0 and 1, if any do.

    Some courses write them so. Read as costs, they would swap the walls and the floor, so a few
    other numbers that are not clearly the two ends are refused.
    """
    others = {field for field, value in values.items() if value not in (0, 1, None)}
    if not 0 < len(others) <= 4 or not {0, 1} <= set(values.values()):
        return []
    cells = len(rows) * len(rows[0].fields)
    few = max(2, cells // 20)
    rare = {field for field in others if 1 < (values[field] or 0) < _WALL}
    found = list(islice(_find(others, rows), few + 1))
    if rare != others or not 0 < len(found) <= few:
        return []
    sides = [field for row in rows[1:-1] for field in (row.fields[0], row.fields[-1])]
    border = [values[field] for field in rows[0].fields + rows[-1].fields + sides]
    zeros = sum(values[field] == 0 for row in rows for field in row.fields)
    is_walled = border.count(1) >= max(0.8 * len(border), len(border) - 4) and 5 * zeros > cells
    is_marked = None in values.values()
    if is_walled and len(found) == len(others) == 2 and not is_marked:
        return list(others)
    is_plain = len(found) <= 2 and not is_marked and cells >= _SMALL
    if 3 * zeros > cells and (is_walled or is_plain):
        raise _cost_or_end(*found[0])
    return []


def _read(rows: list[Row], values: dict[str, float | None], marks: dict[str, str]) -> TextDrawing:
    """Read one level.

    `values` holds the fields of all levels, because together they decide if the numbers are costs.
    """
    numbers = set(values.values()) - {None, _WALL}
    invalid = {field for field, value in values.items() if _is_invalid(value)}
    for field, (column, _), line in _find(invalid, rows):
        expected = f"expected a number up to {MAX_COST:g}, #, S or G"
        raise line.error(f"found {field[:20]!r} in column {column + 1}, {expected}")
    # In a spreadsheet the floor may be left empty. Among numbers other than 1, that is a mistake.
    if numbers - {1}:
        for _, (column, _), line in _find({""}, rows):
            raise line.error(f"column {column + 1} is empty")
    is_binary = numbers <= {0, 1} and (0 in numbers or "" in values)
    plain_floor = 0.0 if is_binary else 1.0
    meaning = {field: plain_floor if value is None else value for field, value in values.items()}
    table = np.array([list(map(meaning.__getitem__, row.fields)) for row in rows])
    found = []
    for field, cell, line in _find({field for field in marks if marks[field]}, rows):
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


def _find(wanted: set[str], rows: list[Row]) -> Iterator[tuple[str, Cell, Line]]:
    """Yield each wanted field, with its cell and its line."""
    for number, (line, fields) in enumerate(rows):
        if not wanted.isdisjoint(fields):
            yield from ((f, (n, number), line) for n, f in enumerate(fields) if f in wanted)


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
