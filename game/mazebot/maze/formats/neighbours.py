"""A network as a table of neighbours: a row for each place, and a column for each compass point."""

import re

from mazebot.maze.cells.network import Network
from mazebot.maze.formats.links import Link, cost_of, network_of
from mazebot.maze.formats.tables import Row, require_clear_numbers, rows_of
from mazebot.maze.formats.text_lines import lines_of

_HEADER = re.compile(r"\W*\w+(\W+(north|south|west|east)){4}(\W+\w+){,4}\W*", re.IGNORECASE)
_POINTS = 4


def matches(head: list[str]) -> bool:
    return any(map(_HEADER.fullmatch, head))


def parse(text: str) -> Network:
    """Four more columns may hold the distances, in the same order. Without one, a link costs 1."""
    rows = rows_of([line for line in lines_of(text) if re.search(r"\w", line.text)])
    first = next(n for n, row in enumerate(rows) if _HEADER.fullmatch(row.line.text)) + 1
    if first == len(rows):
        raise rows[-1].line.error("no place follows the header")
    padding = [""] * 2 * _POINTS
    table = [Row(line, [*map(_as_typed, fields), *padding]) for line, fields in rows[first:]]
    require_clear_numbers([Row(line, fields[1 + _POINTS :]) for line, fields in table])
    places = [row.fields[0] for row in table]
    known = set(places) - {""}
    links = []
    for row in table:
        here, *fields = row.fields
        if not here:
            raise row.line.error("its first field must name a place")
        for there, distance in zip(fields[:_POINTS], fields[_POINTS:], strict=False):
            if there and there not in known:
                raise row.line.error(f"its neighbour {there[:20]!r} has no row of its own")
            if there:
                links.append(Link(here, there, cost_of(distance or "1", row), is_one_way=True))
    return network_of(links, places)


def _as_typed(field: str) -> str:
    """In a column that has gaps, pandas may write the place 2 as 2.0, and a gap as NaN."""
    return re.sub(r"(?i)^(\d+)\.0$|^nan$", r"\1", field)
