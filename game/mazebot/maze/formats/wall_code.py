"""The code of a drawn maze, such as `maze1-3F9A-...`, which holds its walls, start and goals."""

import numpy as np

from mazebot.core import short_code
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze

KIND = "maze"

LARGEST = 16  # cells a side; the code of a larger maze would be too long to type


def matches(text: str) -> bool:
    """Whether the text is meant as a code. A file's name has a dot or a slash, and a code none."""
    return short_code.is_code(KIND, text) and not set(text.strip().rstrip(".")) & set("./\\")


def code_of(maze: AnyMaze) -> str:
    if not isinstance(maze, Maze) or maze.solid is not None or maze.costs is not None:
        raise BadInputError("only a maze with one floor, thin walls and no mud has a code")
    if max(maze.width, maze.height) > LARGEST:
        raise BadInputError(f"only a maze of up to {LARGEST} cells a side has a code")
    cells = list(maze.cells())
    goals = sorted(maze.marked_ends())
    walls = np.append(maze.horizontal, maze.vertical).tolist()
    digits = [  # each with its base, from the lowest up
        (maze.width - 1, LARGEST),
        (maze.height - 1, LARGEST),
        (cells.index(maze.start), len(cells)),
        *((wall, 2) for wall in walls),
        *((cells.index(goal) + 1, len(cells) + 1) for goal in goals),
    ]
    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    return short_code.encode(KIND, number)


def parse(text: str) -> Maze:
    number = short_code.decode(KIND, text)

    def next_digit(base: int) -> int:
        nonlocal number
        number, digit = divmod(number, base)
        return digit

    width = next_digit(LARGEST) + 1
    height = next_digit(LARGEST) + 1
    maze = Maze.all_walls(width, height)
    cells = list(maze.cells())
    start = cells[next_digit(len(cells))]
    for walls in (maze.horizontal, maze.vertical):
        walls.flat[:] = [next_digit(2) for _ in range(walls.size)]
    goals = set()
    while number:
        goals.add(cells[next_digit(len(cells) + 1) - 1])
    return Maze(maze.horizontal, maze.vertical, start, frozenset(goals))
