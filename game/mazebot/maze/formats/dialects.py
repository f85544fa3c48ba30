"""Translate other courses' block text to `#` for a wall, S for the start and G for a goal."""

import re
from collections import Counter

_USUAL_WALLS = "#\N{FULL BLOCK}"
_USUAL_FLOORS = " ."
_OTHER_FLOORS = "_-\N{MIDDLE DOT}"
_FLOORS = _USUAL_FLOORS + _OTHER_FLOORS
_STARTS = "SAP"
_GOALS = "GEF"
_PACMAN_WALL = "%"
_GHOSTS_AND_CAPSULES = "GO"
_SAMPLE = 1_000_000  # characters


def in_usual_letters(text: str) -> str:
    """Return the text with mazebot's own characters. Text that is not block text stays as it is.

    Titles change too, which does no harm.
    """
    lines = [line for line in text[:_SAMPLE].upper().split("\n") if not re.search("[,;\t]", line)]
    wall = _wall_in(lines)
    if wall is None:
        return text
    rows = _rows(text.upper().split("\n"), wall)
    present = set().union(*rows) - {wall}
    meanings = _ends(present, wall)
    if _is_spaced(rows):
        present.discard(" ")
    if not present & set(_USUAL_FLOORS):  # beside those, a dash is more likely a kind of wall
        meanings |= dict.fromkeys(_OTHER_FLOORS, ".")
        if wall not in _USUAL_WALLS:
            meanings |= dict.fromkeys("0O", ".")
    meanings[wall] = "#"
    both_cases = meanings | {letter.lower(): meaning for letter, meaning in meanings.items()}
    return text.translate(str.maketrans(both_cases))


def _rows(lines: list[str], wall: str) -> list[str]:
    """The lines that have no word or number in them, as a title has."""
    word = re.compile(rf"(?![{_STARTS}{_GOALS}BUDO]+\b)\b[^\W\d_]{{2}}")
    is_number = re.compile(r"[\d ]*" if not wall.isdigit() else r" *\d+( +\d+)? *(?<!\d{5})")
    return [
        line
        for line in lines
        if not word.search(line.replace(wall, "#")) and not is_number.fullmatch(line)
    ]


def _is_spaced(rows: list[str]) -> bool:
    """Whether a space only ever parts two cells, and is no cell itself."""
    return all(re.fullmatch(r"(\S )*\S?", row.strip()) for row in rows)


def _wall_in(lines: list[str]) -> str | None:
    """The wall is `#` if there are many, or else the one character that outnumbers all the rest."""
    counts = Counter("".join(lines))
    usual = max(_USUAL_WALLS, key=counts.__getitem__)
    drawn = [character for character, _ in counts.most_common() if character not in _FLOORS]
    if 10 * counts[usual] > sum(map(counts.__getitem__, drawn)) or not drawn:
        return usual if counts[usual] else None
    wall = next((one for one in drawn[:2] if one not in "0O"), drawn[0])
    for candidate in dict.fromkeys([drawn[0], wall]):
        rest = Counter("".join(_rows(lines, candidate)))
        others = sum(n for one, n in rest.items() if one not in _FLOORS + candidate)
        if candidate.isdigit():  # with any other digit, it is a matrix
            has_floor = rest["."] or re.search(rf"{candidate}  +\S", "\n".join(lines))
            if has_floor and not any(one.isdigit() for one in rest.keys() - {candidate}):
                return candidate
        elif rest[candidate] > max(1.5 * (others - rest["0"] - rest["O"]), 2):
            has_another_meaning = candidate in "O" + _STARTS + _GOALS
            return None if has_another_meaning and others > 4 else candidate
    return None


def _ends(present: set[str], wall: str) -> dict[str, str]:
    """Return what to write in place of the characters that stand for the start and the goals."""
    start = next((letter for letter in _STARTS if letter in present), None)
    if start == "P" and wall == _PACMAN_WALL and "." in present:
        return {"P": "S", ".": "G", **dict.fromkeys(_GHOSTS_AND_CAPSULES, " ")}
    goals = [letter for letter in _GOALS if letter in present]
    if start == "A" and "B" in present:
        goals.append("B")
    if start == "P" and not goals and {" ", "."} <= present:
        goals = ["."]
    meanings = dict.fromkeys(goals, "G")
    if start:
        meanings[start] = "S"
    return meanings
