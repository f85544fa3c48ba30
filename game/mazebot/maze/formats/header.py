"""The numbers that many courses write beside a maze: its size, and perhaps its start and goal."""

import re
from dataclasses import replace
from itertools import compress

import numpy as np

from mazebot.maze.cells.default_ends import is_of_contest_size
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats.door_labels import ENDS
from mazebot.maze.formats.marks import GOAL, START
from mazebot.maze.formats.text_lines import Line

Ends = dict[str, Cell]  # the "start" and the "goal"

SIZE = re.compile(r"[1-9]\d{0,3}x[1-9]\d{0,3}($|[^\dx])")  # a maze's characters may follow it
_NAMED_END = re.compile(
    rf"\W*((?P<start>{ENDS[START]}|pos|position)|{ENDS[GOAL]})\W+(?P<x>\d{{1,4}})\W+(?P<y>\d{{1,4}})\W*",
    re.IGNORECASE | re.ASCII,
)
_HEADING = re.compile(
    r"\d{1,4}[ ,x]\d{1,4}\s*|\W{0,9}(maze|lab[eiy]r|case|test).{0,40}", re.IGNORECASE
)
_FEWEST_ROWS = 4
_NUMBERS = re.compile(r"\s*\d{1,4}([\s,;]+\d{1,4}){0,5}[\s,;]*", re.ASCII)


def is_numbers(line: Line) -> bool:
    """Whether a line is a few whole numbers, as a line of a header is."""
    return bool(_NUMBERS.fullmatch(line.text))


def is_a_note(line: Line) -> bool:
    """Whether a line is a size such as `9x7`, or an end such as `Start,3,1`."""
    return bool(SIZE.match(line.text) or _NAMED_END.fullmatch(line.text))


def numbers_in(lines: list[Line]) -> list[int]:
    """Return the numbers of those lines that hold nothing else."""
    found = (re.findall(r"\d+", line.text) for line in lines if is_numbers(line))
    return [int(number) for numbers in found for number in numbers]


def gives_size(numbers: list[int], width: int, height: int) -> bool:
    """Whether they begin with that size, in either order. One number will do for a square."""
    return set(numbers[:2]) == {width, height} or numbers[:1] == [width] == [height]


def begins_with_size(line: Line, width: int, height: int) -> bool:
    """Whether its first two words are that size, whatever follows them."""
    return set(line.text.split()[:2]) == {str(width), str(height)}


def with_ends_beside(every_line: list[Line], drawn: list[Line], maze: Maze | Tower) -> Maze | Tower:
    """Give a maze the ends that it lacks, if they stand above or below the lines that draw it."""
    if not isinstance(maze, Maze):
        return maze
    beside = [line for line in every_line if not drawn[0].number <= line.number <= drawn[-1].number]
    lacking = {"start", "goal"} & maze.assumed.keys() | (set() if maze.goals else {"goal"})
    if named := {end: place for end, place in _named_ends(beside).items() if end in lacking}:
        return _with_ends_at(named, maze)
    numbers = numbers_in(beside)
    if "start" not in lacking or len(numbers) <= 2:
        return maze
    has_size = gives_size(numbers, maze.width, maze.height)
    if len(numbers) == (6 if has_size else 4) and "goal" in lacking:
        a, b, c, d = numbers[-4:]
        return _with_ends_at({"start": (a, b), "goal": (c, d)}, maze)
    return _with_unused_numbers(maze)


def _named_ends(lines: list[Line]) -> Ends:
    """Return the start and the goal, or either, unless one of them is named twice."""
    named = [found for line in lines if (found := _NAMED_END.fullmatch(line.text))]
    named.sort(key=lambda found: not found["start"])
    ends = {"start" if one["start"] else "goal": (int(one["x"]), int(one["y"])) for one in named}
    return ends if len(ends) == len(named) else {}


def _with_unused_numbers(maze: Maze) -> Maze:
    note = "the numbers beside the maze are not used; give any ends there as --start and --goal"
    return replace(maze, assumed={**maze.assumed, "ends": note})


def _with_ends_at(places: Ends, maze: Maze) -> Maze:
    """Return the maze with the ends that those numbers give.

    Courses differ on whether the column comes first, and on whether they count from 0 or from 1.
    So the ends are taken only if just one of those readings puts them on the floor.
    """
    readings = [
        [(x - first, y - first) for x, y in cells]
        for cells in (places.values(), [(y, x) for x, y in places.values()])
        for first in (0, 1)
    ]
    within = [cells for cells in readings if all(cell in maze for cell in cells)]
    if not within:
        return _with_unused_numbers(maze)
    if is_of_contest_size(maze):
        return _as_in_a_contest(places, within, maze)
    solid = np.zeros((maze.height, maze.width), bool) if maze.solid is None else maze.solid
    on_the_floor = [cells for cells in within if not any(solid[cell[::-1]] for cell in cells)]
    if len(set(map(frozenset, on_the_floor))) != 1:  # the way back is as long as the way there
        problem = "fit more than one pair of cells" if on_the_floor else "put one in a wall"
        why = f"the numbers beside the maze seem to be its ends, but {problem}"
        return replace(maze, unclear=dict.fromkeys(places, why))
    ends = dict(zip(places, min(on_the_floor), strict=True))
    assumed = dict(maze.assumed)
    for end, (column, row) in ends.items():
        assumed[end] = f"the numbers beside the maze are taken to put the {end} at {column},{row}"
    return replace(maze.between(**ends), assumed=assumed)


def _as_in_a_contest(places: Ends, readings: list[list[Cell]], maze: Maze) -> Maze:
    """Keep the maze's ends if the numbers agree, counted from the bottom as in a contest."""
    own = {"start": {maze.start}, "goal": maze.ends()}
    for cells in readings:
        ends = zip(places, cells, strict=True)
        if all((column, maze.height - 1 - row) in own[end] for end, (column, row) in ends):
            return maze
    why = "the numbers beside the maze seem to be its ends, but a contest counts from the bottom"
    return replace(maze, unclear=dict.fromkeys(places, why))


def second_maze_at(lines: list[Line]) -> Line | None:
    """Return the heading of a second maze: a size or a title, above rows that are all as long."""
    filled = [line for line in lines if line.text.strip()]
    is_heading = [bool(_HEADING.fullmatch(line.text)) for line in filled]
    headings = []
    for number in compress(range(len(filled) - _FEWEST_ROWS), is_heading):
        below = slice(number + 1, number + 1 + _FEWEST_ROWS)
        widths = {len(line.text) for line in filled[below][1:]}  # the first may open a list
        if len(widths) == 1 and not any(is_heading[below]):
            headings.append(filled[number])
    return headings[1] if len(headings) > 1 else None
