"""The built-in choosers without their steps: the same walks, on the numbers of the cells.

A step through a `Chooser` takes ten times as long. Read those for the rules.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazebot.algorithms.ball_of_string import WOUND_IN
from mazebot.algorithms.random_mouse import WALLED_IN
from mazebot.algorithms.tremaux import EXHAUSTED
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.system import progress

_AT_AN_END = 16  # the bit that is added to a cell's open sides
_REPORT_EVERY = 2**17  # moves

# For each set of open sides, those sides clockwise from north, as `Heading` counts them.
_SIDES = [[side for side in range(4) if code >> side & 1] for code in range(16)]
# The same without the way back, for each way that a walker may face.
_ONWARD = [[[s for s in sides if s != facing ^ 2] for facing in range(4)] for sides in _SIDES]


class Floor(NamedTuple):
    """A maze's cells, numbered row by row."""

    codes: bytes  # a bit for each open side
    jumps: tuple[int, ...]  # from a cell's number to its neighbour's
    start: int

    @classmethod
    def of(cls, maze: Maze) -> "Floor":
        codes = np.packbits([*maze.open_sides().values()], axis=0, bitorder="little")[0]
        columns, rows = np.array([*maze.ends()], int).reshape(-1, 2).T
        codes[rows, columns] |= _AT_AN_END
        width = maze.width
        (column, row) = maze.start
        return cls(codes.tobytes(), (-width, 1, width, -1), column + row * width)


# It adds cells to the walk until that has so many, or it is at an end, or it has a verdict.
Walking = Callable[[list[int], int], Verdict | None]


def walk_at_once(
    walking: Walking, floor: Floor, max_moves: int
) -> tuple[list[int], Verdict | None]:
    """Return the cells walked, and a verdict if it was the algorithm that stopped."""
    walk = [floor.start]
    verdict = None
    while not (verdict or floor.codes[walk[-1]] & _AT_AN_END or len(walk) > max_moves):
        verdict = walking(walk, min(len(walk) + _REPORT_EVERY, max_moves + 1))
        progress.report(f"{len(walk) - 1} moves")
    return walk, verdict


def tremaux(floor: Floor, _heading: Heading, rng: SeededRandom) -> Walking:
    """The cells not yet left for good are a stack, and the once-marked passages lie between."""
    codes = floor.codes
    jumps = floor.jumps
    pick = rng.pick
    unmarked = bytearray(code & 15 for code in codes)
    stack = list[int]()
    must_turn_back = False

    def walking(walk: list[int], most: int) -> Verdict | None:
        nonlocal must_turn_back
        cell = walk[-1]
        for _ in range(most - len(walk)):
            if unmarked[cell] and not must_turn_back:
                side = pick(_SIDES[unmarked[cell]])
                stack.append(cell)
                unmarked[cell] ^= 1 << side
                cell += jumps[side]
                must_turn_back = unmarked[cell] != codes[cell]
                unmarked[cell] ^= 1 << (side ^ 2)
            elif stack:
                cell = stack.pop()
                must_turn_back = False
            else:
                return EXHAUSTED
            walk.append(cell)
            if codes[cell] & _AT_AN_END:
                break
        return None

    return walking


def ball_of_string(floor: Floor, heading: Heading, _rng: SeededRandom) -> Walking:
    codes = floor.codes
    jumps = floor.jumps
    in_order = [
        [
            [s % 4 for s in range(facing + 1, facing - 3, -1) if s % 4 in sides]
            for facing in range(4)
        ]
        for sides in _SIDES
    ]
    is_visited = bytearray(len(codes))
    string = list[int]()
    facing = [*Heading].index(heading)

    def walking(walk: list[int], most: int) -> Verdict | None:
        nonlocal facing
        cell = walk[-1]
        for _ in range(most - len(walk)):
            is_visited[cell] = True
            for side in in_order[codes[cell]][facing]:
                if not is_visited[cell + jumps[side]]:
                    string.append(facing := side)
                    break
            else:
                if not string:
                    return WOUND_IN
                facing = string.pop() ^ 2
            walk.append(cell := cell + jumps[facing])
            if codes[cell] & _AT_AN_END:
                break
        return None

    return walking


def random_mouse(floor: Floor, _heading: Heading, rng: SeededRandom) -> Walking:
    codes = floor.codes
    jumps = floor.jumps
    pick = rng.pick
    facing: int | None = None

    def walking(walk: list[int], most: int) -> Verdict | None:
        nonlocal facing
        cell = walk[-1]
        for _ in range(most - len(walk)):
            sides = _SIDES[codes[cell]]
            onward = sides if facing is None else _ONWARD[codes[cell]][facing]
            if not sides:
                return WALLED_IN
            facing = pick(onward) if len(onward) > 1 else (onward or sides)[0]
            walk.append(cell := cell + jumps[facing])
            if codes[cell] & _AT_AN_END:
                break
        return None

    return walking
