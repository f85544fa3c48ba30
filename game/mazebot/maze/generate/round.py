"""Round mazes: rings of cells round a middle cell, where the robot starts."""

import cmath
import math
from collections import Counter
from dataclasses import replace

import numpy as np

from mazebot.core.geometry import Ints, Points, Pose
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.floor_plan import CORRIDOR, FloorPlan
from mazebot.maze.floor.walls import Walls
from mazebot.maze.generate.carving import NONE, Carve, CellGraph

_MIDDLE = 0.9  # corridor widths from the centre to the first ring
_BOARD = 0.25  # corridor widths; the longest straight piece of an arc


def round_floor_plan(rings: int, carve: Carve, braid: float, rng: SeededRandom) -> FloorPlan:
    """Carve a round maze with one exit. `braid` is the share of dead ends to open."""
    walls, rim = _all_walls(rings)
    beside: dict[int, list[int]] = {}
    for one, other in walls:
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    table: Ints = np.full((len(beside), max(map(len, beside.values()))), NONE)
    for cell, others in beside.items():
        table[cell, : len(others)] = others

    passages = [(min(pair), max(pair)) for pair in carve(CellGraph(table), 0, rng).T.tolist()]
    for passage in passages:
        del walls[passage]
    _open_dead_ends(walls, Counter(cell for pair in passages for cell in pair), braid, rng)
    del rim[rng.below(len(rim))]
    boards = Walls.along([line * CORRIDOR for line in list(walls.values()) + rim])
    floor_plan = FloorPlan.of_outlines(boards.outlines)
    return replace(floor_plan, boards=boards, start=Pose(0, 0, math.pi / 2), corridor=CORRIDOR)


def _all_walls(rings: int) -> tuple[dict[tuple[int, int], Points], list[Points]]:
    """Return the wall between each pair of neighbouring cells, and the pieces of the outer wall.

    Lengths are in corridor widths.
    """
    walls = {}
    inner = range(1)
    count = int(math.pi / math.asin(0.5 / _MIDDLE))
    for ring in range(rings):
        radius = _MIDDLE + ring
        if 2 * radius * math.sin(math.pi / count / 2) >= 1:  # half a cell is still wide enough
            count *= 2
        cells = range(inner.stop, inner.stop + count)
        for n, cell in enumerate(cells):
            walls[inner[n * len(inner) // count], cell] = _arc(radius, n, count)
            spoke = np.array([radius, radius + 1]) * cmath.exp(1j * math.tau * n / count)
            walls[min(cells[n - 1], cell), max(cells[n - 1], cell)] = spoke
        inner = cells
    return walls, [_arc(_MIDDLE + rings, n, count) for n in range(count)]


def _arc(radius: float, sector: int, sectors: int) -> Points:
    boards = math.ceil(math.tau * radius / sectors / _BOARD)
    turns = np.linspace(sector, sector + 1, boards + 1, dtype=complex) / sectors
    return radius * np.exp(1j * math.tau * turns)


def _open_dead_ends(
    walls: dict[tuple[int, int], Points], doors: Counter[int], share: float, rng: SeededRandom
) -> None:
    dead_ends = sorted(cell for cell, count in doors.items() if count == 1)
    for index in rng.shuffled(len(dead_ends))[: math.ceil(share * len(dead_ends))]:
        if doors[dead_ends[index]] == 1:
            opened = rng.pick([pair for pair in walls if dead_ends[index] in pair])
            del walls[opened]
            doors.update(opened)
