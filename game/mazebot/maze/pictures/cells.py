"""Make a maze of cells, with its ends, from the walls that were found on a grid."""

from dataclasses import replace
from functools import partial

from mazebot.maze.cells.default_ends import openings_of
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import Lattice
from mazebot.maze.pictures.colour_spots import ColourSpot
from mazebot.maze.pictures.drawn_outline import within_its_outline
from mazebot.maze.pictures.ends import MOST_OPENINGS, Locate, with_ends


def of_lattice(lattice: Lattice, marks: list[ColourSpot], shape: tuple[int, ...]) -> Maze:
    pitch = shape[1] / lattice.maze.width

    def locate(point: complex) -> tuple[Cell, float]:
        x = min(max(point.real, 0), shape[1] - 1)
        y = min(max(point.imag, 0), shape[0] - 1)
        away = abs(point - complex(x, y)) / pitch
        return lattice.cell_at((x, y)), away and away + 0.5

    return of_cells(lattice.maze, marks, locate, pitch, may_guess=True)


def of_cells(
    walls: Maze, marks: list[ColourSpot], locate: Locate, pitch: float, *, may_guess: bool
) -> Maze:
    walls = replace(walls, assumed={"cells": f"it shows {walls.width}x{walls.height} cells"})
    read = partial(with_ends, marks=marks, locate=locate, corridor=pitch, may_guess=may_guess)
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
