"""Tell a table that draws a maze with two numbers from a table of costs, and find its wall."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Cell
from mazebot.maze.formats.marks import GOALS, LETTERS, STARTS
from mazebot.maze.formats.tables import Row, find
from mazebot.maze.formats.text_lines import Line
from mazebot.maze.formats.wall_or_floor import Fit, fit_of, is_the_reverse

Values = dict[str, float | None]  # each field's number, or None for a mark

MOST_KINDS = 6  # of numbers and marks

_SMALL = 16  # cells; in a smaller table, any number is rare
_RARE = 1 / 20  # share of the cells


class Drawn(NamedTuple):
    """The numbers that are wall and floor, and the other fields that are marks."""

    wall: float
    floor: float
    marks: list[str]

    @property
    def note(self) -> str:
        """What the user must be told, which is nothing if 1 is the wall and 0 the floor."""
        if (self.wall, self.floor) == (1, 0):
            return ""
        choice = f"so it is taken as floor, and {self.wall:g} as a wall"
        return f"{self.floor:g} makes corridors, {choice}"


def drawn_with(rows: list[Row], values: Values) -> Drawn | None:
    """Return what a table draws its maze with, or None if it is to be read by the usual rules."""
    if len(rows) < 3 or "" in values or len(set(values.values())) > MOST_KINDS:
        return None
    fields = Counter(field for row in rows for field in row.fields)
    counts = Counter[float]()
    for field, count in fields.items():
        if (value := values[field]) is not None:
            counts[value] += count
    pair = sorted(number for number, count in counts.most_common(2) if count > 1)
    if len(pair) < 2 or math.isinf(pair[1]):
        return None
    others = [field for field, value in values.items() if value not in (None, *pair)]
    # Beside a wall of `#`, or an end with a cost such as `G5`, the numbers are costs.
    if any(field[0].upper() in "#" + LETTERS for field in others):
        return None
    if sum(fields[field] for field in others) > max(2, _RARE * fields.total()):
        return None
    low, high = (np.array([[values[f] == n for f in row.fields] for row in rows]) for n in pair)
    letters = [field for field, value in values.items() if value is None]
    if pair == [0, 1]:
        return _of_zeros_and_ones(rows, low, high, others, letters)
    are_ends = [fields[field] for field in others] == [1, 1] and not letters
    if others and not are_ends:
        return None
    return _of_other_numbers(pair, low, high, others, letters)


def _of_other_numbers(
    pair: list[float], low: Mask, high: Mask, ends: list[str], letters: list[str]
) -> Drawn | None:
    """Any two numbers may be costs, so the shapes must show that they are not."""
    if pair[1] == 0:  # as costs, both would be walls
        return Drawn(pair[0], 0, ends)
    fit = fit_of(high, low)
    reverse = fit_of(low, high)
    if ends and fit.has_a_route and not reverse.has_a_route:
        return Drawn(pair[1], pair[0], ends)
    if ends and reverse.has_a_route and (reverse > fit or not fit.has_a_route):
        return Drawn(pair[0], pair[1], ends)
    least = Fit.CORRIDORS
    if not letters and (ends or pair[0] == 0):
        least = Fit.JOINED
    is_plain = pair[0] >= 0 and fit > reverse and fit >= least
    return Drawn(pair[1], pair[0], ends) if is_plain else None


def _of_zeros_and_ones(
    rows: list[Row], zeros: Mask, ones: Mask, others: list[str], letters: list[str]
) -> Drawn | None:
    """A few other numbers are marks, where it is plain that they are not costs."""
    # A maze that is marked as the manual says, or a small one, may well have no route.
    marks = {letter.upper() for letter in letters}
    is_small = zeros.size < 2 * _SMALL
    is_usual = bool(marks) and (marks <= {*STARTS, *GOALS, "B"} or is_small)
    least = Fit.CORRIDORS if is_usual else Fit.CROSSED
    if others and not letters and fit_of(ones, zeros) <= Fit.NONE:
        least = Fit.JOINED
    is_reversed = is_the_reverse(ones, zeros, least)
    drawn = Drawn(0, 1, others) if is_reversed else Drawn(1, 0, others)
    if not others:
        return drawn
    fit = fit_of(zeros, ones) if is_reversed else fit_of(ones, zeros)
    found = list(find(set(others), rows))
    has_many_zeros = zeros.mean() > 1 / 3 and zeros.size >= _SMALL
    is_walled = fit in (Fit.WALLED, Fit.JOINED, Fit.CORRIDORS)
    is_numbered = all(field[-1].isdigit() for field in others)
    if len(letters) == len(found) == 1 and not is_numbered:  # one X is the other end, and no wall
        return drawn
    if letters:  # as costs, only a table with an outer wall of 1 would surely be misread
        if is_walled and not is_reversed and has_many_zeros:
            raise cost_or_end(*found[0])
        return None
    height, width = zeros.shape
    are_in_doors = all(x in (0, width - 1) or y in (0, height - 1) for _, (x, y), _ in found)
    are_ends = len(found) <= 2 and (len(found) == len(others) or (is_walled and are_in_doors))
    if not is_numbered or (are_ends and (is_walled or has_many_zeros)):
        return drawn
    if has_many_zeros and (is_walled or len(found) <= 2):
        raise cost_or_end(*found[0])
    return None


def cost_or_end(field: str, cell: Cell, line: Line) -> BadInputError:
    return line.error(
        f"the {field} in column {cell[0] + 1} may be a cost or an end; write S and G for the "
        "ends, or else # for the walls"
    )
