"""Block text: a character for each cell, with `#` for a wall and a digit for a cost."""

import re

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import for_blocks
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats.drawings import (
    GOAL,
    CellLetter,
    Letters,
    Line,
    TextDrawing,
    assemble,
    common_width,
    maze_rows,
    require_bottom_wall,
    split_levels,
    write_levels,
)

_WALLS = "#\N{FULL BLOCK}"
_UNEXPECTED = re.compile(rf"[^{_WALLS} .1-9SGEUD]", re.IGNORECASE)
_LETTER = re.compile("[SGEUD]", re.IGNORECASE)
_WORD = re.compile(r"(?![SGEUD]+\b)\b[^\W\d]{2}", re.IGNORECASE)


def _is_row(text: str) -> bool:
    """Return whether a line is a row of the maze.

    A damaged row counts too, because it must be reported and not skipped as a title.
    """
    text = text.strip()
    if re.search("[,;\t]", text) or _WORD.search(text):
        return False
    return bool(re.search(f"[{_WALLS}]", text) or re.fullmatch(r"[.1-9SGEUDsgeud]+", text))


def matches(head: list[str]) -> bool:
    """Return whether the first lines of a file look like block text."""
    lines = [line for line in head if line.strip()]
    rows = [line for line in lines if _is_row(line) and re.search(f"[{_WALLS}.]", line)]
    return 3 * len(rows) >= len(lines) > 0


def parse(text: str) -> Maze | Tower:
    levels = split_levels(text)
    return assemble(levels, list(map(_read, levels)), for_blocks)


def _read(every_line: list[Line]) -> TextDrawing:
    lines = every_line[maze_rows([_is_row(line.text) for line in every_line])]
    if not lines:
        raise every_line[0].error("no row of blocks such as #..#")
    drawn = [line for line in lines if line.text.strip()]
    indent = min(len(line.text) - len(line.text.lstrip()) for line in drawn)
    lines = _with_blank_corridors(lines, drawn, indent)
    rows = [line.text[indent:] for line in lines]
    if len(rows[0].strip()) > 2 and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]  # typed with a space after each cell
    hint = "; if it ends in an opening, write '.' there"
    width = common_width(lines, [len(row.rstrip()) for row in rows], list(map(len, rows)), hint)
    letters = []
    for number, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if unexpected := _UNEXPECTED.search(row[:width]):
            expected = "expected #, a space, '.', a cost from 1 to 9, S, G, U or D"
            raise line.error(f"found {unexpected[0]!r} in cell {unexpected.start()}, {expected}")
        for found in _LETTER.finditer(row):
            letter = found[0].upper().replace("E", GOAL)  # E is for the end, or the exit
            letters.append(CellLetter(letter, (found.start(), number), line))
    codes = np.array(rows, f"U{width}").view(np.uint32).reshape(len(rows), width)
    is_cost = (codes > ord("1")) & (codes <= ord("9"))
    costs = np.where(is_cost, codes - float(ord("0")), 1) if is_cost.any() else None
    solid = np.isin(codes, list(map(ord, _WALLS)))
    drawing = TextDrawing(Maze.of_blocks(solid, costs), letters)
    require_bottom_wall(drawing, lines[-1])
    return drawing


def _with_blank_corridors(lines: list[Line], drawn: list[Line], indent: int) -> list[Line]:
    """Leave out the blank lines, but for those that are a row of floor from side to side.

    Such a row has all its spaces or, if an editor has trimmed them, lies between two solid walls.
    """
    width = max(len(line.text.rstrip()) for line in drawn)
    is_double_spaced = 2 * len(drawn) - 1 <= len(lines) and len(drawn) > 2
    if is_double_spaced:
        return drawn
    kept = []
    for number, line in enumerate(lines):
        beside = [one.text[indent:].strip() for one in lines[number - 1 : number + 2 : 2]]
        is_between_walls = all(len(text) > 2 and not text.strip(_WALLS) for text in beside)
        is_wide = len(line.text) >= width > indent + 4
        if line.text.strip():
            kept.append(line)
        elif is_wide or (is_between_walls and len(drawn) == 2):
            kept.append(line._replace(text=line.text.ljust(width)))
        elif all(text.count("#") > 0.7 * (width - indent) for text in beside):
            raise line.error(
                "it is empty; if it is a corridor, fill it with dots, or else delete it"
            )
    return kept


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
