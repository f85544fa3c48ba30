"""Find the edges of a block text whose floor is spaces, which an editor hides and may trim."""

import re

from mazebot.maze.formats.legend import Legend
from mazebot.maze.formats.text_lines import Line, common_width

_OUTER_WALL = 0.6  # the least share of the rim
_HINT = "; if it ends in an opening, write '.' there"


def rectangle_of(lines: list[Line], legend: Legend) -> list[Line]:
    """Return the rows at one width, without their indent and the blank lines among them."""
    drawn = [line for line in lines if line.text.strip()]
    indent = min(len(line.text) - len(line.text.lstrip()) for line in drawn)
    lines = _with_blank_corridors(lines, drawn, indent, legend.walls)
    rows = [line.text[indent:] for line in lines]
    if len(rows[0].strip()) > 2 and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]  # typed with a space after each cell
    elif _has_a_free_rim(rows, legend):
        return lines
    used = [len(row.rstrip()) for row in rows]
    if _are_trimmed(rows, used, legend):
        rows = [row.ljust(max(used)) for row in rows]
    width = common_width(lines, used, list(map(len, rows)), _HINT)
    return [Line(line.number, row[:width]) for line, row in zip(lines, rows, strict=True)]


def _has_blank_floor(rows: list[str]) -> bool:
    return sum(row.strip().count(" ") for row in rows) > sum(row.count(".") for row in rows)


def _rim_of(rows: list[str]) -> str:
    """Return the cells round the edge, clockwise."""
    left = "".join(row[0] for row in rows[1:-1])
    right = "".join(row[-1] for row in rows[1:-1])
    return rows[0] + right + rows[-1][::-1] + left[::-1]


def _has_a_free_rim(rows: list[str], legend: Legend) -> bool:
    """Whether spaces fill it out to a rectangle, and no outer wall sets it off from them."""
    if len(set(map(len, rows))) > 1 or not _has_blank_floor(rows):
        return False
    width = max(len(row.rstrip()) for row in rows)
    rim = _rim_of([row[:width] for row in rows])
    return sum(cell in legend.walls for cell in rim) < _OUTER_WALL * len(rim)


def _are_trimmed(rows: list[str], used: list[int], legend: Legend) -> bool:
    """Whether the short rows have only lost the floor at their ends, and no cell before that.

    That is so if the right side is ragged, or if the maze lacks its second end without that floor.
    """
    width = max(used)
    short = [row for row in rows if len(row) < width]
    if not short or not _has_blank_floor(rows):
        return False
    if len(set(used[:-1])) > 2:
        drawn = "".join(rows).replace(" ", "")
        return sum(map(drawn.count, set(legend.walls))) > 0.8 * len(drawn)  # or it is other text
    # The floor before an exit is trimmed with it, and a short last row may be cut off.
    if max(map(len, short)) == width - 1 or len(rows[-1]) < width:
        return False
    rows = [row.ljust(width)[:width] for row in rows]
    doors = re.findall(f"[^{re.escape(legend.walls)}]+", _rim_of(rows))
    inside = "".join(row[1:-1] for row in rows[1:-1])
    marks = re.findall(f"[^{re.escape(legend.walls + legend.floors)}]", inside)
    return len(doors) + len(marks) == 2


def _with_blank_corridors(
    lines: list[Line], drawn: list[Line], indent: int, walls: str
) -> list[Line]:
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
        is_between_walls = all(len(text) > 2 and not text.strip(walls) for text in beside)
        is_wide = len(line.text) >= width > indent + 4
        if line.text.strip():
            kept.append(line)
        elif is_wide or (is_between_walls and len(drawn) == 2):
            kept.append(line._replace(text=line.text.ljust(width)))
        elif all(max(map(text.count, walls)) > 0.7 * (width - indent) for text in beside):
            raise line.error(
                "it is empty; if it is a corridor, fill it with dots, or else delete it"
            )
    return kept
