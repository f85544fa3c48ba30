"""Seeded mazes with an inner start and one exit."""

from collections.abc import Callable
from dataclasses import replace

from mazebot.chance import Chance
from mazebot.errors import look_up, require_between
from mazebot.maze.grid import MAX_SIDE, Cell, Heading, Maze, Turn


def carve_by_backtracking(maze: Maze, chance: Chance) -> None:
    """Tunnel into untouched cells at random, and back up when there are none."""
    trail, untouched = [maze.start], set(maze.cells()) - {maze.start}
    while trail:
        cell = trail[-1]
        sides = [side for side in Heading if side.step_from(cell) in untouched]
        if not sides:
            trail.pop()
            continue
        side = chance.pick(sides)
        maze.remove_wall(cell, side)
        trail.append(side.step_from(cell))
        untouched.remove(trail[-1])


GENERATORS: dict[str, Callable[[Maze, Chance], None]] = {"backtracker": carve_by_backtracking}


def generate(
    width: int, height: int, *, generator: str = "backtracker", seed: int = 0, braid: float = 0.0
) -> Maze:
    """Make a maze. `braid` is the share of dead ends to open; each makes a loop and an island."""
    carve = look_up("generator", generator, GENERATORS)
    require_between("width", width, 2, MAX_SIDE, "cells")
    require_between("height", height, 2, MAX_SIDE, "cells")
    require_between("braid", braid, 0, 1)
    chance = Chance(seed)
    start = chance.pick(_middle_half(width)), chance.pick(_middle_half(height))
    maze = replace(Maze.all_walls(width, height), start=start)
    carve(maze, chance)
    _open_dead_ends(maze, braid, chance)
    maze.remove_wall(*chance.pick([piece for piece in maze.rim() if piece[0] != start]))
    return maze


def _middle_half(count: int) -> range:
    margin = (count + 1) // 4
    return range(margin, count - margin)


def _open_dead_ends(maze: Maze, share: float, chance: Chance) -> None:
    if share == 0:
        return
    dead_ends = [cell for cell in maze.cells() if len(maze.neighbours(cell)) == 1]
    dead_ends.sort(key=lambda _: chance.between(0, 1))
    to_open = share * len(dead_ends)
    for cell in dead_ends:
        sides = [side for side in Heading if _may_remove(maze, cell, side)]
        if to_open > 0 and sides and len(maze.neighbours(cell)) == 1:
            maze.remove_wall(cell, chance.pick(sides))
            to_open -= 1


def _may_remove(maze: Maze, cell: Cell, side: Heading) -> bool:
    """An inner wall whose posts both keep a wall: a bare post would leave a hall, not an island."""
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
