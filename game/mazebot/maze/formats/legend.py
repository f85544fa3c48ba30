"""Work out which characters a block text uses for its walls and its floor."""

import re
from collections import Counter
from itertools import dropwhile
from statistics import mode
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.maze.formats.character_pairs import LIKE_FLOORS, Grid, wall_and_floor
from mazebot.maze.formats.header import SIZE, is_numbers
from mazebot.maze.formats.marks import GOAL, GOALS, KNOWN, STARTS
from mazebot.maze.formats.text_lines import Line
from mazebot.maze.formats.wall_or_floor import Fit, is_the_reverse, share_of_rim

_USUAL_WALLS = "#\N{FULL BLOCK}"
_USUAL_FLOORS = " ."
_OTHER_FLOORS = "_-\N{MIDDLE DOT}"
_ROUTE = "|"  # among the usual walls, it joins two cells as a dash does
_RULES = "-=~_\N{BOX DRAWINGS LIGHT HORIZONTAL}"  # what a title is underlined with
_LINES = "|_-+"
_SOME_ROWS = 40
_PACMAN_WALL = "%"
_GHOSTS_AND_CAPSULES = "GO"
_SAMPLE = 1_000_000  # characters
_HEADER_LINES = 3  # a size, a start and a goal
_FEW = 2  # cells; a character in no more is a mark
_WORD = re.compile(rf"(?![{KNOWN}O]+\b)\b[^\W\d_]{{2}}", re.IGNORECASE)


class Legend(NamedTuple):
    """The characters that are wall and those that are floor, in both letter cases.

    Where the characters themselves do not show which is which, a note says what was chosen.
    """

    walls: str = _USUAL_WALLS
    floors: str = _USUAL_FLOORS
    note: str = ""

    def has_word(self, text: str) -> bool:
        """Whether a line has a word in it, as a title has. Walls and floor spell no words."""
        drawn = re.escape(self.walls + self.floors)
        return bool(_WORD.search(re.sub(f"[{drawn}]+", " ", text)))


def legend_of(text: str) -> Legend:
    """Return the legend that the text seems to have, or the usual one if it shows none."""
    rows = _rows_in(text[:_SAMPLE])
    counts = Counter("".join(rows))
    if not rows:
        return Legend()
    if counts.keys() & set(_USUAL_FLOORS):
        wall = _usual_wall_in(counts) or _wall_beside_usual_floor(counts, _grid_of(rows))
        may_hide_pacman = len(text) > _SAMPLE and "P" in text.upper()
        legend = Legend(wall, _floors_beside(wall, _rows_in(text) if may_hide_pacman else rows))
    else:
        legend = _with_unusual_floor(counts, _grid_of(rows))
    walls = legend.walls + legend.walls.lower()
    if not walls or counts["#"] != 1 or _usual_wall_in(counts):  # or else that one is a mark
        walls += _USUAL_WALLS
    floors = "".join(one for one in legend.floors + legend.floors.lower() if one not in walls)
    return Legend(walls, floors, legend.note)


def _rows_in(text: str) -> list[str]:
    """Return the maze's rows in upper case, and without the spaces that only part its cells."""
    lines = [line.strip() for line in text.upper().split("\n")]
    lines = [line for line in lines if line and not re.search("[,;\t]", line)]
    lines = [line for line in lines if not SIZE.match(line.lower())]
    underlines = {n + 1 for n, line in enumerate(lines[:-1]) if _is_underlined(line, lines[n + 1])}
    lines = [line for n, line in enumerate(lines) if n not in underlines]
    repetitive = [line for line in lines if len(set(re.findall(r"[^\W\d]", line))) <= 4]
    commonest = Counter("".join(repetitive).replace(" ", "")).most_common(2)
    drawn = Legend("".join(one for one, count in commonest if count > _FEW))
    rows = [line for line in lines if not drawn.has_word(line)]
    longest = max(rows[_HEADER_LINES:] or rows[-1:], key=len, default="")
    rows = list(dropwhile(lambda row: _is_a_header(row, longest), rows))
    if all(re.fullmatch(r"(\S )*\S", row) for row in rows):
        return [row[::2] for row in rows]
    return rows


def _is_underlined(title: str, line: str) -> bool:
    return len(set(line)) == 1 and line[0] in _RULES and bool(re.search("[A-Z]{3}", title))


def _is_a_header(line: str, row: str) -> bool:
    """Whether a line is a size or an end, and no row like this one."""
    is_shorter = len(line) < len(row) - 1
    is_unlike = is_shorter or (" " in line and " " not in row) or not re.search(r"\d", row)
    return is_unlike and is_numbers(Line(0, line))


def _grid_of(rows: list[str]) -> Grid:
    """Return the characters of the rows that have the commonest length."""
    width = mode(map(len, reversed(rows)))
    return np.array([row for row in rows if len(row) == width]).view("U1").reshape(-1, width)


def _usual_wall_in(counts: Counter[str]) -> str:
    """The wall is `#` or a full block, if there are many."""
    usual = max(_USUAL_WALLS, key=counts.__getitem__)
    drawn = sum(n for one, n in counts.items() if one not in _USUAL_FLOORS + _OTHER_FLOORS)
    return usual if 10 * counts[usual] > drawn else ""


def _wall_beside_usual_floor(counts: Counter[str], grid: Grid) -> str:
    """Return the character that goes all round, or that outnumbers the rest."""
    drawn = Counter({one: n for one, n in counts.items() if one not in _USUAL_FLOORS})
    common = [one for one, count in drawn.most_common() if count > _FEW]
    if not common:
        return "." if min(counts["."], counts[" "]) > counts.total() / 5 else ""
    # Side by side, uprights are blocks, and no thin walls. So then are the lines across.
    has_uprights = "|||" in "\n".join(map("".join, grid[:_SOME_ROWS]))
    for wall in [*common, _LINES] if has_uprights else common:
        is_wall = np.isin(grid, list(wall))
        if len(grid) > 2 and not wall.isdigit() and share_of_rim(is_wall) > 0.75:
            return wall
    wall = common[0]
    others = drawn.total() - drawn[wall]
    if wall.isdigit():  # with any other digit, or with one space between each two, it is a matrix
        return "" if any(one.isdigit() for one in drawn.keys() - {wall}) else wall
    has_another_meaning = wall in "O" + STARTS + GOALS and others > 4
    return wall if drawn[wall] > 1.5 * others and not has_another_meaning else ""


def _floors_beside(wall: str, rows: list[str]) -> str:
    """The floor is spaces and dots, but Pacman, who starts at P, has dots to eat."""
    drawn = set("".join(rows)) - {wall}
    if next((letter for letter in STARTS if letter in drawn), None) != "P" or "." not in drawn:
        return _USUAL_FLOORS
    if wall == _PACMAN_WALL:
        return " " + _GHOSTS_AND_CAPSULES
    return " " if " " in drawn and drawn.isdisjoint(GOALS) else _USUAL_FLOORS


def _with_unusual_floor(counts: Counter[str], grid: Grid) -> Legend:
    """Return the legend of a text that has neither a space nor a dot in it."""
    common = [one for one, count in counts.most_common() if count > _FEW and one != GOAL]
    if wall := _usual_wall_in(counts):
        floors = _USUAL_FLOORS + _OTHER_FLOORS + _ROUTE
        filling = next((one for one in common if one not in wall + floors), "")
        # A digit is a cost, and `#` may as well draw a path across the other character.
        if filling and filling not in "123456789" and _may_be_floor(grid == filling, grid == wall):
            floors += filling
        return Legend(wall, floors)
    pair = common[:2]
    drawn = sum(count for one, count in counts.items() if one in pair or not one.isdigit())
    if _is_a_matrix(counts, pair) or sum(counts[one] for one in pair) < 0.7 * drawn:
        return Legend()
    if len(pair) == 2 and len(grid) > 1:
        wall, floor, note = wall_and_floor(pair, grid)
        return Legend(wall, _USUAL_FLOORS + floor, note)
    floors = _USUAL_FLOORS + _OTHER_FLOORS + LIKE_FLOORS
    return Legend(pair[0] if len(pair) == 1 and pair[0] not in floors else "", floors)


def _is_a_matrix(counts: Counter[str], pair: list[str]) -> bool:
    """Whether it is a table of numbers, and not drawn with a 0 or a 1 and one other character."""
    digits = Counter({one: count for one, count in counts.items() if one.isdigit()})
    others = [one for one in pair if not one.isdigit()]
    if len(others) == 2 or not digits:
        return False
    if len(pair) < 2 or not others or others[0] in STARTS + GOALS:
        return True
    ((digit, count),) = digits.most_common(1)
    most_costs = counts[others[0]] if digit == "0" else _FEW
    return digit not in "01" or digits.total() - count > most_costs


def _may_be_floor(floor: Mask, wall: Mask) -> bool:
    return not is_the_reverse(wall, floor, Fit.WALLED)
