"""A network as CSV: a row `from,to,cost` for each link."""

import csv
import io
import math
import re

from mazebot.maze.cells.network import Network, normalised
from mazebot.maze.formats.drawings import Line, lines_of
from mazebot.maze.formats.matrix import MAX_COST, is_cell
from mazebot.maze.formats.tables import (
    Row,
    as_number,
    escape_formula,
    require_clear_numbers,
    rows_of,
)

_COLUMNS = (
    ("from", "source"),
    ("to", "target", "destination"),
    ("cost", "weight", "distance", "length", "time", "minutes"),
    ("oneway", "one-way", "one way", "one_way"),
)
_ONE_WAY = dict.fromkeys(("yes", "true", "1"), True) | dict.fromkeys(
    ("no", "false", "0", ""), False
)
_TITLE_ROWS = 40  # the header must be among this many first rows


def matches(head: list[str]) -> bool:
    """Return whether the first lines of a file look like a list of links."""
    rows = rows_of([Line(n, text) for n, text in enumerate(head, 1) if text.count('"') % 2 == 0])
    named = [row for row in rows if row.used == 3 and not all(map(is_cell, row.fields[:2]))]
    return any(map(_columns_in, rows)) or 2 * sum(map(_has_cost, named)) > len(rows)


def _has_cost(row: Row) -> bool:
    return row.used > 2 and bool(re.search(r"\d", row.fields[2]))


def _columns_in(header: Row) -> list[int | None]:
    """Return the index of each of `_COLUMNS`, or an empty list if the row is not a header."""
    titles = [re.sub(r" *[(\[].*", "", field.lower()) for field in header.fields]
    found = [next((titles.index(n) for n in names if n in titles), None) for names in _COLUMNS]
    return [] if None in found[:2] else found


def parse(text: str) -> Network:
    rows = rows_of(lines_of(text))
    header = next((row for row in rows[:_TITLE_ROWS] if _columns_in(row)), None)
    if header is None:
        columns = [0, 1, 2, None]
        width = 3
        rows = rows[list(map(_has_cost, rows)).index(True) :]
    else:
        columns = _columns_in(header)
        width = header.used
        if columns[2] is None and width > 2:
            raise header.line.error("no column is called cost")
        rows = rows[rows.index(header) + 1 :]
        if not rows:
            raise header.line.error("no link follows the header")
    if (cost := columns[2]) is not None:
        require_clear_numbers([Row(row.line, row.fields[cost : cost + 1]) for row in rows])
    numbers: dict[str, int] = {}
    names: list[str] = []
    links: dict[tuple[int, int], float] = {}
    for row in rows:
        ends, value, is_one_way = _link(row, columns, width)
        for name in ends:
            if numbers.setdefault(normalised(name), len(names)) == len(names):
                names.append(name)
        here, there = (numbers[normalised(name)] for name in ends)
        for link in [(here, there), (there, here)][: (here != there) * (2 - is_one_way)]:
            links[link] = min(value, links.get(link, math.inf))
    assumed = {
        "start": f"no start is given, so it is the first place, {names[0]}",
        "goal": f"no goal is given, so it is the last place, {names[-1]}",
    }
    return Network(tuple(names), links, names[0], frozenset([names[-1]]), assumed)


def _link(row: Row, columns: list[int | None], width: int) -> tuple[list[str], float, bool]:
    """Return a row's two places, its cost, and whether the link is one-way."""
    if row.used > width:
        hint = "a name or a number with the separator in it needs quotation marks"
        raise row.line.error(f"{row.used} fields where {width} are expected; {hint}")
    fields = row.fields + [""] * width
    *ends, cost, one_way = ("" if column is None else fields[column] for column in columns)
    if not all(ends):
        raise row.line.error("a link needs a place at each end")
    value = 1.0 if columns[2] is None else as_number(cost)
    if not 0 <= value <= MAX_COST:
        raise row.line.error(f"the cost must be a number from 0 to {MAX_COST:g}, not {cost[:20]!r}")
    if one_way.lower() not in _ONE_WAY:
        raise row.line.error(f"oneway must be yes or no, not {one_way[:20]!r}")
    return [re.sub(r"^'(?=[=+\-@'])", "", name) for name in ends], value, _ONE_WAY[one_way.lower()]


def render(network: Network) -> str:
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    writer.writerow(["from", "to", "cost", "oneway"])
    for (here, there), cost in network.links.items():
        both_ways = network.links.get((there, here)) == cost
        if here < there or not both_ways:
            ends = (escape_formula(network.names[end]) for end in (here, there))
            writer.writerow([*ends, repr(cost).removesuffix(".0"), "no" if both_ways else "yes"])
    return page.getvalue()
