"""Work out which characters a block text uses for its walls and its floor."""

import re
from collections import Counter
from typing import NamedTuple

from mazebot.maze.formats.marks import GOALS, KNOWN, STARTS

_USUAL_WALLS = "#\N{FULL BLOCK}"
_USUAL_FLOORS = " ."
_OTHER_FLOORS = "_-\N{MIDDLE DOT}"
_FLOORS = _USUAL_FLOORS + _OTHER_FLOORS
_ZEROS = "0O"  # floor beside another character, and else wall
_PACMAN_WALL = "%"
_GHOSTS_AND_CAPSULES = "GO"
_SAMPLE = 1_000_000  # characters
_WORD = re.compile(rf"(?![{KNOWN}O]+\b)\b[^\W\d_]{{2}}", re.IGNORECASE)


class Legend(NamedTuple):
    """The characters that are wall and those that are floor, in both letter cases."""

    walls: str = _USUAL_WALLS
    floors: str = _USUAL_FLOORS

    def has_word(self, text: str) -> bool:
        """Whether a line has a word in it, as a title has. Walls and floor spell no words."""
        drawn = re.escape(self.walls + self.floors)
        return bool(_WORD.search(re.sub(f"[{drawn}]+", " ", text)))


def legend_of(text: str) -> Legend:
    """Return the legend that the text seems to have, or the usual one if it shows none."""
    lines = [line.strip() for line in text[:_SAMPLE].upper().split("\n")]
    lines = [line for line in lines if not re.search("[,;\t]", line)]
    outer_wall = _outer_wall_in(lines)
    wall = _usual_wall_in(lines) or outer_wall or _commonest_wall_in(lines)
    if wall is None:
        return Legend()
    rows = _rows(lines, wall)
    present = Counter("".join(rows))
    del present[wall]
    if all(re.fullmatch(r"(\S )*\S?", row) for row in rows):  # a space only parts two cells
        del present[" "]
    floors = _USUAL_FLOORS
    if not present.keys() & set(_USUAL_FLOORS):  # beside those, a dash is more likely a wall
        floors += _OTHER_FLOORS if wall in _USUAL_WALLS else _OTHER_FLOORS + _ZEROS
        floors += _filling_in(lines, wall) if wall == outer_wall else ""
    elif _has_dots_as_goals(text, rows, wall):
        floors = " " + _GHOSTS_AND_CAPSULES if wall == _PACMAN_WALL else " "
    floors = floors.replace(wall, "")
    return Legend(_USUAL_WALLS + wall + wall.lower(), floors + floors.lower())


def _rows(lines: list[str], wall: str) -> list[str]:
    """The lines that have no word or number in them, as a title has."""
    is_number = re.compile(r"[\d ]*" if not wall.isdigit() else r" *\d+( +\d+)? *(?<!\d{5})")
    legend = Legend(wall)
    return [line for line in lines if not legend.has_word(line) and not is_number.fullmatch(line)]


def _usual_wall_in(lines: list[str]) -> str | None:
    """The wall is `#` or a full block, if there are many."""
    counts = Counter("".join(lines))
    usual = max(_USUAL_WALLS, key=counts.__getitem__)
    drawn = sum(count for character, count in counts.items() if character not in _FLOORS)
    return usual if 10 * counts[usual] > drawn else None


def _outer_wall_in(lines: list[str]) -> str | None:
    """Return the character that goes nearly all round the rows, unless it is floor or a digit."""
    widths = Counter(len(line) for line in lines if len(line) > 2)
    width = max(widths, key=widths.__getitem__, default=None)
    rows = [line for line in lines if len(line) == width]
    if len(rows) < 3:
        return None
    rim = Counter(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1]))
    del rim[" "]
    wall, count = rim.most_common(1)[0]
    is_wall = wall not in _FLOORS + _ZEROS and not wall.isdigit()
    return wall if is_wall and count > 0.8 * rim.total() else None


def _commonest_wall_in(lines: list[str]) -> str | None:
    """Return the one character that outnumbers all the rest, but for the floor."""
    drawn = [one for one, _ in Counter("".join(lines)).most_common() if one not in _FLOORS]
    not_zero = [one for one in drawn[:2] if one not in _ZEROS]
    for candidate in dict.fromkeys(drawn[:1] + not_zero[:1]):
        rest = Counter("".join(_rows(lines, candidate)))
        others = sum(n for one, n in rest.items() if one not in _FLOORS + candidate)
        if candidate.isdigit():  # with any other digit, it is a matrix
            has_floor = rest["."] or re.search(rf"{candidate}  +\S", "\n".join(lines))
            if has_floor and not any(one.isdigit() for one in rest.keys() - {candidate}):
                return candidate
        elif rest[candidate] > max(1.5 * (others - rest["0"] - rest["O"]), 2):
            has_another_meaning = candidate in "O" + STARTS + GOALS
            return None if has_another_meaning and others > 4 else candidate
    return None


def _filling_in(lines: list[str], wall: str) -> str:
    """Return the character that fills nearly all that is not wall, if it is not a cost."""
    inside = Counter("".join(line for line in lines if line.startswith(wall) or line[-1:] == wall))
    del inside[wall]
    del inside[" "]
    for filling, count in inside.most_common(1):
        if count > max(2, 0.7 * inside.total()) and filling not in "123456789":
            return filling
    return ""


def _has_dots_as_goals(text: str, rows: list[str], wall: str) -> bool:
    """Whether it is a layout of Pacman, who starts at P and eats dots."""
    if len(text) > _SAMPLE:  # the rows are only its first part
        rows = _rows(text.upper().split("\n"), wall)
    drawn = "".join(rows).replace(wall, "")
    if next((letter for letter in STARTS if letter in drawn), None) != "P" or "." not in drawn:
        return False
    return wall == _PACMAN_WALL or (" " in drawn and not any(goal in drawn for goal in GOALS))
