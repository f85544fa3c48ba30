"""Block text: a character for each cell, with `#` for a wall and a digit for a cost."""

import re
from collections import Counter
from dataclasses import replace
from statistics import mode

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import for_blocks
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import header
from mazebot.maze.formats.blank_floor import rectangle_of
from mazebot.maze.formats.door_labels import with_labels_as_marks
from mazebot.maze.formats.drawings import (
    Letters,
    TextDrawing,
    assemble,
    require_bottom_wall,
    split_levels,
    write_levels,
)
from mazebot.maze.formats.legend import Legend
from mazebot.maze.formats.marks import KNOWN, Mark, require_few
from mazebot.maze.formats.matrix import is_cell
from mazebot.maze.formats.tables import rows_of
from mazebot.maze.formats.text_lines import Line, lines_of, maze_rows

_COSTS = "123456789"
_LETTERS_APART = re.compile(r'(("."|[^\s,;])?[,;\t] ?){2,}("."|[^\s,;])?')


def _is_row(text: str, legend: Legend) -> bool:
    """Return whether a line is a row of the maze.

    A damaged row counts too, because it must be reported and not skipped as a title.
    """
    text = text.strip()
    if not text or re.search("[,;\t]", text) or legend.has_word(text) or header.SIZE.match(text):
        return False
    cells = text.replace(" ", "")
    is_mostly_floor = 2 * sum(map(cells.count, set(legend.floors))) > len(cells)
    return is_mostly_floor or _is_only_blocks(text, legend)


def _is_only_blocks(text: str, legend: Legend) -> bool:
    """Whether a row cannot be one of a matrix: it has a wall, or its cells touch each other."""
    cells = set(legend.floors + _COSTS + KNOWN + ".") - {" "}
    return any(wall in text for wall in legend.walls) or set(text.strip().upper()) <= cells


def matches(head: list[str], legend: Legend) -> bool:
    """Return whether the first lines of a file look like block text."""
    drawn = set(legend.walls + legend.floors + ".") - {" "}
    lines = [line for line in head if line.strip()]
    rows = [line for line in lines if _is_row(line, legend) and _is_only_blocks(line, legend)]
    return 3 * sum(not drawn.isdisjoint(row) for row in rows) >= len(lines) > 0


def from_table(text: str, head: list[str]) -> str | None:
    """Return a table of letters, as a spreadsheet saves it, as block text. Or return None."""
    rows = [line for line in head if _LETTERS_APART.fullmatch(line.strip())]
    counts = Counter(re.findall(r"[^\s,;\d\"]", "".join(rows).upper()))
    few = max(2, len(re.findall(r"\d", "".join(rows))) / 10)  # among numbers, these are marks
    is_drawn = any(count > few and not is_cell(letter) for letter, count in counts.items())
    if not is_drawn or len(rows) < max(3, sum(bool(line.strip()) for line in head) - 2):
        return None
    lines = lines_of(text)
    blocks = [""] * len(lines)  # so that each row keeps its line's number
    table = [
        row
        for row in rows_of(lines)
        if all(len(field) < 2 for field in row.fields)
        and not (header.is_numbers(row.line) and row.used <= 2)  # that is its size
    ]
    width = max((row.used for row in table), default=0)  # a separator may end each row
    for row in table:
        blocks[row.line.number - 1] = "".join(field or "." for field in row.fields[:width])
    return "\n".join(blocks)


def parse(text: str, legend: Legend) -> Maze | Tower:
    levels = split_levels(with_labels_as_marks(text, legend.walls))
    tables = [_maze_lines(lines, legend) for lines in levels]
    drawings = [_read(lines, legend) for lines in tables]
    if len(drawings) == 1:
        drawings = [_with_digits_as_ends(drawings[0], tables[0])]
    maze = header.with_ends_beside(levels[0], tables[0], assemble(levels, drawings, for_blocks))
    return replace(maze, assumed={**maze.assumed, "legend": legend.note}) if legend.note else maze


def _maze_lines(every_line: list[Line], legend: Legend) -> list[Line]:
    """Return a line for each row, without any title, header, caption, indent or padding."""
    is_row = [_is_row(line.text, legend) for line in every_line]
    widths = [len(line.text.strip()) for line, row in zip(every_line, is_row, strict=True) if row]
    if not widths:
        raise every_line[0].error("no row of blocks such as #..#")
    width = mode(widths[::-1])
    height = len(widths) - 1  # if the first of them is a header
    for number, line in enumerate(every_line):
        is_short = len(line.text) < width - 1
        is_a_header = header.is_numbers(line) or header.begins_with_size(line, width, height)
        if is_row[number] and not (is_short and is_a_header):
            break
        is_row[number] = False
    return rectangle_of(every_line[maze_rows(is_row)], legend)


def _read(lines: list[Line], legend: Legend) -> TextDrawing:
    mark = re.compile(f"[^{re.escape(legend.walls + legend.floors)}{_COSTS}]")
    marks = []
    for row, line in enumerate(lines):
        marks += [Mark(found[0], (found.start(), row), line) for found in mark.finditer(line.text)]
        require_few(marks)
    codes = np.array([line.text for line in lines]).view(np.uint32).reshape(len(lines), -1)
    solid = np.isin(codes, list(map(ord, set(legend.walls))))
    is_cost = (codes > ord("1")) & (codes <= ord("9")) & ~solid
    costs = np.where(is_cost, codes - float(ord("0")), 1) if is_cost.any() else None
    drawing = TextDrawing(Maze.of_blocks(solid, costs), marks)
    require_bottom_wall(drawing, lines[-1])
    return drawing


def _with_digits_as_ends(drawing: TextDrawing, lines: list[Line]) -> TextDrawing:
    """In a maze with no mark, two different digits that are its only ones are ends, not costs."""
    text = "".join(line.text for line in lines)
    digits = [digit for digit in _COSTS if digit in text]
    if drawing.marks or [text.count(digit) for digit in digits] != [1, 1]:
        return drawing
    places = [divmod(text.index(digit), drawing.walls.width) for digit in digits]
    marks = [Mark(lines[row].text[column], (column, row), lines[row]) for row, column in places]
    return TextDrawing(replace(drawing.walls, costs=None), marks)


def render(maze: Maze | Tower) -> str:
    return write_levels(maze, _draw)


def _draw(maze: Maze, letters: Letters) -> str:
    """Return one level as text. Floor is written as dots, because editors trim spaces."""
    assert maze.solid is not None
    costs = np.ones(maze.solid.shape) if maze.costs is None else maze.costs
    is_crowded = any(len(text) > 1 or costs[cell[::-1]] != 1 for cell, text in letters.items())
    if is_crowded or not np.isin(costs, range(1, 10)).all():
        raise BadInputError("a cell of this maze needs more than one character; write it as .csv")
    page = np.array(list("#.23456789"))[np.where(maze.solid, 0, costs.astype(int))]
    for (column, row), letter in letters.items():
        page[row, column] = letter
    return "".join(row + "\n" for row in page.view(f"U{maze.width}").ravel().tolist())
