"""The numbered lines of a text file, and how to find a maze's rows among them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mazebot.core.errors import BadInputError
from mazebot.maze.limits import require_within_limit

_QUOTED_ROW = re.compile(r"""[^"',;\t]{0,40}(["'])(?P<row>[^"',;]{5,})\1[\s,;+)\]}]*""")


class Line(NamedTuple):
    """A line of a text file, with its number for error messages."""

    number: int
    text: str

    def error(self, problem: str) -> BadInputError:
        return BadInputError(f"line {self.number}: {problem}")


def lines_of(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]


def out_of_quotes(text: str) -> str:
    """Return the rows alone, if most lines hold one in quotation marks, as a program's do."""
    lines = text.split("\n")
    rows = [found["row"] if (found := _QUOTED_ROW.fullmatch(line)) else "" for line in lines]
    widths = [len(row) for row in rows if row]
    is_most = 2 * len(widths) > sum(bool(line.strip()) for line in lines)
    return "\n".join(rows) if is_most and len(widths) > 2 and len(set(widths)) == 1 else text


def maze_rows(is_row: Sequence[bool]) -> slice:
    """Return the slice from the first row of a maze to the last, without a title or a caption."""
    rows = [index for index, found in enumerate(is_row) if found]
    return slice(rows[0], rows[-1] + 1) if rows else slice(0)


def common_width(lines: Sequence[Line], used: list[int], present: list[int], hint: str = "") -> int:
    """Return the maze's width in cells, and raise an error if a row does not have that width.

    For each row, `present` counts all its cells, and `used` leaves out the blank ones at its end.
    """
    width = max(used)
    require_within_limit(max(width, len(lines)))
    short = [row for row, count in enumerate(present) if count < width]
    if 2 * len(short) > len(lines):
        usual = Counter(used).most_common(1)[0][0]
        raise lines[used.index(width)].error(f"{width} cells wide, but most rows have {usual}")
    if short:
        problem = f"{present[short[0]]} cells wide, but other rows have {width}"
        raise lines[short[0]].error(problem + hint)
    return width
