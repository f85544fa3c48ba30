"""The micromouse text format: posts, `---` and `|` for walls, S for the start and G for goals."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.errors import BadInputError
from mazebot.maze.grid import MAX_SIDE, Cell, Maze

_PITCH = 4  # characters from post to post
_POST = r"[^\s|\-]"
_ROW_OF_POSTS = re.compile(rf"\s*({_POST})(?:(?:---|   )\1)+")


class _Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> BadInputError:
        return BadInputError(f"line {self.number}: {cause}")


def parse(text: str) -> Maze:
    lines = _maze_lines(text)
    width = len(lines[0].text) // _PITCH
    if max(width, len(lines) // 2) > MAX_SIDE:
        raise BadInputError(f"the maze is larger than {MAX_SIDE} cells a side")
    horizontal = [_walls_between_posts(line, width) for line in lines[::2]]
    if len(lines) < 3 or len(lines) % 2 == 0:
        raise lines[-1].error("the maze is cut off before its bottom wall")
    vertical = []
    starts: list[Cell] = []
    goals: set[Cell] = set()
    for row, line in enumerate(lines[1::2]):
        walls, labels = _row_of_cells(line, width)
        vertical.append(walls)
        starts += [(column, row) for column, label in enumerate(labels) if label == "S"]
        goals |= {(column, row) for column, label in enumerate(labels) if label == "G"}
        if len(starts) > 1:
            raise line.error("a second S; a maze has one start")
    corner = (0, len(vertical) - 1)
    maze = Maze(
        np.array(horizontal), np.array(vertical), next(iter(starts), corner), frozenset(goals)
    )
    return maze if starts else _by_contest_rules(maze)


def _maze_lines(text: str) -> list[_Line]:
    """The maze alone: no title, caption, indent or empty lines."""
    lines = [_Line(n, line.expandtabs().rstrip()) for n, line in enumerate(text.split("\n"), 1)]
    drawn = [i for i, line in enumerate(lines) if _is_drawing(line.text)]
    if not drawn:
        problem = "no row of posts such as o---o---o" if text.strip() else "the file is empty"
        raise BadInputError(f"not a micromouse maze: {problem}")
    top = lines[drawn[0]].text
    indent = len(top) - len(top.lstrip())
    kept: list[_Line] = []
    for line in lines[drawn[0] : drawn[-1] + 1]:
        if line.text[:indent].strip():
            raise line.error("it begins left of the maze's top wall")
        # Between two rows of posts, an empty line is a row of cells without any wall.
        if (
            len(kept) % 2
            and _ROW_OF_POSTS.fullmatch(line.text)
            and line.number > kept[-1].number + 1
        ):
            kept.append(_Line(line.number - 1, ""))
        if line.text:
            kept.append(_Line(line.number, line.text[indent:]))
    return kept


def _is_drawing(text: str) -> bool:
    """Also true of a damaged row, which must be reported and not taken for a title."""
    return bool(_ROW_OF_POSTS.match(text) or re.match(rf"\s*(\||{_POST}--?( |{_POST}-))", text))


def _walls_between_posts(line: _Line, width: int) -> list[bool]:
    if not _ROW_OF_POSTS.fullmatch(line.text) or line.text[0] == " ":
        raise line.error("expected a row of posts with '---' or three spaces between them")
    if len(line.text) // _PITCH != width:
        raise line.error(f"{len(line.text) // _PITCH} cells wide, but the top wall has {width}")
    return [mark == "-" for mark in line.text[1::_PITCH]]


def _row_of_cells(line: _Line, width: int) -> tuple[list[bool], list[str]]:
    text = line.text.ljust(width * _PITCH + 1)
    if len(text) > width * _PITCH + 1:
        raise line.error(f"wider than the top wall, which has {width} cells")
    for position, mark in enumerate(text):
        if mark not in (" SGsg" if position % _PITCH else " |"):
            expected = "S, G or a space" if position % _PITCH else "'|' or a space"
            raise line.error(f"found {mark!r} in column {position + 1}, expected {expected}")
    labels = [
        text[left + 1 : left + _PITCH].strip().upper() for left in range(0, len(text) - 1, _PITCH)
    ]
    if any(len(label) > 1 for label in labels):
        raise line.error("two letters in one cell")
    return [mark == "|" for mark in text[::_PITCH]], labels


def _by_contest_rules(maze: Maze) -> Maze:
    assumed = {"start": "no S, so the start is the bottom left corner"}
    if maze.goals or maze.exits():
        return replace(maze, assumed=assumed)
    columns, rows = ({(side - 1) // 2, side // 2} for side in (maze.width, maze.height))
    centre = frozenset((column, row) for column in columns for row in rows)
    assumed["goal"] = "no G and no exit, so the goal is the centre"
    return replace(maze, goals=centre, assumed=assumed)


def render(maze: Maze) -> str:
    labels = dict.fromkeys(maze.goals, "G") | {maze.start: "S"}
    lines = []
    for row, walls in enumerate(maze.horizontal):
        lines.append("o" + "".join("---o" if wall else "   o" for wall in walls))
        if row < maze.height:
            cells = (
                f"{'|' if wall else ' '} {labels.get((column, row), ' ')} "
                for column, wall in enumerate(maze.vertical[row])
            )
            lines.append("".join(cells)[:-3])
    return "\n".join(lines) + "\n"
