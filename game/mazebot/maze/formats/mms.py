"""The two formats of the mms micromouse simulator, `.map` and `.num`."""

import re

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints
from mazebot.maze.cells.default_ends import by_contest_rules
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import micromouse
from mazebot.maze.formats.marks import KNOWN
from mazebot.maze.formats.text_lines import Line, lines_of, maze_rows
from mazebot.maze.limits import MAX_SIDE, require_within_limit

_SEPARATORS = str.maketrans(",;\t", "   ")
_CELL = re.compile(r" *\d{1,9} +\d{1,9}( +[01]){4} *", re.ASCII)


def has_no_posts(text: str) -> bool:
    """Return whether the maze is drawn with dashes or spaces where the posts belong."""
    return bool(re.search(r"^[ -]---[ -]*\n\s*\|", text, re.MULTILINE))


def may_be_a_map(head: list[str]) -> bool:
    """Whether it is neither a table nor blocks, whose walls also lie within a row of cells."""
    rows = [line.rstrip() for line in head if line.strip() and not re.search(r"[^\W\d]{2}", line)]
    if any(re.search(r"\d *\d|[,;\t].*[,;\t]", line) for line in head[1:3]):
        return False
    post = rows[0].lstrip()[:1] if rows else ""
    return not any(post in row[1::4] + row[2::4] + row[3::4] for row in rows[1::2] if row[0] != " ")


def is_num(head: list[str], *, is_csv: bool) -> bool:
    """Whether each line is a cell of its own. A few such lines may as well be a matrix."""
    if len(head) >= 9:
        head = head[:-1]  # the last line of a longer file may be cut off
    lines = [line.translate(_SEPARATORS) for line in head if re.match(r" *\d", line)]
    cells = {tuple(line.split()[:2]) for line in lines if _CELL.fullmatch(line)}
    is_table = is_csv or any(re.search("[,;]", line) for line in head[-2:])
    if len(cells) < max(len(lines), 8 if is_table else 4) or ("0", "0") not in cells:
        return False
    return len(cells) > 4 or all(line.split()[5] == "1" for line in lines if line.split()[0] == "0")


def parse_map(text: str) -> Maze | Tower:
    """Read a `.map`: micromouse text in which any character in the middle of a side is a wall."""
    text = re.sub(r"(?m)^(\|.*\n) +\n(?=\|)", lambda found: found[1] + _bare_row(found[1]), text)
    lines = [line.rstrip() for line in text.split("\n")]
    drawn = [n for n, line in enumerate(lines) if line and not re.search(r"\w\w", line.strip("o"))]
    for count, number in enumerate(drawn):
        if count % 2 == 0:
            lines[number] = _row_of_posts(lines[number])
        else:
            lines[number] = _row_of_cells(lines[number])
    return micromouse.parse("\n".join(lines))


def _bare_row(above: str) -> str:
    """Return a row of posts without walls. If the posts are spaces, such a row looks empty."""
    return "+" + "   +" * (len(above.rstrip()) // 4) + "\n"


def _row_of_posts(line: str) -> str:
    return "+" + "".join("   +" if middle == " " else "---+" for middle in line[2::4])


def _row_of_cells(line: str) -> str:
    def inside(character: str) -> str:
        return character if character.upper() in KNOWN else " "

    def between(character: str) -> str:
        return " " if character == " " else "|"

    return "".join(inside(one) if n % 4 else between(one) for n, one in enumerate(line))


def parse_num(text: str) -> Maze:
    """Read a `.num`, which has a line `X Y N E S W` for each cell.

    Y is counted from the bottom, and 1 means a wall.
    """
    text = text.translate(_SEPARATORS)
    # Refuse a maze that is too large before the slow parsing begins.
    if far := re.search(r"\b(\d{4,9})( +\d+)?( +[01]){4}\b", text, re.ASCII):
        require_within_limit(int(far[1]) + 1, MAX_SIDE)
    lines = [line for line in lines_of(text) if line.text.strip()]
    lines = lines[maze_rows([bool(re.match(r" *\d+ +\d", line.text)) for line in lines])]
    if not lines:
        raise BadInputError("not a .num maze: no line of six numbers, X Y N E S W")
    for line in lines:
        if not _CELL.fullmatch(line.text):
            raise line.error("expected X, Y and four walls that are 0 or 1")
    table = np.array(" ".join(line.text for line in lines).split(), np.intp).reshape(-1, 6)
    width, height = (table[:, :2].max(axis=0) + 1).tolist()
    require_within_limit(max(width, height), MAX_SIDE)
    listed = _line_of_each_cell(table, lines, width, height)
    north, east, south, west = table[listed, 2:].astype(bool).transpose(2, 0, 1)
    for disputed, side in (
        (north[1:] != south[:-1], "south"),
        (west[:, 1:] != east[:, :-1], "east"),
    ):
        if disputed.any():
            line = lines[listed[tuple(np.argwhere(disputed)[0])]]
            raise line.error(f"this cell and the one to its {side} disagree about their wall")
    if np.count_nonzero(~east[:, -1]) > 2 and west[:, 0].all():
        raise lines[-1].error("the maze is cut off before its east wall")
    maze = Maze(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]), (0, 0))
    return by_contest_rules(maze, False)


def _line_of_each_cell(table: Ints, lines: list[Line], width: int, height: int) -> Ints:
    columns = table[:, 0]
    rows = height - 1 - table[:, 1]
    listed = np.full((height, width), -1)
    listed[rows, columns] = np.arange(len(lines))
    repeated = np.flatnonzero(listed[rows, columns] != np.arange(len(lines)))
    if len(repeated):
        raise lines[repeated[0]].error("this cell is listed again further down")
    if (listed < 0).any():
        row, column = np.argwhere(listed < 0)[-1]
        cell = f"{column} {height - 1 - row}"
        raise lines[-1].error(f"the file ends without the cell {cell} of a {width}x{height} maze")
    return listed


def render_num(maze: Maze) -> str:
    sides = maze.horizontal[:-1], maze.vertical[:, 1:], maze.horizontal[1:], maze.vertical[:, :-1]
    x, y = np.indices((maze.width, maze.height))
    walls = [side[::-1].T for side in sides]
    table = np.stack([x, y, *walls], axis=-1).reshape(-1, 6)
    return ("%d %d %d %d %d %d\n" * len(table)) % tuple(table.ravel().tolist())
