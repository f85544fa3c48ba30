"""The file marks.csv, in which the bench and the teacher both write."""

import codecs
import csv
import io
from pathlib import Path

from mazebot.core.errors import BadInputError, tell
from mazebot.grading.reports.gradebook import HEADINGS
from mazebot.maze.formats.tables import escape_formula

Rows = list[list[str]]  # the first holds the headings, and the first column the entries' names

_ENTRY = HEADINGS[0]
_SEPARATORS = ",;\t"


class MarksFile:
    """The gradebook as it was last saved, perhaps by a spreadsheet. It is written back alike."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            saved = path.read_bytes() if path.exists() else b""
        except OSError as error:
            raise BadInputError(f"cannot read {path}: {error.strerror}") from None
        # Bytes that are not UTF-8 pass through as they are.
        self._encoding = "utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8"
        text = saved.decode(self._encoding, "surrogateescape")
        self._separator, self._rows, self._top = self._table_in(text or ",".join(HEADINGS))

    def update(self, before: Rows, now: Rows) -> None:
        """Change the marks from those that the bench wrote before to those that it gives now.

        A cell that no longer holds what the bench wrote is the teacher's, and stays.
        """
        written = _cells_of(before)
        marks = _cells_of(now)
        names = {row[0] for row in now[1:]}
        for name in {row[0] for row in before[1:]} - names:
            self._remove_if_untouched(name, written)
        for name, heading in written:
            if name in names:
                marks.setdefault(
                    (name, heading), ""
                )  # a case or a task that it is no longer marked in
        for (name, heading), mark in marks.items():
            row = self._row_of(name)
            column = self._column_of(heading)
            row += [""] * (len(self._rows[self._top]) - len(row))
            if _is_ours(row[column], mark, written.get((name, heading), "")):
                row[column] = mark
            else:
                tell(f"{self._path} keeps your {row[column]} as {name}'s {heading}, not {mark}")

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        width = len(self._rows[self._top])
        rows = [row + [""] * (width - len(row)) for row in self._rows]
        csv.writer(text, delimiter=self._separator).writerows(rows)
        return text.getvalue().encode(self._encoding, "surrogateescape")

    def _table_in(self, text: str) -> tuple[str, Rows, int]:
        """Return the separator, the rows, and the number of the row that holds the headings."""
        for separator in _SEPARATORS:
            try:
                rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
            except csv.Error:
                continue
            for number, row in enumerate(rows):
                headings = set(map(_plain, row))
                if _ENTRY in headings and not headings.isdisjoint(HEADINGS[1:]):
                    return separator, rows, number
        raise BadInputError(
            f"no bench wrote {self._path}, or it has lost its headings, {', '.join(HEADINGS)}; "
            "move it, or name another folder"
        )

    def _column_of(self, heading: str) -> int:
        """Find a column, or add it beyond the longest row."""
        headings = self._rows[self._top]
        if _plain(heading) not in map(_plain, headings):
            headings += [""] * (max(map(len, self._rows)) - len(headings))
            headings.append(heading)
        return list(map(_plain, headings)).index(_plain(heading))

    def _row_of(self, name: str) -> list[str]:
        """Find an entry's row, or add it."""
        column = self._column_of(_ENTRY)
        for row in self._rows[self._top + 1 :]:
            if row[column : column + 1] in ([name], [escape_formula(name)]):
                return row
        self._rows.append([""] * column + [escape_formula(name)])
        return self._rows[-1]

    def _remove_if_untouched(self, name: str, written: dict[tuple[str, str], str]) -> None:
        row = self._row_of(name)
        headings = [*map(_plain, self._rows[self._top]), *[""] * len(row)]
        own = {_plain(heading): cell for (entry, heading), cell in written.items() if entry == name}
        if all(
            heading == _ENTRY or _is_ours(cell, own.get(heading, ""))
            for heading, cell in zip(headings, row, strict=False)
        ):
            self._rows.remove(row)


def _cells_of(rows: Rows) -> dict[tuple[str, str], str]:
    """Return each mark by the name of its entry and its heading."""
    return {
        (row[0], heading): cell
        for row in rows[1:]
        for heading, cell in zip(rows[0][1:], row[1:], strict=True)
    }


def _is_ours(cell: str, *marks: str) -> bool:
    return _value_of(cell) in map(_value_of, ("", *marks))


def _value_of(cell: str) -> float | str:
    """A spreadsheet may save the same mark as 7, 7.0 or 7,00."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return _plain(cell)


def _plain(heading: str) -> str:
    return heading.strip().lower()
