"""The room round a school's maze: its walls, its furniture, and where people stand to watch."""

import cmath
import math
from itertools import pairwise

import numpy as np

from mazebot.core.geometry import Points, Pose, convex_hull, depth_in_hull, rectangle
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.walls import Walls
from mazebot.sim.classroom_maze import CardboardMaze

_CUPBOARD_TRIES = 8
_FURNITURE_TRIES = 30
_ONLOOKER_TRIES = 300

# In metres:
_FLOOR = (0.8, 3.0)  # round the maze
_AISLE = 0.75  # between the maze and any furniture, so that there is a way all round it
_APRON = 1.4  # round the middle of an opening, where no furniture stands
_WATCHING_FROM = (0.9, 1.6)  # from the maze's walls
_ELBOW_ROOM = 0.35  # between an onlooker's place and a wall or furniture
_PEOPLE_APART = 0.7
_OFF_THE_START = 0.85


def furnished_room(maze: CardboardMaze, rng: SeededRandom) -> Walls:
    """Build a room with a different width of floor on each side of the maze, and furnish it."""
    low, high = maze.boards.extent
    low -= complex(rng.between(*_FLOOR), rng.between(*_FLOOR))
    high += complex(rng.between(*_FLOOR), rng.between(*_FLOOR))
    corners = [low, complex(high.real, low.imag), high, complex(low.real, high.imag), low]
    sides = list(pairwise(corners))
    pieces = [_cupboard(*rng.pick(sides), rng) for _ in range(_CUPBOARD_TRIES)]
    pieces += [_loose_piece(low, high, rng) for _ in range(rng.below(_FURNITURE_TRIES))]

    room = Walls.along([np.array(corners)])
    floor = convex_hull(room.outlines.ravel())
    hull = convex_hull(maze.boards.outlines.ravel())
    openings = np.array([opening.middle for opening in (maze.entrance, maze.exit) if opening])
    taken: list[Points] = []
    for outline, piece in pieces:
        edge = _box(outline).points(0.05)
        is_in_room = depth_in_hull(outline, floor).min() > 0
        is_off_maze = depth_in_hull(edge, hull).max() < -_AISLE
        is_off_openings = np.abs(edge[:, None] - openings).min() > _APRON
        is_free = not any(_overlap(outline, other) for other in taken)
        if is_in_room and is_off_maze and is_off_openings and is_free:
            taken.append(outline)
            room += piece
    return room


def onlookers_places(
    count: int, boards: Walls, room: Walls, start: complex, rng: SeededRandom
) -> tuple[complex, ...]:
    """Find places for up to `count` people round the maze. A tight room holds fewer."""
    hull = convex_hull(boards.outlines.ravel())
    low, high = room.extent
    places: list[complex] = []
    for _ in range(_ONLOOKER_TRIES):
        if len(places) == count:
            break
        spot = complex(rng.between(low.real, high.real), rng.between(low.imag, high.imag))
        if (
            _WATCHING_FROM[0] < boards.clearance(spot) < _WATCHING_FROM[1]
            and room.clearance(spot) > _ELBOW_ROOM
            and depth_in_hull(np.array(spot), hull) < 0
            and abs(spot - start) > _OFF_THE_START
            and all(abs(spot - other) > _PEOPLE_APART for other in places)
        ):
            places.append(spot)
    return tuple(places)


def _cupboard(start: complex, end: complex, rng: SeededRandom) -> tuple[Points, Walls]:
    """Return the outline and the boards of a cupboard against one of the room's walls."""
    depth = rng.between(0.3, 0.6)
    against_wall = Pose.at(start + (end - start) * rng.between(0, 1), cmath.phase(end - start))
    outline = against_wall.to_world(rectangle(rng.between(0.3, 1.0), depth / 2) + 0.5j * depth)
    return outline, _box(outline)


def _loose_piece(low: complex, high: complex, rng: SeededRandom) -> tuple[Points, Walls]:
    """Return the outline of a table, a chair, a box or a bag, and what a lidar sees of it."""
    size, drawn = rng.pick(
        [
            (rectangle(0.6, 0.3), _legs),
            (rectangle(0.2, 0.2), _legs),
            (rectangle(0.2, 0.2), _legs),
            (rectangle(rng.between(0.12, 0.3), rng.between(0.12, 0.25)), _box),
            (rectangle(0.2, 0.1), _box),
        ]
    )
    spot = complex(rng.between(low.real, high.real), rng.between(low.imag, high.imag))
    outline = Pose.at(spot, rng.between(0, math.tau)).to_world(size)
    return outline, drawn(outline)


def _box(outline: Points) -> Walls:
    return Walls.along([np.append(outline, outline[0])])


def _legs(outline: Points) -> Walls:
    return Walls(outline, outline + 0.01)


def _overlap(one: Points, other: Points) -> bool:
    return any(
        depth_in_hull(_box(first).points(0.1), second).max() > 0
        for first, second in ((one, other), (other, one))
    )
