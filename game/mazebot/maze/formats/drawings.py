"""What the text formats share: levels under headings, and a maze made from walls and marks."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import Convention, has_outer_wall
from mazebot.maze.cells.graph import Graph, levels_of
from mazebot.maze.cells.grid import Cell, Maze, cells_of
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats.marks import DOWN, GOAL, START, UNKNOWN, UP, Mark, meanings_of
from mazebot.maze.formats.text_lines import Line, lines_of

_HEADING = re.compile(r"[\W_]*(?:level|floor) *(-?\d{1,6})[\W_]*", re.IGNORECASE)
_MAX_LEVELS = 100

Letters = dict[Cell, str]


class TextDrawing(NamedTuple):
    """One level of a maze as it was read from text: its walls and its marks."""

    walls: Maze
    marks: list[Mark]


def require_bottom_wall(drawing: TextDrawing, last: Line) -> None:
    """Raise an error if the maze seems to have lost its last rows.

    The sign of that is a wall on three sides, and a bottom row that is full of gaps.
    """
    assert drawing.walls.solid is not None
    gaps = ~drawing.walls.solid
    three_sides = np.concatenate([gaps[0], gaps[:-1, 0], gaps[:-1, -1]])
    for _, (column, row), _ in drawing.marks:
        gaps[row, column] = False
    is_walled = len(gaps) > 2 and three_sides.sum() <= min(2, len(three_sides) / 10)
    openings = np.count_nonzero(np.diff(gaps[-1].astype(int)) > 0)
    most_open = 0.2 if openings > 1 else 0.5  # share of a real bottom wall
    if is_walled and gaps[-1].sum() > 2 and gaps[-1].mean() > most_open:
        raise last.error(
            "the maze is cut off before its bottom wall; if those are exits, mark them G"
        )


def split_levels(text: str) -> list[list[Line]]:
    """Split the text into the lines of each level, lowest level first.

    Each level begins with its heading's line, made blank. A single heading is only a title.
    """
    lines = lines_of(text)
    found = {n: _HEADING.fullmatch(line.text) for n, line in enumerate(lines)}
    headings = {n: int(heading[1]) for n, heading in found.items() if heading}
    if len(headings) > _MAX_LEVELS:
        raise BadInputError(f"the maze has more than {_MAX_LEVELS} levels")
    if len(headings) < 2:
        return [lines]
    ends = dict(zip(headings, [*list(headings)[1:], len(lines)], strict=True))
    levels = []
    for first in sorted(headings, key=headings.__getitem__):
        if not any(line.text.strip() for line in lines[first + 1 : ends[first]]):
            raise lines[first].error("this level is empty")
        levels.append([lines[first]._replace(text=""), *lines[first + 1 : ends[first]]])
    return levels


def assemble(
    levels: list[list[Line]], drawings: list[TextDrawing], convention: Convention
) -> Maze | Tower:
    """Join the levels into one maze. `convention` chooses a start or goal that is not marked."""
    sizes = [f"{drawing.walls.width}x{drawing.walls.height}" for drawing in drawings]
    for (heading, *_), size in zip(levels, sizes, strict=True):
        if size != sizes[0]:
            raise heading.error(f"this level is {size}, but the lowest is {sizes[0]}")
    is_tower = len(drawings) > 1
    every_mark = [mark for drawing in drawings for mark in drawing.marks]
    letters, notes = meanings_of(every_mark, drawings[0].walls, is_tower=is_tower)
    lettered = [
        TextDrawing(
            walls, [one._replace(character=letters[one]) for one in marks if one in letters]
        )
        for walls, marks in drawings
    ]
    maze = _tower(lettered, convention) if is_tower else _only_level(lettered[0], convention)
    if unknown := [mark for mark in every_mark if letters.get(mark) == UNKNOWN]:
        assert isinstance(maze, Maze)
        maze = _round_the_unknown(maze, unknown)
    return replace(maze, assumed={**maze.assumed, **notes})


def _round_the_unknown(maze: Maze, unknown: list[Mark]) -> Maze:
    """Accept marks that may be wall or floor, if the best route is as long either way."""
    closed = np.zeros((maze.height, maze.width), bool)
    for _, (column, row), _ in unknown:
        closed[row, column] = True
    blocks = Maze.of_blocks(closed)
    walled = replace(
        maze,
        horizontal=maze.horizontal | blocks.horizontal,
        vertical=maze.vertical | blocks.vertical,
        solid=None if maze.solid is None else maze.solid | closed,
    )
    moves = [
        graph.moves_to_each(graph.start)[graph.ends].min()
        for graph in map(Graph.of, (maze, walled))
    ]
    if moves[0] != moves[1] or maze.costs is not None:
        raise unknown[0].unknown()
    characters = " or ".join(sorted({repr(mark.character) for mark in unknown}))
    if maze.solid is None:
        note = f"the cells with {characters} are taken as floor; the best route needs none of them"
        return replace(maze, assumed={**maze.assumed, "walls": note})
    note = f"the cells with {characters} are taken as walls; as floor, they give no shorter route"
    return replace(walled, assumed={**maze.assumed, "walls": note})


def _only_level(drawing: TextDrawing, convention: Convention) -> Maze:
    for letter, _, line in drawing.marks:
        if letter == UP:
            raise line.error("stairs need levels, each under a heading such as 'Level 0'")
    return _level(drawing, convention)


def _level(drawing: TextDrawing, convention: Convention) -> Maze:
    starts = [cell for letter, cell, _ in drawing.marks if letter == START]
    goals = frozenset(cell for letter, cell, _ in drawing.marks if letter == GOAL)
    start = starts[0] if starts else drawing.walls.start
    return convention(replace(drawing.walls, start=start, goals=goals), bool(starts))


def _tower(drawings: list[TextDrawing], convention: Convention) -> Tower:
    levels = tuple(_level(drawing, convention) for drawing in drawings)
    stairs = np.zeros((len(levels), levels[0].height, levels[0].width), bool)
    start = (*levels[0].start, 0)
    goals = set()
    assumed = {"start": f"{levels[0].assumed.get('start')}, on the lowest level"}
    for number, drawing in enumerate(drawings):
        for letter, (column, row), line in drawing.marks:
            if letter == START:
                start = (column, row, number)
                assumed = {}
            elif letter == GOAL:
                goals.add((column, row, number))
            else:
                other = number + 1 if letter == UP else number - 1
                if not 0 <= other < len(levels):
                    raise line.error(f"the stairs at {column},{row} lead to no level")
                solid = levels[other].solid
                if solid is not None and solid[row, column]:
                    raise line.error(f"the stairs at {column},{row} lead into a wall")
                stairs[min(number, other), row, column] = True
    tower = Tower(levels, stairs, start, frozenset(goals), assumed)
    if tower.ends() - {start} or not levels[-1].goals:
        return tower
    top = frozenset((*cell, len(levels) - 1) for cell in levels[-1].goals)
    message = f"{levels[-1].assumed.get('goal')} of the top level"
    return replace(tower, goals=top, assumed=assumed | {"goal": message})


def write_levels(maze: Maze | Tower, write: Callable[[Maze, Letters], str]) -> str:
    """Return the maze as text, with a heading above each level of a tower. `write` draws one."""
    parts = [write(*level) for level in zip(levels_of(maze), letters_of(maze), strict=True)]
    if isinstance(maze, Maze):
        return parts[0]
    return "\n".join(f"Level {number}\n{part}" for number, part in enumerate(parts))


def letters_of(maze: Maze | Tower) -> list[Letters]:
    """Return the letters to write in the cells of each level.

    A letter at either end is enough to mark stairs, so it is left out where a cell has another.
    """
    if isinstance(maze, Maze):
        is_plain = maze.solid is None or (has_outer_wall(maze) and len(maze.ends()) <= 2)
        ends = maze.marked_ends() if is_plain else maze.ends()
        return [dict.fromkeys(ends, GOAL) | {maze.start: START}]
    letters = dict.fromkeys(maze.goals, GOAL) | {maze.start: START}
    flights = [
        ((*cell, level), (*cell, level + 1))
        for level, stairs in enumerate(maze.stairs)
        for cell in cells_of(stairs)
    ]
    for foot, head in flights:
        if foot in letters and head not in letters:
            letters[head] = DOWN
        else:
            letters[foot] = letters.get(foot, "") + UP
    for _, head in flights:
        letters.setdefault(head, DOWN)
    return [
        {cell[:2]: letter for cell, letter in letters.items() if cell[2] == level}
        for level in range(len(maze.levels))
    ]
