"""A school's cardboard maze, with its openings, and the place where the robot is put down."""

import cmath
import math
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Pose, convex_hull, depth_in_hull, rectangle
from mazebot.core.opening import Opening
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Cell, Heading, Maze, Turn
from mazebot.maze.floor.layout import SHAPES, Layout
from mazebot.maze.floor.walls import Walls
from mazebot.maze.generate.generators import generate
from mazebot.robot.profile import Profile
from mazebot.sim import field, suite

BIG_HALL = "big hall"
DARK_HALL = "dark hall"

_SIDES = (3, 3, 4, 4, 5, 6)  # cells
_LOOPS = (0, 0, 0.3, 0.6)  # share of the dead ends that are opened
_WIDTHS = (0, 0, 0.1, 0.2, 0.4, 0.7)  # from the narrowest to the widest allowed
_ASKEW = math.radians(25)
_MAZE_ASKEW = math.radians(20)  # to the room's walls

# In metres:
_HALLS = {BIG_HALL: (7.0, 7.5), DARK_HALL: (3.2, 4.5)}  # a hall is at least this wide
_HALL_CELLS = {BIG_HALL: (1.0, 1.15), DARK_HALL: (0.8, 1.15)}
_FEET = (0, 0, 0.02, 0.04)  # how far a board's foot sticks out on each side
_FOOT_EVERY = 1.5
_OVERHANGS = (0.05, 0.3)  # of a board past the outer wall
_WIDEST_OPENING = 1.5
_OFF_CENTRE = 0.15
_FARTHEST_START = 1.0  # outside the entrance

_Piece = tuple[Cell, Heading]  # one cell's part of the outer wall


class CardboardMaze(NamedTuple):
    """The boards of a maze on the floor, and its true openings."""

    boards: Walls
    entrance: Opening
    exit: Opening | None
    cell: float  # m
    corridors: float  # m, a rough total length


def build(
    seed: int, kind: str, robot: Profile, rng: SeededRandom, *, has_exit: bool
) -> CardboardMaze:
    """Build a maze. No corridor and no opening is narrower than the suite's narrowest."""
    foot = rng.pick(_FEET)
    tightest = suite.tightest_cell(robot) + 2 * foot
    shape = kind if kind in SHAPES else "square"
    if kind in _HALLS:
        cell = max(tightest, rng.between(*_HALL_CELLS[kind]))
        maze, hall = _with_hall(seed, math.ceil(rng.between(*_HALLS[kind]) / cell + 0.05), rng)
    else:
        maze = _grid(seed, rng.pick(_SIDES), rng.pick(_SIDES), rng.pick(_LOOPS))
        hall = []
        widest = suite.WIDEST / Layout(maze, 1, shape, seed).widest_cell
        cell = tightest + rng.pick(_WIDTHS) * max(0.0, widest - tightest)

    gaps = [_open(maze, [piece for piece in maze.rim() if piece[0] not in hall], rng)]
    if has_exit:
        apart = 0.7 * math.sqrt(len(hall))  # so that the way does not just slip past a hall
        pieces = [piece for piece in maze.rim() if _is_apart(piece, gaps[0], apart)]
        gaps.append(_open(maze, pieces, rng))
    boards = Layout(maze, cell, shape, seed).walls
    openings = []
    for gap in gaps:
        posts = _posts_of(gap, maze, cell, shape, seed)
        opening, stubs = _narrowed(posts, tightest, rng, is_double=len(gap) > 1)
        openings.append(opening)
        boards += stubs

    boards = suite.with_slits(boards, rng) + _overhangs(boards, rng) + _feet(boards, foot, rng)
    if hall and rng.below(2):
        boards += _bag(Layout(maze, cell).centre_of(rng.pick(_inner(hall))), rng)
    frame = Pose(yaw=rng.pick((0, 0, 1)) * rng.between(-_MAZE_ASKEW, _MAZE_ASKEW))
    return CardboardMaze(
        Walls(frame.to_world(boards.starts), frame.to_world(boards.ends)),
        openings[0].to_world(frame),
        openings[1].to_world(frame) if has_exit else None,
        cell,
        maze.width * maze.height * cell,
    )


def put_down(
    maze: CardboardMaze, room: Walls, robot: Profile, rng: SeededRandom, *, is_outside: bool
) -> Pose:
    """Choose a start that faces in, either in the entrance's own cell or outside it."""
    entrance = maze.entrance
    walls = maze.boards + room
    while True:
        depth = -rng.between(0.05, _FARTHEST_START) if is_outside else rng.between(0.05, maze.cell)
        spot = entrance.middle + entrance.inward * complex(depth, rng.between(-1, 1) * _OFF_CENTRE)
        start = Pose.at(spot, cmath.phase(entrance.inward) + rng.between(-_ASKEW, _ASKEW))
        is_clear = walls.clearance(spot) > robot.swept_radius + suite.START_CLEARANCE
        is_in_own_cell = depth < min(maze.cell - robot.swept_radius, entrance.width)
        aim = spot + max(0.0, -depth) * start.facing
        aims_at_exit = maze.exit and abs(aim - maze.exit.middle) < 2 * abs(aim - entrance.middle)
        if is_clear and is_in_own_cell and not aims_at_exit:
            return start


def _grid(seed: int, width: int, height: int, loops: float) -> Maze:
    generator = suite.MazeChoices.of(seed).generator
    maze = generate(width, height, generator=generator, seed=seed, braid=loops)
    maze.close_outer_wall()
    return maze


def _with_hall(seed: int, side: int, rng: SeededRandom) -> tuple[Maze, list[Cell]]:
    """Return a maze with a hall that is `side` cells wide, and the hall's cells."""
    maze = _grid(seed, side + 1 + rng.below(2), side + 1 + rng.below(2), 0)
    left, top = field.clear_hall(maze, side, rng)
    return maze, list(product(range(left, left + side), range(top, top + side)))


def _inner(hall: list[Cell]) -> list[Cell]:
    return [cell for cell in hall if all(side.step_from(cell) in hall for side in Heading)]


def _open(maze: Maze, pieces: list[_Piece], rng: SeededRandom) -> list[_Piece]:
    """Take one of these pieces out of the outer wall, or now and then two that are side by side."""
    cell, side = rng.pick(pieces)
    along = side.turned(Turn.RIGHT)
    gap = [(cell, side)]
    if (along.step_from(cell), side) in pieces and not rng.below(5):
        gap.append((along.step_from(cell), side))
        maze.remove_wall(cell, along)  # it would cut the opening in two
    for piece in gap:
        maze.remove_wall(*piece)
    return gap


def _is_apart(piece: _Piece, gap: list[_Piece], cells: float) -> bool:
    """Whether the piece is over so many cells from the gap, with some wall between the two."""
    cell, side = piece
    return all(
        math.dist(cell, other) > max(cells, 1 if side is other_side else 0)
        for other, other_side in gap
    )


def _posts_of(gap: list[_Piece], maze: Maze, cell: float, shape: str, seed: int) -> Opening:
    """Find the ends of a gap, by laying out a maze that has boards only there."""
    only = replace(
        maze, horizontal=np.zeros_like(maze.horizontal), vertical=np.zeros_like(maze.vertical)
    )
    for piece in gap:
        only.add_wall(*piece)
    layout = Layout(only, cell, shape, seed)
    posts = Opening(complex(layout.walls.starts[0]), complex(layout.walls.ends[-1]))
    is_facing_in = posts.depth_of(layout.centre_of(gap[0][0])) > 0
    return posts if is_facing_in else Opening(posts.right, posts.left)


def _narrowed(
    posts: Opening, tightest: float, rng: SeededRandom, *, is_double: bool
) -> tuple[Opening, Walls]:
    """Close a part of some gaps. Return what is left open, and the boards that close the rest."""
    width = posts.width
    if is_double:
        width = max(tightest, min(width * rng.between(0.65, 0.95), _WIDEST_OPENING))
    elif not rng.below(3):
        width = min(width, rng.between(tightest, (tightest + width) / 2))
    across = (posts.right - posts.left) / posts.width
    left = posts.left + across * (posts.width - width) * rng.pick((0, 0.5, 1))
    opening = Opening(left, left + across * width)
    stubs = [np.array(ends) for ends in zip(posts, opening, strict=True)]
    return opening, Walls.along([stub for stub in stubs if abs(stub[1] - stub[0]) > 1e-3])


def _overhangs(boards: Walls, rng: SeededRandom) -> Walls:
    """Make some of the boards that end at the outer wall too long, so that they stick out."""
    ends = np.append(boards.starts, boards.ends)
    onwards = np.append(boards.starts - boards.ends, boards.ends - boards.starts)
    onwards /= np.abs(onwards)
    leads_out = depth_in_hull(ends + 0.1 * onwards, convex_hull(ends)) < -0.08
    share = rng.pick((0, 0.15, 0.4))
    lines = [
        np.array([end, end + onward * rng.between(*_OVERHANGS)])
        for end, onward in zip(ends[leads_out], onwards[leads_out], strict=True)
        if rng.between(0, 1) < share
    ]
    return Walls.along(lines)


def _feet(boards: Walls, reach: float, rng: SeededRandom) -> Walls:
    """Return short pieces across the boards, which hold them upright. The lidar can see them."""
    lines = []
    for start, end in zip(boards.starts, boards.ends, strict=True):
        length = abs(end - start)
        count = int(length / _FOOT_EVERY + rng.between(0, 1)) if reach else 0
        for _ in range(count):
            spot = start + (end - start) * rng.between(0, 1)
            lines.append(spot + 1j * (end - start) / length * np.array([-reach, reach]))
    return Walls.along(lines)


def _bag(spot: complex, rng: SeededRandom) -> Walls:
    corners = Pose.at(spot, rng.between(0, math.tau)).to_world(rectangle(0.2, 0.12))
    return Walls.along([np.append(corners, corners[0])])
