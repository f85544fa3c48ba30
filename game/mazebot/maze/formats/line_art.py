"""A maze whose walls are drawn as lines, with cells of any size.

The lines are box-drawing characters, or `|` with `-` or `_`. Each character is read as the arms
that reach from its middle to its sides. The posts lie on the coarsest grid that fits all of them.
"""

import re
import unicodedata
from dataclasses import replace
from enum import IntFlag
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.default_ends import through_the_border
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import blocks, header
from mazebot.maze.formats.drawings import TextDrawing, assemble, split_levels
from mazebot.maze.formats.legend import Legend
from mazebot.maze.formats.marks import Mark, require_few
from mazebot.maze.formats.text_lines import Line, maze_rows
from mazebot.maze.limits import MAX_SIDE, require_within_limit

Arms = NDArray[np.uint8]  # [line, character]

_MAX_CHARACTERS = 20_000_000  # when every line is as long as the longest


class _NoGridError(BadInputError):
    """The error for lines that do not lie between even rows and columns of cells."""

    def __init__(self) -> None:
        super().__init__("its lines are not evenly spaced, so its cells cannot be told apart")


class Arm(IntFlag):
    """The sides of its own square that a character's lines reach, as Unicode names them."""

    UP = 1
    DOWN = 2
    LEFT = 4
    RIGHT = 8
    VERTICAL = UP | DOWN
    HORIZONTAL = LEFT | RIGHT


def _arms_of(character: str) -> int:
    words = unicodedata.name(character).split()
    return 0 if "DIAGONAL" in words else sum(Arm[word] for word in Arm.__members__.keys() & words)


_BOX = {one: _arms_of(one) for one in map(chr, range(0x2500, 0x2580)) if _arms_of(one)}
_ARMS = {
    **_BOX,
    "|": Arm.VERTICAL,
    "-": Arm.HORIZONTAL,
    "_": Arm.HORIZONTAL,
    "+": Arm.VERTICAL | Arm.HORIZONTAL,
}
_STRAIGHT = (Arm.VERTICAL, Arm.HORIZONTAL)
_POSTS = {character for character, arms in _ARMS.items() if arms not in _STRAIGHT}
_ACROSS = {character for character, arms in _ARMS.items() if arms == Arm.HORIZONTAL}
_MARK = re.compile(rf"[^\s{re.escape(''.join(_ARMS))}]")
_WORD = re.compile(r"[^\W\d_]{3}")
_CAPTION = re.compile(_WORD.pattern + r"|^\s*\d[\d,;\s]*$")  # or a size, or an end


def is_of_boxes(head: list[str]) -> bool:
    """Whether the first lines of a file are mostly box-drawing characters that join up."""
    # An underline or a frame round the title does not make the maze a box drawing.
    text = "".join(line for line in head if not _ACROSS.issuperset(line.strip()))
    boxes = [character for character in text if character in _BOX]
    has_box_lines = any(_BOX[character] in _STRAIGHT for character in boxes)
    uprights = sum(_BOX[character] != Arm.HORIZONTAL for character in boxes)
    is_joined = len(set(boxes)) > 2 and uprights > text.count("|")
    return has_box_lines and is_joined and _is_mostly_lines(head)


def is_of_ascii(head: list[str]) -> bool:
    """Whether the first lines of a file are mostly `|` with `-` or `_`."""
    text = "\n".join(line for line in head if not _CAPTION.search(line))
    is_table_or_blocks = bool(re.search(r"[,;#]|\|\|\||\A\s*\|( \|)+ *\n", text))  # a top of `|`
    has_both = text.count("|") > 1 and text.count("-") + text.count("_") > 1
    return has_both and not is_table_or_blocks and _is_mostly_lines(head)


def has_tall_cells(head: list[str]) -> bool:
    """Whether its first cells are several lines high, which micromouse text does not allow."""
    rows = [line.strip() for line in head if re.match(r"\s*(\+[- ].*\+|\|[^-]*)\s*$", line)]
    return "".join(row[0] for row in rows).startswith("+||")


def _is_mostly_lines(head: list[str]) -> bool:
    text = "".join("".join(line.split()) for line in head if not _WORD.search(line))
    return 2 * len(_MARK.findall(text)) < len(text)


def parse(text: str) -> Maze | Tower:
    levels = split_levels(text)
    try:
        drawn = list(map(_maze_lines, levels))
        maze = assemble(levels, list(map(_read, drawn)), through_the_border)
        return header.with_ends_beside(levels[0], drawn[0], maze)
    except _NoGridError:
        if "_" in text or not _BOX.keys().isdisjoint(text):  # these are never a square of wall
            raise
    maze = blocks.parse(text, Legend("".join(_ARMS)))
    note = "its lines make no even grid, so each character is a cell"
    return replace(maze, assumed={**maze.assumed, "cells": note})


def _read(lines: list[Line]) -> TextDrawing:
    if not any(" " in line.text.strip() for line in lines) and "." in lines[len(lines) // 2].text:
        raise _NoGridError  # each square of floor is drawn
    arms = _arms_in(lines)
    is_ascii = _BOX.keys().isdisjoint(lines[0].text + lines[1].text)
    # An underscore lies at the foot of its line, so one line holds a row of cells and their floor.
    is_underscored = is_ascii and "_" in lines[0].text
    columns = _grid(((arms != 0) & (arms != Arm.HORIZONTAL)).any(axis=0))
    rows = _grid(((arms != 0) & (arms != Arm.VERTICAL)).any(axis=1))
    require_within_limit(max(len(columns), len(rows)) - 1, MAX_SIDE)
    if rows[-1] != len(lines) - 1 or len(rows) < 2:
        raise lines[-1].error("the maze is cut off before its bottom wall")
    is_a_frame = len(columns) == len(rows) == 2  # round cells that are characters
    is_too_fine = is_ascii and (columns.step == 1 or rows.step + is_underscored == 1)
    if len(columns) < 2 or is_a_frame or is_too_fine:
        raise _NoGridError
    horizontal = _walls(arms[rows], columns, Arm.RIGHT, Arm.LEFT, [lines[row] for row in rows])
    if is_underscored:
        vertical = arms[rows[1:]][:, columns] == Arm.VERTICAL
    else:
        vertical = _walls(arms.T[columns], rows, Arm.DOWN, Arm.UP, None).T
    maze = Maze(horizontal, vertical, (0, 0))
    _require_outer_wall(maze, lines[-1])
    marks = []
    for number, line in enumerate(lines):
        for found in _MARK.finditer(line.text):
            cell = (_cell_at(found.start(), columns), _cell_at(number - is_underscored, rows))
            marks.append(Mark(found[0], cell, line))
            if is_underscored and number in rows[1:-1] and columns.step == 2:
                raise line.error(f"the {found[0]!r} hides whether there is a wall below it")
        require_few(marks)
    return TextDrawing(maze, marks)


def _maze_lines(every_line: list[Line]) -> list[Line]:
    """Return only the lines of the maze, without any title, caption or stray empty line."""
    lines = [Line(number, text.expandtabs().rstrip()) for number, text in every_line]
    filled = [line for line in lines if line.text]
    has_posts = any(not _POSTS.isdisjoint(line.text) or "_" in line.text for line in filled)
    is_double_spaced = all(b.number - a.number > 1 for a, b in pairwise(filled))
    if has_posts or is_double_spaced:
        lines = filled  # in any other, an empty line is a row of posts without walls

    def is_row(text: str) -> bool:
        return bool(set(text) & (_ARMS.keys() - _ACROSS)) and not _WORD.search(text)

    rows = maze_rows([is_row(line.text) for line in lines])
    if rows.start is None:
        raise every_line[0].error("no walls are drawn below this line")
    first = rows.start
    last = rows.stop - 1
    # Without posts, the top and the bottom wall look like a title's underline.
    if first > 0 and _POSTS.isdisjoint(lines[first].text) and _ACROSS & set(lines[first - 1].text):
        first -= 1
    if last + 1 < len(lines) and not (_POSTS | _ACROSS) & set(lines[last].text):
        last += not _ACROSS.isdisjoint(lines[last + 1].text)
    if first == last:
        raise lines[last].error("the maze is cut off before its bottom wall")
    return lines[first : last + 1]


def _arms_in(lines: list[Line]) -> Arms:
    width = max(len(line.text) for line in lines)
    if width * len(lines) > _MAX_CHARACTERS:
        raise BadInputError(
            f"the maze is larger than {_MAX_CHARACTERS // 10**6} million characters"
        )
    table = np.zeros(0x110000, np.uint8)  # by code point
    table[list(map(ord, _ARMS))] = list(_ARMS.values())
    codes = np.array([line.text for line in lines], f"U{width}").view(np.uint32)
    return table[codes.reshape(len(lines), width)]


def _grid(is_used: Mask) -> range:
    """Return the most widely spaced positions that include all the used ones."""
    used: Ints = np.flatnonzero(is_used)
    if len(used) < 2:
        return range(1)
    grid = range(used[0], used[-1] + 1, np.gcd.reduce(np.diff(used)))
    if grid.step == 1 and 5 * len(used) < 3 * len(grid):
        raise _NoGridError
    return grid


def _walls(arms: Arms, posts: range, ahead: Arm, back: Arm, lines: list[Line] | None) -> Mask:
    """Return whether each post is joined to the next, along each row of `arms`."""
    if posts.step == 1:
        return (arms[:, posts[:-1]] & int(ahead) > 0) & (arms[:, posts[1:]] & int(back) > 0)
    is_line = arms & int(ahead | back) > 0
    between = is_line[:, posts[0] : posts[-1]].reshape(len(arms), -1, posts.step)[..., 1:]
    for row, cell in np.argwhere(between.any(axis=2) != between.all(axis=2))[:1]:
        if lines is None:
            raise BadInputError(f"a wall in row {cell + 1} of the maze is only partly drawn")
        raise lines[row].error(f"a wall in column {cell + 1} of the maze is only partly drawn")
    return np.asarray(between.all(axis=2))


def _require_outer_wall(maze: Maze, last: Line) -> None:
    """Refuse lines that enclose nothing. They may be paths to follow, and not walls."""
    sides = [maze.horizontal[0], maze.vertical[:, 0], maze.vertical[:, -1], maze.horizontal[-1]]
    gaps = [np.count_nonzero(~side) for side in sides]
    allowed = max(4, (maze.width + maze.height) // 5)
    if gaps[-1] > max(1, maze.width / 3) and sum(gaps[:-1]) <= 2:
        raise last.error("the maze is cut off before its bottom wall")
    if sum(gaps) > allowed:
        raise BadInputError(f"its lines do not make an outer wall: that has {sum(gaps)} gaps")


def _cell_at(position: int, posts: range) -> int:
    """Return the cell that holds a position. A mark in a gap belongs to the cell after the gap."""
    return min(max((position - posts[0]) // posts.step, 0), len(posts) - 2)
