"""What the characters in a text maze's cells mean: its start, its goals and its stairs.

Every text format hands its marks here, all levels together, so they mean the same in each.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import has_outer_wall, openings_of
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.formats.text_lines import Line

START = "S"
GOAL = "G"
UP = "U"  # stairs
DOWN = "D"
UNKNOWN = "?"  # it may be wall or floor
LETTERS = START + GOAL + UP + DOWN

STARTS = "SAP"  # the first of these that a maze has
GOALS = "GEF"
KNOWN = STARTS + GOALS + "B" + UP + DOWN

_A_FEW_GOALS = 4
_MAX_MARKS = 200_000
# Of two odd marks, the one that comes first here is the start. The space stands for any other.
_START_TO_GOAL = "SAP@OIRM0123456789 DEF*BTZX!$G"
_LONE_STARTS = "IRM"  # initial, robot or mouse; any other odd mark may as well be the goal
_TRAILS = ".\N{MIDDLE DOT}\N{BULLET}*xo<>^v←↑→↓"  # what a drawn route is made of
_OBSTACLES = "#\N{FULL BLOCK}XW%@+-|_123456789"  # or costs, or a wall that is out of place


class Mark(NamedTuple):
    """A character in a cell that is neither wall nor floor, and the line that it is on."""

    character: str
    cell: Cell
    line: Line

    def unknown(self) -> BadInputError:
        return self.line.error(
            f"found {self.character!r} in column {self.cell[0] + 1} of the maze, and cannot tell "
            "what it is; write S for the start, G for a goal, and floor or wall for the rest"
        )


class Meanings(NamedTuple):
    """What a maze's marks mean, and a note for the user on each thing that was assumed."""

    letters: dict[Mark, str]  # S, G, U, D or ?; a mark that is only floor is left out
    notes: dict[str, str]


def require_few(marks: list[Mark]) -> None:
    """Refuse a file that is full of marks, before it takes long to list them all."""
    if len(marks) > _MAX_MARKS:
        example = marks[-1].character
        raise marks[-1].line.error(f"over {_MAX_MARKS} cells hold a mark such as {example!r}")


def meanings_of(marks: list[Mark], walls: Maze, *, is_tower: bool) -> Meanings:
    """Tell the start, the goals and the stairs apart. `walls` is any one level of the maze."""
    notes = {}
    trail = _trail_in(marks)
    is_plain = walls.costs is None and not is_tower
    # Where walls are lines, what fills many cells cannot be a second kind of wall.
    if trail and (walls.solid is None or (is_plain and _is_a_route(marks, trail))):
        marks = [mark for mark in marks if mark.character not in trail]
        notes["floor"] = f"the cells with {' or '.join(map(repr, trail))} are taken as plain floor"
    usual = _usual_letters(Counter(mark.character.upper() for mark in marks), is_tower=is_tower)
    letters = {mark: usual.get(mark.character.upper(), "") for mark in marks}
    ends = [mark for mark in marks if letters[mark] not in (UP, DOWN)]
    odd = [mark for mark in ends if not letters[mark]]
    goals = [mark for mark in ends if letters[mark] == GOAL]
    has_start = any(letters[mark] == START for mark in ends)
    lacks_an_end = bool(odd) and not (is_tower or (has_start and goals))
    pair = (_in_the_doors(ends, walls) or ends) if lacks_an_end else ends
    if len(ends) == 1 and _is_an_entrance(ends[0], walls):
        letters[ends[0]] = START
        notes["ends"] = f"{_named(ends[0])} is taken as the entrance"
    elif odd and _is_a_pair(pair, walls):
        first, goal = sorted(pair, key=_order_of(pair))
        letters |= dict.fromkeys(ends, UNKNOWN) | {first: START, goal: GOAL}
        notes["ends"] = f"{_named(first)} is taken as the start, and {_named(goal)} as the goal"
    elif odd and (start := _start_among_goals(ends, walls)):
        letters |= dict.fromkeys(ends, GOAL) | {start: START}
        notes["ends"] = f"{_named(start)} is taken as the start, and each other mark as a goal"
    elif len(odd) == 1 and not has_start and (end := _lone_end(odd[0], walls, goals)):
        letters[odd[0]] = end
        notes["ends"] = f"{_named(odd[0])} is taken as the {'start' if end == START else 'goal'}"
    elif odd and has_start and goals and not is_tower:
        letters |= dict.fromkeys(odd, UNKNOWN)
    elif odd:
        raise odd[0].unknown()
    elif len(goals) > 1 and any(goal.character.upper() != GOAL for goal in goals):
        notes["goal"] = f"any one of its {len(goals)} goals will do"  # Pacman must eat them all
    starts = [mark for mark in ends if letters[mark] == START]
    if len(starts) > 1:
        raise starts[1].line.error(f"a second {starts[1].character}; a maze has one start")
    return Meanings(letters, notes)


def _trail_in(marks: list[Mark]) -> list[str]:
    """Return the characters of a route, of dots or of coins that are drawn in the maze."""
    counts = Counter(mark.character for mark in marks if _may_be_floor(mark.character))
    arrows = [character for character in counts if _direction_of(character) is not None]
    is_of_arrows = sum(counts[arrow] for arrow in arrows) > 2
    return [one for one in counts if counts[one] > 2 or (is_of_arrows and one in arrows)]


def _is_a_route(marks: list[Mark], trail: list[str]) -> bool:
    """Whether the marks make one line. A route between two marked ends may also touch itself."""
    cells = {complex(*mark.cell) for mark in marks}
    steps = (1, -1, 1j, -1j)
    neighbours = {cell: sum(cell + step in cells for step in steps) for cell in cells}
    ends = {complex(*mark.cell) for mark in marks if mark.character not in trail}
    has_ends = len(ends) == 2 and all(neighbours[cell] > 1 for cell in cells - ends)
    is_a_line = sorted(neighbours.values()) == [1, 1] + [2] * (len(cells) - 2)
    edge = {cells.pop()}
    while edge:
        edge = {cell + step for cell in edge for step in steps} & cells
        cells -= edge
    return not cells and (has_ends or is_a_line) and set(trail) <= set(_TRAILS)


def _may_be_floor(character: str) -> bool:
    return character in _TRAILS or character.upper() not in KNOWN + _OBSTACLES


def _usual_letters(counts: Counter[str], *, is_tower: bool) -> dict[str, str]:
    """Return the meaning of each character that needs no note."""
    present = set(counts)
    # Beside one exit, many of another letter are fires, ghosts or enemies.
    has_a_lone_goal = any(counts[letter] == 1 for letter in GOALS)
    goals = [one for one in GOALS if counts[one] <= _A_FEW_GOALS or not has_a_lone_goal]
    letters = dict.fromkeys(goals, GOAL)
    if is_tower or len(present) != 2 or present & {START, GOAL, DOWN}:  # or else it is an end
        letters[UP] = UP
    if is_tower:  # on one floor, D is more likely a destination
        letters[DOWN] = DOWN
    is_an_item = "B" not in present and any(one.isalpha() for one in present - set(KNOWN))
    starts = STARTS.replace("A", "") if is_an_item and len(present) > 2 else STARTS
    start = next((letter for letter in starts if letter in present), START)
    letters[start] = START
    if start == "A":
        letters["B"] = GOAL
    if start == "P":
        letters["."] = GOAL
    return letters


def _is_an_entrance(mark: Mark, walls: Maze) -> bool:
    """Whether it is an E in the first of several doors, which would else be the start too."""
    doors = openings_of(walls) if mark.character.upper() == "E" and has_outer_wall(walls) else ()
    return len(doors) > 1 and mark.cell in doors[0]


def _in_the_doors(marks: list[Mark], walls: Maze) -> list[Mark]:
    """Return the marks in the outer wall, if it has two doors and none is like a mark within."""
    exits = walls.exits()
    in_doors = [mark for mark in marks if mark.cell in exits]
    within = {mark.character.upper() for mark in marks if mark.cell not in exits}
    are_apart = within.isdisjoint([*STARTS, *GOALS, *(mark.character.upper() for mark in in_doors)])
    return in_doors if are_apart and len(in_doors) == 2 == len(openings_of(walls)) else []


def _is_a_pair(ends: list[Mark], walls: Maze) -> bool:
    """Whether they are two ends. Two alike may be coins, unless both are in the outer wall."""
    if len(ends) != 2:
        return False
    if ends[0].character != ends[1].character:
        return True
    return {end.cell for end in ends} <= walls.exits()


def _start_among_goals(ends: list[Mark], walls: Maze) -> Mark | None:
    """Return the start of a closed maze whose other marks are a few alike, and look like goals."""
    if not 2 < len(ends) <= 1 + _A_FEW_GOALS or walls.exits():
        return None
    start, *goals = sorted(ends, key=_rank_of)
    are_alike = len({goal.character for goal in goals}) == 1
    middle = _START_TO_GOAL.index(" ")
    return start if are_alike and _rank_of(start) < middle < _rank_of(goals[0]) else None


def _lone_end(mark: Mark, walls: Maze, goals: list[Mark]) -> str | None:
    """Return which end a maze's only odd mark is, if it is plain where the other end lies."""
    if mark.character.upper() in _LONE_STARTS:
        return START
    if goals:  # between thin walls, the start may be the contest's corner
        return None if walls.solid is None else START
    doors = [door for door in openings_of(walls) if mark.cell not in door]
    if len(doors) == 1 and has_outer_wall(walls):
        return GOAL if _rank_of(mark) > _START_TO_GOAL.index(" ") else START
    if len(doors) > 2 and has_outer_wall(walls) and mark.cell not in walls.exits():
        return START
    is_in_the_last_corner = mark.cell in ((walls.width - n, walls.height - n) for n in (1, 2))
    return GOAL if is_in_the_last_corner and not (doors and has_outer_wall(walls)) else None


def _order_of(ends: list[Mark]) -> Callable[[Mark], int]:
    """Return a sorting key that puts the start first. In a tie, reading order decides."""
    direction = _direction_of(ends[0].character)
    if direction is not None and ends[0].character == ends[1].character:
        return lambda mark: mark.cell[0] * direction[0] + mark.cell[1] * direction[1]
    return _rank_of


def _rank_of(mark: Mark) -> int:
    ranks = {character: rank for rank, character in enumerate(_START_TO_GOAL)}
    return ranks.get(mark.character.upper(), ranks[" "])


def _direction_of(character: str) -> Cell | None:
    """Return where an arrow points, in columns and rows, or None if it is no arrow."""
    name = unicodedata.name(character[0], "")  # in a table, a mark may be a number
    for sign, word, step in (
        (">", "RIGHTWARDS", (1, 0)),
        ("<", "LEFTWARDS", (-1, 0)),
        ("v", "DOWNWARDS", (0, 1)),
        ("^", "UPWARDS", (0, -1)),
    ):
        if character == sign or word in name:
            return step
    return None


def _named(mark: Mark) -> str:
    return f"the {mark.character!r} at {mark.cell[0]},{mark.cell[1]}"
