"""Split CSV text into rows and fields, with the separators and decimal signs of any country."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mazebot.maze.cells.grid import Cell
from mazebot.maze.formats.text_lines import Line

_SAMPLE = 50  # lines
_BRACKETS = set("[]{}")
_THOUSANDS = r"[1-9]\d{0,2}[%s]\d{3}"


class Row(NamedTuple):
    """One row of a table: its line in the file, and its fields."""

    line: Line
    fields: list[str]

    @property
    def used(self) -> int:
        """The number of fields, not counting the empty ones at the end."""
        return next((n for n in range(len(self.fields), 0, -1) if self.fields[n - 1]), 0)


def rows_of(lines: list[Line]) -> list[Row]:
    """Split the lines into fields, and leave out empty rows.

    The separator is the one that occurs most regularly. In a tie, a comma loses.
    """
    lines = [line for line in map(_unbracketed, _whole_rows(lines)) if line.text.strip(" \t,;")]
    sample = [re.sub('"[^"]*"', "", line.text.strip(" ")) for line in lines[:_SAMPLE]]
    support = {sign: _lines_alike(sample, sign) for sign in ";\t,"}
    best = max(support, key=support.__getitem__)
    separator = best if 4 * support[best] > len(sample) else None
    rows = []
    for line in lines:
        try:
            fields = _fields(line.text, separator)
        except csv.Error:
            raise line.error("a quotation mark is out of place, or a field is too long") from None
        rows.append(Row(line, fields))
    return [row for row in rows if row.used]


def _whole_rows(lines: list[Line]) -> list[Line]:
    """Join the lines of a quoted field that holds line breaks."""
    rows = []
    number = 0
    while number < len(lines):
        count = 1
        if lines[number].text.count('"') % 2 and re.search(r'(^|[,;\t]) *"', lines[number].text):
            later = enumerate(lines[number + 1 : number + _SAMPLE], 2)
            count = next((n for n, line in later if line.text.count('"') % 2), 1)
        text = " ".join(line.text for line in lines[number : number + count])
        rows.append(lines[number] if count == 1 else lines[number]._replace(text=text))
        number += count
    return rows


def _unbracketed(line: Line) -> Line:
    """Take away the brackets of a printed list: `[[1, 0],` in Python, or `{1, 0},` in C.

    One list may also run over all the rows.
    """
    if _BRACKETS.isdisjoint(line.text):
        return line
    row = line.text.lstrip("[{ \t").rstrip("]},; \t")
    return line._replace(text=row) if _BRACKETS.isdisjoint(row) else line


def _lines_alike(lines: list[str], sign: str) -> int:
    """Return the largest number of lines that contain `sign` equally often."""
    counts = Counter(line.count(sign) for line in lines if sign in line.strip())
    return max(counts.values(), default=0)


def _fields(text: str, separator: str | None) -> list[str]:
    if separator is None:
        fields = text.split()
        return list(fields[0]) if len(fields) == 1 and _is_run_together(fields[0]) else fields
    reader = csv.reader([text.rstrip(" ")], delimiter=separator, skipinitialspace=True, strict=True)
    return [field.strip() for field in next(reader)]


def _is_run_together(word: str) -> bool:
    """Whether it is a row with a character for each cell: digits, and a mark or two."""
    others = re.sub(r"[\dSGUDsgud]", "", word)
    is_mostly_binary = 2 * (word.count("0") + word.count("1")) > len(word)
    return not others or (len(others) <= 2 and is_mostly_binary and "." not in others)


def find(wanted: set[str], rows: list[Row]) -> Iterator[tuple[str, Cell, Line]]:
    """Yield each wanted field, with its cell and its line."""
    for number, (line, fields) in enumerate(rows):
        if not wanted.isdisjoint(fields):
            yield from ((f, (n, number), line) for n, f in enumerate(fields) if f in wanted)


def as_number(field: str) -> float:
    """Return the field as a number, or NaN if it is not one."""
    try:
        return float(field.replace(",", "."))
    except ValueError:
        return math.nan


def require_clear_numbers(rows: list[Row]) -> None:
    """Refuse a number such as 1,200, which means 1200 in one country and 1.2 in another."""
    fields = set().union(*(row.fields for row in rows))
    grouped = {sign: {f for f in fields if re.fullmatch(_THOUSANDS % sign, f)} for sign in ",."}
    has_decimal_commas = any("," in field for field in fields - grouped[","])
    unclear = grouped["." if has_decimal_commas else ","]
    if not unclear:
        return
    for row in rows:
        for field in unclear.intersection(row.fields):
            problem = "may hold thousands or decimals; write it with no thousands separator"
            raise row.line.error(f"{field} {problem}, or with another number of decimals")


def escape_formula(field: str) -> str:
    """Put an apostrophe before a field that a spreadsheet would otherwise run as a formula."""
    return "'" + field if field.startswith(tuple("=+-@'\t\r")) else field
