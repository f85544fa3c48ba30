"""Write a maze's cells in a format, or say why that format cannot hold them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazebot.core.errors import BadInputError, look_up
from mazebot.maze.cells.default_ends import by_contest_rules
from mazebot.maze.cells.graph import AnyMaze, entry_costs, levels_of
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks, as_lines, block_of
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Grid, Tower, TowerCell
from mazebot.maze.formats import blocks, images, links, matrix, micromouse, mms, picture
from mazebot.maze.limits import MAX_SIDE
from mazebot.system.text_files import FilePath, suffix_of, write

TEXT_FORMATS: dict[str, Callable[[Grid], str]] = {
    "micromouse": lambda maze: micromouse.render(maze if _is_muddy(maze) else _with_lines(maze)),
    "blocks": lambda maze: blocks.render(_with_blocks(maze)),
    "csv": lambda maze: matrix.render(_with_blocks(maze)),
    "map": lambda maze: micromouse.render(_with_lines(_flat(maze)), post="+"),
    "num": lambda maze: mms.render_num(_flat(_with_lines(maze))),
}
SUFFIXES = (".txt", ".csv", ".map", ".num", *images.KINDS)


def save(maze: AnyMaze, path: FilePath, form: str | None = None) -> str | None:
    """Write the maze to a file, and return a warning if there is one.

    The format is `form` or, without that, the one that the path's suffix names.
    """
    suffix = suffix_of(path)
    if form is None and suffix in images.KINDS:
        pixels = picture.render(_flat(_without_costs(_grid(maze))))
        write(path, images.encoded(pixels, suffix))
        return None
    if not form:
        form = suffix[1:] if suffix[1:] in TEXT_FORMATS else None
    write(path, as_text(maze, form))
    if form and form.lower() in ("map", "num"):
        return _warning(_grid(maze), form.lower())
    return None


def as_text(maze: AnyMaze, form: str | None = None) -> str:
    """Return the maze as text in the format `form`.

    The default is micromouse text for a maze with thin walls, and block text for any other.
    """
    if isinstance(maze, Network) and (form or "").lower() == "csv":
        return links.render(maze)
    maze = _grid(maze)
    if form is None:
        if isinstance(maze, Maze):
            maze = as_lines(maze) or maze
        form = "micromouse" if levels_of(maze)[0].solid is None else "blocks"
    return look_up("format", form, TEXT_FORMATS)(maze)


def _warning(maze: Grid, form: str) -> str | None:
    """Return a warning if mms would refuse this maze, or a `.num` file would lose its ends."""
    flat = _flat(_with_lines(maze))
    losses = []
    if flat.exits():
        losses.append("the mms simulator opens only mazes with no gap in the outer wall")
    if form == "num":
        again = by_contest_rules(replace(flat, goals=frozenset(), openings=()), False)
        if (again.start, again.ends()) != (flat.start, flat.ends()):
            losses.append("a .num file does not hold this maze's start and goal")
    return "; ".join(losses) or None


def _grid(maze: AnyMaze) -> Grid:
    if isinstance(maze, Network):
        raise BadInputError("a network has no cells, so it can be written only as .csv")
    if isinstance(maze, Maze):
        maze.require_ends()
    return maze


def _flat(maze: Grid) -> Maze:
    if isinstance(maze, Tower):
        raise BadInputError("that format has no levels; write the maze as .txt or .csv")
    return maze


def _is_muddy(maze: Grid) -> bool:
    """Whether it has thin walls and costs, which only micromouse text can have given it."""
    return levels_of(maze)[0].solid is None and entry_costs(maze) is not None


def _without_costs(maze: Grid) -> Grid:
    if entry_costs(maze) is not None:
        raise BadInputError("that format has no costs; write the maze as .csv")
    return maze


def _with_lines(maze: Grid) -> Grid:
    """Return the maze with thin walls.

    Blocks that do not show a maze of thin walls are kept, as cells with a wall on every side.
    """
    maze = _without_costs(maze)
    if isinstance(maze, Maze):
        maze = as_lines(maze) or maze
    if max(maze.width, maze.height) > MAX_SIDE:
        raise BadInputError(f"that format holds {MAX_SIDE} cells a side; write the maze as .csv")
    return maze


def _with_blocks(maze: Grid) -> Grid:
    if isinstance(maze, Maze):
        return as_blocks(maze)
    if maze.levels[0].solid is not None:
        return maze
    levels = tuple(map(as_blocks, maze.levels))
    stairs = np.zeros((len(levels), levels[0].height, levels[0].width), bool)
    stairs[:, 1::2, 1::2] = maze.stairs
    goals = frozenset(_tower_block_of(goal) for goal in maze.goals)
    return Tower(levels, stairs, _tower_block_of(maze.start), goals)


def _tower_block_of(cell: TowerCell) -> TowerCell:
    column, row = block_of(cell[:2])
    return column, row, cell[2]
