"""Make a maze of cells, with its ends, from the walls that were found on a grid."""

from dataclasses import replace
from functools import partial

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import openings_of, through_the_border
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import Lattice
from mazebot.maze.pictures.drawn_outline import within_its_outline
from mazebot.maze.pictures.ink import NO_MAZE
from mazebot.maze.pictures.marks.colour_spots import ColourSpot
from mazebot.maze.pictures.marks.ends import MOST_OPENINGS, Locate, with_ends


def from_the_centre(beyond: float) -> float:
    """Turn a distance beyond the outer wall, in cells, into one from the nearest cell's centre.

    A point within the maze counts as being at its cell's centre.
    """
    return beyond + 0.5 if beyond > 0 else 0.0


def of_lattice(lattice: Lattice, spots: list[ColourSpot], shape: tuple[int, ...]) -> Maze:
    """Make the maze of a drawing of that height and width in pixels."""
    pitch = shape[1] / lattice.maze.width

    def locate(point: complex) -> tuple[Cell, float]:
        x = min(max(point.real, 0), shape[1] - 1)
        y = min(max(point.imag, 0), shape[0] - 1)
        return lattice.cell_at((x, y)), from_the_centre(abs(point - complex(x, y)) / pitch)

    return of_cells(lattice.maze, spots, locate, pitch, may_guess=True)


def has_a_loose_frame(maze: Maze) -> bool:
    """Whether its outer wall is closed, and no other wall joins it."""
    is_joined = maze.horizontal[1:-1, [0, -1]].any() or maze.vertical[[0, -1], 1:-1].any()
    return not (is_joined or maze.exits())


def within_a_frame(maze: Maze) -> Maze:
    """Return the closed maze that lies one cell within an outer wall, if it holds one."""
    if min(maze.width, maze.height) < 4:
        return maze
    inner = Maze(maze.horizontal[1:-1, 1:-1], maze.vertical[1:-1, 1:-1], (0, 0))
    if inner.exits():
        return maze
    note = {"cells": f"it shows {inner.width}x{inner.height} cells in a frame"}
    return through_the_border(replace(inner, assumed=note), False)


def of_cells(
    walls: Maze, spots: list[ColourSpot], locate: Locate, pitch: float, *, may_guess: bool
) -> Maze:
    """Give the walls their outline, their openings and their ends. `pitch` is in pixels."""
    if not (walls.horizontal.any() or walls.vertical.any()):
        raise BadInputError(NO_MAZE)
    walls = replace(walls, assumed={"cells": f"it shows {walls.width}x{walls.height} cells"})
    read = partial(with_ends, spots=spots, locate=locate, corridor=pitch, may_guess=may_guess)
    outlined = within_its_outline(walls)
    if outlined is walls:
        return read(replace(walls, openings=openings_of(walls)))
    maze = read(outlined, may_guess=may_guess and len(outlined.openings) <= 2)
    is_marked = not {"start", "goal"} & maze.assumed.keys()
    is_in_the_open = (
        maze.start not in set(outlined.reachable()) or len(maze.openings) > MOST_OPENINGS
    )
    if is_marked and maze.goals and is_in_the_open:
        return read(walls)  # a field of obstacles, which has no outer wall
    # An opening in a bay has been walled up, so it can be an end only as a goal.
    return maze if maze.ends() <= maze.exits() else replace(maze, goals=maze.ends())
