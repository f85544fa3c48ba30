"""Generate a maze from a seed, with a start inside and one exit."""

from dataclasses import replace
from itertools import product

import numpy as np

from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Cell, Heading, Maze, Turn, cells_of
from mazebot.maze.floor.plan_to_cells import as_maze
from mazebot.maze.generate.carving import GENERATORS, Carve, CellGraph
from mazebot.maze.generate.round import round_floor_plan
from mazebot.maze.limits import MAX_SIDE

ROUND = "round"
MAX_ACROSS = 63  # corridors across a round maze


def generate(
    width: int,
    height: int,
    *,
    generator: str = "backtracker",
    seed: int = 0,
    braid: float = 0.0,
    shape: str = "square",
) -> Maze:
    """Make a maze. `braid` is the share of dead ends to open; each makes a loop and an island."""
    name = generator.strip().lower().replace("_", "-").removeprefix("recursive-")
    carve = look_up("generator", name, GENERATORS)
    require_between("braid", braid, 0, 1)
    make = look_up("shape", shape, {"square": _square, ROUND: _round})
    return make(width, height, carve, braid, SeededRandom(seed))


def _round(width: int, height: int, carve: Carve, braid: float, rng: SeededRandom) -> Maze:
    require_between("a round maze's width", width, 3, MAX_ACROSS, "cells")
    if height != width:
        raise BadInputError(f"a round maze is as high as it is wide, not {width}x{height}")
    return as_maze(round_floor_plan((width - 1) // 2, carve, braid, rng))


def _square(width: int, height: int, carve: Carve, braid: float, rng: SeededRandom) -> Maze:
    require_between("width", width, 2, MAX_SIDE, "cells")
    require_between("height", height, 2, MAX_SIDE, "cells")
    start = rng.pick(_middle_half(width)), rng.pick(_middle_half(height))
    maze = replace(Maze.all_walls(width, height), start=start)
    passages = carve(CellGraph.rectangle(width, height), start[0] + start[1] * width, rng)
    rows, columns = np.divmod(passages.max(axis=0), width)
    sideways = np.abs(passages[0] - passages[1]) == 1
    maze.vertical[rows[sideways], columns[sideways]] = False
    maze.horizontal[rows[~sideways], columns[~sideways]] = False
    _open_dead_ends(maze, braid, rng)
    maze.remove_wall(*rng.pick([piece for piece in maze.rim() if piece[0] != start]))
    return maze


def _middle_half(count: int) -> range:
    margin = (count + 1) // 4
    return range(margin, count - margin)


def _open_dead_ends(maze: Maze, share: float, rng: SeededRandom) -> None:
    if share == 0:
        return
    dead_ends = cells_of(np.sum(list(maze.open_sides().values()), axis=0) == 1)
    dead_ends.sort(key=lambda _: rng.between(0, 1))
    to_open = share * len(dead_ends)
    for cell in dead_ends:
        if to_open <= 0:
            break
        sides = [side for side in Heading if _may_remove(maze, cell, side)]
        if sides and len(maze.neighbours(cell)) == 1:
            maze.remove_wall(cell, rng.pick(sides))
            to_open -= 1


def _may_remove(maze: Maze, cell: Cell, side: Heading) -> bool:
    """Return whether this is an inner wall whose two posts would each still hold another wall.

    A post without any wall would make an open hall, not an island.
    """
    beyond = side.step_from(cell)
    if beyond not in maze or not maze.has_wall(cell, side):
        return False
    return all(
        maze.has_wall(cell, flank)
        or maze.has_wall(beyond, flank)
        or flank.step_from(cell) not in maze
        or maze.has_wall(flank.step_from(cell), side)
        for flank in map(side.turned, Turn)
    )


def as_in_a_contest(maze: Maze) -> Maze:
    """Close the outer wall, and put the start at the bottom left and the goal in an open centre."""
    maze.close_outer_wall()
    columns, rows = (range((side - 1) // 2, side // 2 + 1) for side in (maze.width, maze.height))
    maze.vertical[np.ix_(rows, columns[1:])] = False
    maze.horizontal[np.ix_(rows[1:], columns)] = False
    return replace(maze, start=(0, maze.height - 1), goals=frozenset(product(columns, rows)))


def boxed(width: int, height: int) -> Maze:
    """Return a maze that has only an outer wall, with the start in the middle."""
    require_between("width", width, 2, MAX_SIDE, "cells")
    require_between("height", height, 2, MAX_SIDE, "cells")
    horizontal = np.zeros((height + 1, width), bool)
    vertical = np.zeros((height, width + 1), bool)
    maze = Maze(horizontal, vertical, (width // 2, height // 2))
    maze.close_outer_wall()
    return maze
