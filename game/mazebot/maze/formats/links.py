"""A network as CSV: a row `from,to,cost` for each link."""

import csv
import io
import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from mazebot.maze.cells.network import Network, normalised
from mazebot.maze.formats.matrix import MAX_COST, is_cell
from mazebot.maze.formats.one_way import DirectionColumn, direction_column, is_one_way
from mazebot.maze.formats.tables import (
    Row,
    as_number,
    escape_formula,
    require_clear_numbers,
    rows_of,
)
from mazebot.maze.formats.text_lines import Line, lines_of

_FROM = ("from", "source", "origin", "src")
_TO = ("to", "target", "destination", "dest", "dst")
_COST = ("cost", "weight", "distance", "length", "time", "minutes")
_TITLE_ROWS = 40  # the header must be among this many first rows


class _Columns(NamedTuple):
    """The index of each column of the table, and how many columns it has."""

    here: int = 0
    there: int = 1
    cost: int | None = 2
    width: int = 3
    directions: tuple[DirectionColumn, ...] = ()


class Link(NamedTuple):
    """A way from one place to another, and back unless it is one-way."""

    here: str
    there: str
    cost: float
    is_one_way: bool


def matches(head: list[str]) -> bool:
    """Return whether the first lines of a file look like a list of links."""
    rows = rows_of([Line(n, text) for n, text in enumerate(head, 1) if text.count('"') % 2 == 0])
    named = [row for row in rows if row.used == 3 and not all(map(is_cell, row.fields[:2]))]
    return any(map(_columns_in, rows)) or 2 * sum(map(_has_cost, named)) > len(rows)


def _has_cost(row: Row) -> bool:
    return row.used > 2 and bool(re.search(r"\d", row.fields[2]))


def _columns_in(header: Row) -> _Columns | None:
    """Return the columns that a header names, or None if the row is not a header."""
    titles = [re.sub(r" *[(\[].*", "", field.lower()) for field in header.fields]  # without units

    def index_of(names: tuple[str, ...]) -> int | None:
        return next((titles.index(name) for name in names if name in titles), None)

    here = index_of(_FROM)
    there = index_of(_TO)
    if here is None or there is None:
        return None
    return _Columns(here, there, index_of(_COST), header.used)


def parse(text: str) -> Network:
    columns, rows = _table(rows_of(lines_of(text)))
    if columns.cost is not None:
        cost_column = slice(columns.cost, columns.cost + 1)
        require_clear_numbers([Row(row.line, row.fields[cost_column]) for row in rows])
    return network_of([_link(row, columns) for row in rows])


def network_of(links: list[Link], places: Iterable[str] = ()) -> Network:
    """Make the network. Its places are in the order of `places`, and then of the links."""
    numbers: dict[str, int] = {}
    names: list[str] = []
    costs: dict[tuple[int, int], float] = {}

    def number_of(name: str) -> int:
        key = normalised(name)
        if key not in numbers:
            numbers[key] = len(names)
            names.append(name)
        return numbers[key]

    def add(here: int, there: int, cost: float) -> None:
        """Of two links between the same places, the cheaper one counts."""
        costs[here, there] = min(cost, costs.get((here, there), math.inf))

    for place in places:
        number_of(place)
    for link in links:
        here = number_of(link.here)
        there = number_of(link.there)
        if here == there:
            continue
        add(here, there, link.cost)
        if not link.is_one_way:
            add(there, here, link.cost)
    assumed = {
        "start": f"no start is given, so it is the first place, {names[0]}",
        "goal": f"no goal is given, so it is the last place, {names[-1]}",
    }
    return Network(tuple(names), costs, names[0], frozenset([names[-1]]), assumed)


def _table(rows: list[Row]) -> tuple[_Columns, list[Row]]:
    """Return the columns, and the rows of links without any title or header."""
    for number, header in enumerate(rows[:_TITLE_ROWS]):
        columns = _columns_in(header)
        if columns is None:
            continue
        if number == len(rows) - 1:
            raise header.line.error("no link follows the header")
        return _with_directions(columns, header, rows[number + 1 :]), rows[number + 1 :]
    first = list(map(_has_cost, rows)).index(True)
    header = rows[first - 1]
    if first and header.used == 3 and direction_column(2, header.fields[2], set()):
        return _with_directions(_Columns(cost=None), header, rows[first:]), rows[first:]
    return _Columns(), rows[first:]


def _with_directions(columns: _Columns, header: Row, rows: list[Row]) -> _Columns:
    """Add the columns that say which way links go. Refuse another that may be the missing cost."""
    directions = []
    for place, title in enumerate(header.fields[: columns.width]):
        if place in (columns.here, columns.there, columns.cost):
            continue
        fields = {row.fields[place] for row in rows if place < len(row.fields)}
        if direction := direction_column(place, title, fields):
            directions.append(direction)
        elif columns.cost is None and any(re.search(r"\d", field) for field in fields):
            raise header.line.error(f"no column is called cost; if {title!r} is, rename it")
    return columns._replace(directions=tuple(directions))


def _link(row: Row, columns: _Columns) -> Link:
    if row.used > columns.width:
        hint = "a name or a number with the separator in it needs quotation marks"
        raise row.line.error(f"{row.used} fields where {columns.width} are expected; {hint}")
    fields = row.fields + [""] * columns.width
    here = fields[columns.here]
    there = fields[columns.there]
    if not (here and there):
        raise row.line.error("a link needs a place at each end")
    cost = "1" if columns.cost is None else fields[columns.cost]
    one_way = is_one_way(row, columns.directions)
    return Link(_unescaped(here), _unescaped(there), cost_of(cost, row), one_way)


def cost_of(field: str, row: Row) -> float:
    if not 0 <= as_number(field) <= MAX_COST:
        problem = f"the cost must be a number from 0 to {MAX_COST:g}, not {field[:20]!r}"
        raise row.line.error(problem)
    return as_number(field)


def _unescaped(name: str) -> str:
    """Take away the apostrophe that `escape_formula` has added."""
    return re.sub(r"^'(?=[=+\-@'])", "", name)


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
