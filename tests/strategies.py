"""Random mazes for property tests, and a slow, simple search to check the algorithms against."""

import math
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from mazebot import generate
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower
from mazebot.maze.generate.carving import GENERATORS

hypothesis = pytest.importorskip("hypothesis")
given = hypothesis.given
st = hypothesis.strategies
seeded = hypothesis.settings(derandomize=True, database=None, max_examples=120, deadline=None)

seeds = st.integers(0, 2**32)


def _any_walls(random, width, height, density):
    maze = Maze.all_walls(width, height)
    maze.horizontal[1:-1] = random.random((height - 1, width)) < density
    maze.vertical[:, 1:-1] = random.random((height, width - 1)) < density
    return maze


def _two_of(random, *sides):
    return (tuple(map(int, random.integers(sides))) for _ in range(2))


@st.composite
def mazes(draw, most_exits=2, goal=False, sides=(1, 10)):
    """Draw a maze with walls placed at random, so it may have halls, islands and sealed pockets."""
    width = draw(st.integers(*sides))
    height = draw(st.integers(*sides))
    random = np.random.default_rng(draw(seeds))
    maze = _any_walls(random, width, height, draw(st.floats(0.1, 0.6)))
    for _ in range(draw(st.integers(0, most_exits))):
        maze.remove_wall(*draw(st.sampled_from(maze.rim())))
    start, end = _two_of(random, width, height)
    return replace(maze, start=start, goals=frozenset([end] if goal else []))


@st.composite
def terrains(draw):
    random = np.random.default_rng(draw(seeds))
    solid = random.random(random.integers(2, 9, 2)) < 0.25
    solid[0, 0] = False
    solid[-1, -1] = False
    costs = np.where(solid, 1, random.choice([0.5, 1, 1, 2.25, 9], solid.shape))
    start, *goals = map(tuple, random.permutation(cells_of(~solid))[:3].tolist())
    return replace(Maze.of_blocks(solid, costs), start=start, goals=frozenset(goals))


@st.composite
def towers(draw):
    random = np.random.default_rng(draw(seeds))
    width, height, count = random.integers([1, 1, 2], [6, 6, 4], 3)
    levels = tuple(_any_walls(random, width, height, 0.5) for _ in range(count))
    stairs = random.random((count, height, width)) < 0.15
    stairs[-1] = False
    start, goal = _two_of(random, width, height, count)
    return Tower(levels, stairs, start, frozenset([goal]))


@st.composite
def trees(draw, levels, goal=False):
    """Draw a maze that has no exit and no loop, not even through the stairs."""
    random = np.random.default_rng(draw(seeds))
    generator = draw(st.sampled_from(list(GENERATORS)))
    width, height = random.integers(2, 6, 2).tolist()
    floors = [generate(width, height, generator=generator, seed=draw(seeds)) for _ in range(levels)]
    stairs = np.zeros((levels, height, width), bool)
    for level, floor in enumerate(floors):
        floor.horizontal[[0, -1]] = True
        floor.vertical[:, [0, -1]] = True
        stairs[level, random.integers(height), random.integers(width)] = level < levels - 1
    start, end = _two_of(random, width, height, levels)
    if levels == 1:
        return replace(floors[0], start=start[:2], goals=frozenset([end[:2]] if goal else []))
    return Tower(tuple(floors), stairs, start, frozenset([end] if goal else []))


@st.composite
def networks(draw):
    random = np.random.default_rng(draw(seeds))
    names = tuple("ABCDEFGH")
    links = {}
    for _ in range(draw(st.integers(1, 14))):
        here, there = random.permutation(len(names))[:2].tolist()
        for link in [(here, there), (there, here)][: random.integers(1, 3)]:
            links[link] = float(random.integers(20)) / 2
    return Network(names, links, "A", frozenset("H"))


def moves_from(maze, location, diagonal=False):
    """Return each neighbour of the location, with the cost of going there."""
    if isinstance(maze, Network):
        here = maze.names.index(location)
        return {maze.names[to]: cost for (at, to), cost in maze.links.items() if at == here}
    if isinstance(maze, Tower):
        column, row, level = location
        flat = moves_from(maze.levels[level], (column, row), diagonal)
        flights = [
            n for n in (level - 1, level + 1) if n >= 0 and maze.stairs[min(n, level), row, column]
        ]
        return {(*cell, level): cost for cell, cost in flat.items()} | {
            (column, row, other): 1 for other in flights
        }
    lengths = dict.fromkeys(maze.neighbours(location), 1)
    for across, down in product((-1, 1), repeat=2) if diagonal else ():
        corner = location[0] + across, location[1] + down
        flanks = {(corner[0], location[1]), (location[0], corner[1])}
        if flanks <= lengths.keys() and flanks <= set(maze.neighbours(corner)):
            lengths[corner] = math.sqrt(2)
    costs = np.ones((maze.height, maze.width)) if maze.costs is None else maze.costs
    return {cell: length * costs[cell[::-1]] for cell, length in lengths.items()}


def least(maze, diagonal=False, by_moves=False):
    """Return the lowest cost of each reachable location, by trying moves until nothing changes."""
    best = {maze.start: 0}
    changed = [maze.start]
    while changed:
        location = changed.pop(0)
        for other, cost in moves_from(maze, location, diagonal).items():
            total = best[location] + (1 if by_moves else cost)
            if total < best.get(other, math.inf):
                best[other] = total
                changed.append(other)
    return best


def can_finish(maze):
    return not maze.ends().isdisjoint(least(maze))


def assert_walkable(maze, cells, diagonal=False):
    assert cells[0] == maze.start
    assert all(after in moves_from(maze, before, diagonal) for before, after in pairwise(cells))
