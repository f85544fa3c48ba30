"""The columns of a table of links that say which links go one way only."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mazebot.maze.formats.tables import Row

# These are matched against a title or a field in lower case, without spaces or punctuation.
_BOTH_WAYS = re.compile(
    r"(two|2|both)(way|direction)|bidir|(un|non|not)(directed|oneway)|reversible|^symmetric"
    r"|^both$|<>|↔"
)
_ONE_WAY = re.compile(
    r"(one|1|single)(way|direction)|unidir|directed|^(is)?directional|^forward|^>$|→"
    r"|einbahn|sensunique|sentido[uú]nico|sensounico"
)
_UNCLEAR = re.compile(r"^backward|^reverse(cost|only)?$|^<$|←")
_YES = ("yes", "y", "true", "t", "1", "1.0", "x")
_NO = ("no", "n", "false", "f", "0", "0.0")


class DirectionColumn(NamedTuple):
    """A column that seems to say which way the links go."""

    place: int  # its index in a row
    title: str
    yes_is_one_way: bool | None  # None if the title does not say what a yes means

    def is_one_way(self, row: Row) -> bool:
        field = row.fields[self.place] if self.place < len(row.fields) else ""
        word = _plain(field)
        if _BOTH_WAYS.fullmatch(word.removesuffix("s").removesuffix("ectional")):
            return False
        if _ONE_WAY.fullmatch(word.removesuffix("only").removesuffix("ectional")):
            return True
        if self.yes_is_one_way is not None and field.lower() in _YES + _NO:
            return (field.lower() in _YES) == self.yes_is_one_way
        if not field and self.yes_is_one_way is not False:
            return False
        if self.yes_is_one_way is None:
            raise row.line.error(
                f"the column {self.title!r} seems to say which links are one-way, but "
                f"{field[:20]!r} is not clear; say it in a column oneway, with yes or no"
            )
        raise row.line.error(f"{self.title} must be yes or no, not {field[:20]!r}")


def direction_column(place: int, title: str, fields: set[str]) -> DirectionColumn | None:
    """Return the column if its title or any of its fields speaks of direction, and else None."""
    name = _plain(title)
    if _BOTH_WAYS.search(name):
        return DirectionColumn(place, title, False)
    if _ONE_WAY.search(name):
        return DirectionColumn(place, title, True)
    patterns = (_ONE_WAY, _BOTH_WAYS, _UNCLEAR)
    is_said = any(pattern.search(word) for word in map(_plain, fields) for pattern in patterns)
    is_flag = name in ("direction", "dir", "way", "ways") and all(
        field.lower() in (*_YES, *_NO, "", "2", "-1") for field in fields
    )
    return (
        DirectionColumn(place, title, None) if is_said or is_flag or _UNCLEAR.search(name) else None
    )


def is_one_way(row: Row, columns: Sequence[DirectionColumn]) -> bool:
    answers = {column.is_one_way(row) for column in columns}
    if len(answers) > 1:
        titles = " and ".join(column.title for column in columns)
        raise row.line.error(f"the columns {titles} disagree on whether this link is one-way")
    return True in answers


def _plain(text: str) -> str:
    return re.sub(r"[^\w<>←→↔]|_", "", text.lower())
