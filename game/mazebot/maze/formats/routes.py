"""Write a maze together with its route, as CSV or as a drawing for the terminal."""

import csv
import io
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from mazebot.maze.cells.graph import AnyMaze, Graph, levels_of
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import micromouse
from mazebot.maze.formats.drawings import Letters, write_levels
from mazebot.maze.formats.tables import escape_formula

_MAX_LINES = 100
_ARROWS = {(0, -1): "^", (1, 0): ">", (0, 1): "v", (-1, 0): "<", (1, 1): "\\", (-1, -1): "\\"}


def as_csv(maze: AnyMaze, route: Sequence[Any], *, diagonal: bool) -> str:
    """Return the wave numbers and the route as CSV.

    A cell that the wave never reaches has -1. The route's cells are numbered from 1.
    """
    graph = Graph.of(maze, diagonal=diagonal)
    wave = np.nan_to_num(graph.moves_to_each(graph.start), posinf=-1).astype(int)
    order = np.zeros(len(graph), int)
    order[graph.nodes(route)] = np.arange(1, len(route) + 1)
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    if isinstance(maze, Network):
        writer.writerow(["place", "wave", "route"])
        writer.writerows(
            zip(map(escape_formula, maze.names), wave.tolist(), order.tolist(), strict=True)
        )
        return page.getvalue()
    for title, numbers in (("wave numbers", wave), ("route", order)):
        for level, rows in enumerate(numbers.reshape(-1, maze.height, maze.width)):
            heading = f"{title} on level {level}" if isinstance(maze, Tower) else title
            page.write(f"# {heading}\n")
            writer.writerows(rows.tolist())
    return page.getvalue()


def as_drawing(maze: Maze | Tower, route: Sequence[Any], columns: int) -> str:
    """Draw the maze with an arrow in each cell of the route.

    The result is empty if the drawing would not fit in a terminal.
    """
    levels = levels_of(maze)
    has_thin_walls = levels[0].solid is None
    across = 4 if has_thin_walls else 2  # characters a cell
    down = 2 if has_thin_walls else 1
    if across * maze.width >= columns or down * maze.height * len(levels) > _MAX_LINES:
        return ""
    arrows: dict[Maze, Letters] = {level: {} for level in levels}
    for here, there in pairwise(list(route) + list(route[-1:])):
        move = there[0] - here[0], there[1] - here[1]
        level = levels[here[2]] if isinstance(maze, Tower) else maze
        arrows[level][here[:2]] = _ARROWS.get(move, "/" if any(move) else "*")

    def draw(level: Maze, letters: Letters) -> str:
        letters = arrows[level] | letters
        if level.solid is None:
            return micromouse.draw(level, letters)
        page = np.where(level.solid, "##", "  ")
        for (column, row), text in letters.items():
            page[row, column] = text.ljust(2)
        return "".join("".join(row) + "\n" for row in page)

    return write_levels(maze, draw)
