"""How fast the planners solve large mazes on the grid, beside pyastar2d, SciPy and mazelib.

It needs `pip install '.[bench]'`.
"""

import math
import sys
from collections.abc import Callable
from functools import partial

import mazelib
import numpy as np
import pyastar2d
from mazelib.solve.ShortestPath import ShortestPath
from measuring import Targets, best_seconds_of, growth_of, parser_for, seconds_of
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import breadth_first_order

import mazebot
from mazebot.algorithms.registry import ALGORITHMS
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks

PLANNERS = [name for name, algorithm in ALGORITHMS.items() if algorithm.needs_map]
LEAST_TIMES_MAZELIB = 500
MOST_GROWTH = 15  # in time, for ten times the cells


def corner_to_corner(side: int, generator: str) -> Maze:
    """Return a closed maze without loops, from the top left to the bottom right."""
    maze = mazebot.generate(side, side, generator=generator, seed=1)
    maze.horizontal[[0, -1]] = True
    maze.vertical[:, [0, -1]] = True
    return maze.between((0, 0), (side - 1, side - 1))


def winding_corridor(side: int) -> Maze:
    """Return a maze whose route goes through every cell, along one row after another."""
    maze = Maze.all_walls(side, side)
    maze.vertical[:, 1:-1] = False
    maze.horizontal[1:-1:2, -1] = False
    maze.horizontal[2:-1:2, 0] = False
    last_column = side - 1 if side % 2 else 0
    return maze.between((0, 0), (last_column, side - 1))


MAZES: dict[str, Callable[[int], Maze]] = {
    "backtracker": partial(corner_to_corner, generator="backtracker"),
    "kruskal": partial(corner_to_corner, generator="kruskal"),
    "one winding corridor": winding_corridor,
}


def blocks_of(maze: Maze) -> tuple[Mask, tuple[int, int], tuple[int, int]]:
    """Return the walls, start and goal as the peers take them: as blocks, and by row and column."""
    blocks = as_blocks(maze)
    assert blocks.solid is not None
    return blocks.solid, blocks.start[::-1], min(blocks.goals)[::-1]


def search_by_scipy(maze: Maze) -> None:
    """The search alone, with its graph built in the usual way. It makes no route."""
    cells = np.arange(maze.width * maze.height).reshape(maze.height, maze.width)
    across = ~maze.vertical[:, 1:-1]
    down = ~maze.horizontal[1:-1]
    here = np.append(cells[:, :-1][across], cells[:-1][down])
    there = np.append(cells[:, 1:][across], cells[1:][down])
    graph = coo_matrix((np.ones(len(here)), (here, there)), (cells.size, cells.size)).tocsr()
    breadth_first_order(graph, 0, directed=False)


def report_beside_pyastar2d(kind: str, maze: Maze, rounds: int, targets: Targets) -> None:
    solid, start, goal = blocks_of(maze)
    peer = partial(pyastar2d.astar_path, np.where(solid, np.inf, 1).astype(np.float32), start, goal)
    length = mazebot.solve(maze, "wave").length
    assert length == len(peer()) // 2
    ours = best_seconds_of(lambda: mazebot.solve(maze, "wave"), rounds)
    with_route = best_seconds_of(lambda: mazebot.solve(maze, "wave").route, rounds)
    theirs = best_seconds_of(peer, rounds)
    scipys = best_seconds_of(lambda: search_by_scipy(maze), rounds)
    print(
        f"wave, {kind}, {length:,} moves: {ours:.3f} s; with .route read {with_route:.3f} s; "
        f"pyastar2d {theirs:.3f} s; SciPy's search {scipys:.3f} s",
        flush=True,
    )
    targets.check(ours <= theirs, "the wave is as fast as pyastar2d")


def report_beside_mazelib(side: int, rounds: int, targets: Targets) -> None:
    maze = corner_to_corner(side, "backtracker")
    peer = mazelib.Maze(1)
    peer.grid = blocks_of(maze)[0].astype(np.int8)
    peer.solver = ShortestPath()
    peer.start = (0, 1)  # it wants both ends in the outer wall
    peer.end = (2 * side, 2 * side - 1)
    ours = best_seconds_of(lambda: mazebot.solve(maze, "wave"), rounds)
    theirs = seconds_of(peer.solve)
    assert len(peer.solutions[0]) // 2 == mazebot.solve(maze, "wave").length
    print(
        f"wave, {side}x{side}: {1000 * ours:.2f} ms, "
        f"{theirs / ours:,.0f} times as fast as mazelib's {theirs:.1f} s"
    )
    is_faster = theirs / ours >= LEAST_TIMES_MAZELIB
    targets.check(is_faster, f"{LEAST_TIMES_MAZELIB} times as fast as mazelib")


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--side", type=int, default=1000, help="cells; mazelib gets a tenth")
    parser.add_argument("--rounds", type=int, default=5, help="for each figure")
    arguments = parser.parse_args()
    targets = Targets()
    for kind, maze_of in MAZES.items():
        large = maze_of(arguments.side)
        small = maze_of(round(arguments.side / math.sqrt(10)))
        report_beside_pyastar2d(kind, large, arguments.rounds, targets)
        for name in PLANNERS:
            solve = partial(mazebot.solve, algorithm=name)
            growth = growth_of(partial(solve, small), partial(solve, large), arguments.rounds)
            print(f"  {name}: {growth}", flush=True)
            targets.check(growth.ratio <= MOST_GROWTH, f"a growth of at most {MOST_GROWTH}")
    report_beside_mazelib(arguments.side // 10, arguments.rounds, targets)
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
