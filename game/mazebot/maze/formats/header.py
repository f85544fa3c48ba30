"""The numbers that many courses write beside a maze: its size, and perhaps its start and goal."""

import re
from dataclasses import replace

from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats.door_labels import ENDS
from mazebot.maze.formats.marks import GOAL, START
from mazebot.maze.formats.text_lines import Line

SIZE = re.compile(r"[1-9]\d{0,3}x[1-9]\d{0,3}($|[^\dx])")  # a maze's characters may follow it
_NAMED_END = re.compile(
    rf"\W*((?P<start>{ENDS[START]})|{ENDS[GOAL]})\W+(?P<x>\d{{1,4}})\W+(?P<y>\d{{1,4}})\W*",
    re.IGNORECASE | re.ASCII,
)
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


def numbers_beside(lines: list[Line], first: Line, last: Line) -> list[int]:
    """Return the numbers above the maze and below it, or only those that are named as its ends."""
    beside = [line for line in lines if not first.number <= line.number <= last.number]
    named = [found for line in beside if (found := _NAMED_END.fullmatch(line.text))]
    named.sort(key=lambda found: not found["start"])
    if [bool(found["start"]) for found in named] == [True, False]:
        return [int(number) for found in named for number in found.group("x", "y")]
    return numbers_in(beside)


def gives_size(numbers: list[int], width: int, height: int) -> bool:
    """Whether they begin with that size, in either order. One number will do for a square."""
    return set(numbers[:2]) == {width, height} or numbers[:1] == [width] == [height]


def with_ends_beside(every_line: list[Line], drawn: list[Line], maze: Maze | Tower) -> Maze | Tower:
    """Give an unmarked maze the ends that stand above or below the lines that draw it."""
    return with_ends_from(numbers_beside(every_line, drawn[0], drawn[-1]), maze)


def with_ends_from(numbers: list[int], maze: Maze | Tower) -> Maze | Tower:
    """Give an unmarked maze the start and the goal that its header gives, after any size.

    Courses differ on whether the column comes first, and on whether they count from 0 or from 1.
    So the ends are taken only if just one of those readings puts both on the floor.
    """
    if not isinstance(maze, Maze) or "start" not in maze.assumed or len(numbers) <= 2:
        return maze
    is_goal_marked = bool(maze.goals) and "goal" not in maze.assumed
    has_size = gives_size(numbers, maze.width, maze.height)
    has_ends = len(numbers) == (6 if has_size else 4)
    readings = _readings(numbers[-4:], maze) if has_ends and not is_goal_marked else set()
    if not readings:
        note = "the numbers beside the maze are not used; give any ends there as --start and --goal"
        return replace(maze, assumed={**maze.assumed, "ends": note})
    if len(set(map(frozenset, readings))) > 1:  # the way back is as long as the way there
        why = "the numbers beside the maze seem to be its ends, but fit more than one pair of cells"
        return replace(maze, unclear={"start": why, "goal": why})
    start, goal = min(readings)
    assumed = dict(maze.assumed)
    for end, (column, row) in (("start", start), ("goal", goal)):
        assumed[end] = f"the numbers beside the maze are taken to put the {end} at {column},{row}"
    return replace(maze.between(start, goal), assumed=assumed)


def _readings(numbers: list[int], maze: Maze) -> set[tuple[Cell, Cell]]:
    """Return each start and goal that four numbers may mean."""

    def is_floor(cell: Cell) -> bool:
        return cell in maze and (maze.solid is None or not maze.solid[cell[1], cell[0]])

    readings = set()
    for first in (0, 1):
        a, b, c, d = (number - first for number in numbers)
        readings |= {((a, b), (c, d)), ((b, a), (d, c))}
    return {ends for ends in readings if all(map(is_floor, ends))}
