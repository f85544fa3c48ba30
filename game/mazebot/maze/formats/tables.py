"""Rows of fields, as spreadsheets in any country save them."""

import csv
import math
import re
from collections import Counter
from typing import NamedTuple

from mazebot.maze.formats.drawings import Line

_SAMPLE = 50  # lines
_THOUSANDS = r"[1-9]\d{0,2}[%s]\d{3}"


class Row(NamedTuple):
    line: Line
    fields: list[str]

    @property
    def used(self) -> int:
        """How many fields there are up to the last that is not empty."""
        return next((n for n in range(len(self.fields), 0, -1) if self.fields[n - 1]), 0)


def rows_of(lines: list[Line]) -> list[Row]:
    """Without the empty ones. The separator is the most regular one; in a tie, not a comma."""
    lines = [line for line in lines if line.text.strip(" \t,;")]
    sample = [re.sub('"[^"]*"', "", line.text.strip(" ")) for line in lines[:_SAMPLE]]
    support = {mark: _lines_alike(sample, mark) for mark in ";\t,"}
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


def _lines_alike(lines: list[str], mark: str) -> int:
    """How many have the mark as often as each other."""
    counts = Counter(line.count(mark) for line in lines if mark in line.strip())
    return max(counts.values(), default=0)


def _fields(text: str, separator: str | None) -> list[str]:
    if separator is None:
        fields = text.split()
        return list(fields[0]) if re.fullmatch(r"\s*[\dSGUDsgud]+\s*", text) else fields
    reader = csv.reader([text.rstrip(" ")], delimiter=separator, skipinitialspace=True, strict=True)
    return [field.strip() for field in next(reader)]


def as_number(field: str) -> float:
    """NaN for a field that is none."""
    try:
        return float(field.replace(",", "."))
    except ValueError:
        return math.nan


def require_clear_numbers(rows: list[Row]) -> None:
    """1,200 is a thousand times more in one country than in the next."""
    fields = set().union(*(row.fields for row in rows))
    grouped = {mark: {f for f in fields if re.fullmatch(_THOUSANDS % mark, f)} for mark in ",."}
    has_decimal_commas = any("," in field for field in fields - grouped[","])
    unclear = grouped["." if has_decimal_commas else ","]
    for row in rows if unclear else ():
        for field in unclear.intersection(row.fields):
            cause = "may hold thousands or decimals; write it with no thousands separator"
            raise row.line.error(f"{field} {cause}, or with another number of decimals")


def inert(field: str) -> str:
    """So that a spreadsheet does not run it as a formula."""
    return "'" + field if field.startswith(tuple("=+-@'\t\r")) else field
