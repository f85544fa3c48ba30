"""How fast mazes are solved and generated on the grid, beside pyastar2d, SciPy and mazelib.

pip install '.[bench]' && python benchmarks/on_grid.py
"""

import math
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from timeit import timeit

import mazelib
import numpy as np
import pyastar2d
from mazelib.solve.ShortestPath import ShortestPath
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import breadth_first_order

import mazebot
from mazebot.algorithms.registry import ALGORITHMS, Planner
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks
from mazebot.maze.generate.carving import GENERATORS

LARGE, TENTH, SMALL = 1000, 316, 100  # cells a side
TIMES_MAZELIB, MOST_GROWTH = 500, 15
MOST_MEMORY, KRUSKAL_TIME = 500, 2.0  # MB and s

_GC = "import gc; gc.enable()"  # as in real use; timeit turns it off
_MEMORY = f"""
import mazebot, re
mazebot.solve(mazebot.generate({LARGE}, {LARGE}, generator="kruskal"), "wave")
print(int(re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]) / 1024)
"""


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The best of several runs."""
    best = math.inf
    for _ in range(repeats):
        began = time.process_time()
        work()
        best = min(best, time.process_time() - began)
    return best


def corner_to_corner(side: int, kind: str) -> Maze:
    """A maze without loops. In a `serpentine` the route goes through every cell."""
    if kind == "serpentine":
        maze = Maze.all_walls(side, side)
        maze.vertical[:, 1:-1] = maze.horizontal[1:-1:2, -1] = maze.horizontal[2:-1:2, 0] = False
        return maze.between((0, 0), (side % 2 * (side - 1), side - 1))
    maze = mazebot.generate(side, side, generator=kind, seed=1)
    maze.horizontal[[0, -1]] = maze.vertical[:, [0, -1]] = True
    return maze.between((0, 0), (side - 1, side - 1))


def blocks_of(maze: Maze) -> tuple[Mask, tuple[int, int], tuple[int, int]]:
    """The peers take walls as blocks, and places as row and column."""
    blocks = as_blocks(maze)
    assert blocks.solid is not None
    return blocks.solid, blocks.start[::-1], min(blocks.goals)[::-1]


def by_scipy(maze: Maze) -> None:
    """The search alone, with its graph built the usual way. It makes no route."""
    cells = np.arange(maze.width * maze.height).reshape(maze.height, maze.width)
    across, down = ~maze.vertical[:, 1:-1], ~maze.horizontal[1:-1]
    here = np.append(cells[:, :-1][across], cells[:-1][down])
    there = np.append(cells[:, 1:][across], cells[1:][down])
    graph = coo_matrix((np.ones(len(here)), (here, there)), (cells.size,) * 2).tocsr()
    breadth_first_order(graph, 0, directed=False)


def verdict(is_met: bool, text: str) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {text}", flush=True)
    return is_met


def against_pyastar2d(kind: str, maze: Maze) -> bool:
    solid, start, goal = blocks_of(maze)
    peer = partial(pyastar2d.astar_path, np.where(solid, np.inf, 1).astype(np.float32), start, goal)
    length = mazebot.solve(maze, "wave").length
    assert length == len(peer()) // 2
    ours, theirs = seconds(partial(mazebot.solve, maze, "wave")), seconds(peer)
    return verdict(
        ours <= theirs,
        f"wave, {kind}, {length} moves: {ours:.3f} s, {ours / theirs:.2f} of pyastar2d's "
        f"{theirs:.3f} s; SciPy's search {seconds(partial(by_scipy, maze)):.3f} s; "
        f"with the route as a list {seconds(lambda: mazebot.solve(maze, 'wave').route):.3f} s",
    )


def against_mazelib() -> bool:
    maze, peer = corner_to_corner(SMALL, "backtracker"), mazelib.Maze(1)
    peer.grid, peer.solver = blocks_of(maze)[0].astype(np.int8), ShortestPath()
    peer.start, peer.end = (0, 1), (2 * SMALL, 2 * SMALL - 1)  # it wants them in the outer wall
    ours, theirs = seconds(partial(mazebot.solve, maze, "wave")), seconds(peer.solve, 1)
    assert len(peer.solutions[0]) // 2 == mazebot.solve(maze, "wave").length
    return verdict(
        theirs / ours >= TIMES_MAZELIB,
        f"wave, {SMALL}x{SMALL}: {1000 * ours:.2f} ms, "
        f"{theirs / ours:.0f} times as fast as mazelib's {theirs:.1f} s",
    )


def growth(title: str, small: Callable[[], object], large: Callable[[], object]) -> bool:
    """In turn and for equal lengths of time, since a shared machine's speed varies twofold."""
    rounds = [(timeit(small, _GC, number=10) / 10, timeit(large, _GC, number=1)) for _ in range(7)]
    ratio = median(after / before for before, after in rounds)
    return verdict(
        ratio <= MOST_GROWTH,
        f"{title}: {median(after for _, after in rounds):.3f} s, "
        f"{ratio:.1f} times the time for a tenth of the cells",
    )


def main() -> int:
    met = []
    planners = [name for name, algorithm in ALGORITHMS.items() if isinstance(algorithm, Planner)]
    for kind in ("backtracker", "kruskal", "serpentine"):
        mazes = [corner_to_corner(side, kind) for side in (TENTH, LARGE)]
        met.append(against_pyastar2d(kind, mazes[1]))
        for name in planners:
            met.append(growth(f"{name}, {kind}", *(partial(mazebot.solve, m, name) for m in mazes)))
    met.append(against_mazelib())
    memory = float(subprocess.check_output([sys.executable, "-c", _MEMORY]))
    met.append(verdict(memory < MOST_MEMORY, f"generating and solving peaks at {memory:.0f} MB"))
    for name in GENERATORS:
        make = [partial(mazebot.generate, side, side, generator=name) for side in (TENTH, LARGE)]
        if name == "kruskal":
            took = seconds(make[1], 3)
            met.append(verdict(took < KRUSKAL_TIME, f"generating by kruskal: {took:.2f} s"))
            met.append(growth("generating by kruskal", *make))
        else:
            print(f"     generating by {name}: {seconds(make[1], 1):.1f} s")
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
