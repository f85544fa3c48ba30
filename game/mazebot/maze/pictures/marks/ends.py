"""Choose the start and the goal of a picture's maze, from its spots and its openings."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import through_the_border, with_a_start_of_its_own
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.marks.colour_spots import BLUE, COLOURS, GREEN, ODD, RED, ColourSpot
from mazebot.maze.pictures.sanity_checks import is_in_pieces, is_shattered, shortest_route

MOST_OPENINGS = 20

_A_FEW = 4  # openings; with more, and no way to any, part of the maze is likely lost
_MOST_STARTS = 4  # cells that one mark may cover
_LONGEST_SPOT = 3.0  # corridors; anything longer and thin is a drawn route or an ornament
_LONGEST_BAR = 6.0  # corridors, for a straight bar; in a dense maze, a shorter one is not seen
_AT_A_DOOR = 2.0  # corridors
_IN_PIECES = (
    "its floor is in many pieces, and none joins its ends; "
    "paths that cross over and under each other are not read"
)

# Gives the floor that is nearest to a point of the picture, and how many corridors away that is.
Locate = Callable[[complex], tuple[Cell, float]]


def with_ends(
    maze: Maze, spots: list[ColourSpot], locate: Locate, corridor: float, *, may_guess: bool
) -> Maze:
    """Return the maze with its ends. Without `may_guess`, only clear ones are taken."""
    near = 1 if maze.solid is None else 1 + corridor  # cells; a spot so near is in the opening
    inside, at_doors = _placed(maze, spots, locate, corridor, near)
    starts, goals = _marked(maze, inside, at_doors, may_guess=may_guess)
    if odd := _odd_ends(maze, inside[ODD], lacking=(not starts) + (not goals)):
        note = "its marks are not green and red, so which is which is a guess"
        maze = replace(maze, assumed={**maze.assumed, "ends": note})
        starts = starts or [odd.pop(0)]
        goals = goals or odd
    free = [
        door for door in maze.openings if all(_distance(c, door) >= near for c in starts + goals)
    ]
    if len(free) == 1 and len(maze.openings) > 1:  # the opening without a spot is the other end
        starts = starts or [_middle(free[0])]
        goals = goals or [_middle(free[0])]
    start = starts[0] if starts else maze.start
    maze = through_the_border(replace(maze, start=start, goals=frozenset(goals)), bool(starts))
    doors = len(maze.openings)
    missing = [end for end, cells in (("start", starts), ("goal", goals)) if not cells]
    if missing and (doors > MOST_OPENINGS or (doors > _A_FEW and shortest_route(maze) is None)):
        why = f"its outer wall has {doors} gaps, so it is cut off, too faint or open all round"
        return replace(maze, unclear=dict.fromkeys(missing, why))
    if may_guess and len(starts) <= _MOST_STARTS:
        return maze
    if len(starts) > 1 or len(goals) > 1:
        return with_unclear_ends(maze, "it has several marks of one colour")
    if not missing or len(free) == len(missing):
        return maze
    if _leads_out(maze, near, has_start=bool(starts), free=len(free)):
        return maze
    found = "1 opening" if doors == 1 else f"{doors} openings"
    if starts or goals:
        found += ", and one mark"
    why = f"it has {found}, so its ends are not clear"
    return replace(maze, unclear=dict.fromkeys(missing, why))


def _marked(
    maze: Maze, inside: dict[str, list[Cell]], at_doors: dict[str, list[Cell]], *, may_guess: bool
) -> tuple[list[Cell], list[Cell]]:
    """Return the starts and the goals that are marked in the maze, or else beside its doors."""
    starts, goals = starts_and_goals(inside, has_doors=bool(maze.openings) and may_guess)
    if len(starts) > _MOST_STARTS and len(maze.openings) == 2:  # a dotted route, or ruled lines
        starts = []
    if len(goals) > _MOST_STARTS and len(maze.openings) == 2 and not starts:
        goals = []
    if not starts and len(at_doors[GREEN]) == 1:
        starts = at_doors[GREEN]
    if starts and not goals and len(at_doors[RED]) == 1:  # alone, a red arrow may be the way in
        goals = at_doors[RED]
    return starts, goals


def _odd_ends(maze: Maze, cells: list[Cell], lacking: int) -> list[Cell]:
    """Return the odd marks in reading order, if they are just the ends that no opening gives."""
    cells = sorted(set(cells), key=lambda cell: cell[::-1])
    doors = len(maze.openings)
    is_needed = doors < lacking or doors > 2
    return cells if is_needed and len(cells) in (lacking, lacking - doors) else []


def has_both_marks(maze: Maze) -> bool:
    """Whether the picture itself shows its start and its goal."""
    return bool(maze.goals) and not (maze.unclear or {"start", "goal"} & maze.assumed.keys())


def joins_its_marks(maze: Maze) -> bool:
    return has_both_marks(maze) and shortest_route(maze) is not None


def with_unclear_ends(maze: Maze, why: str) -> Maze:
    """Return the maze with both its start and its goal left for the user to give."""
    return replace(maze, unclear={"start": why, "goal": why})


def _leads_out(maze: Maze, corridor: float, *, has_start: bool, free: int) -> bool:
    """Whether it runs from a marked start to the outside, or between a door and a central room."""
    if has_start and 1 <= free <= 2:
        return True
    if maze.solid is None or len(maze.openings) != 1:
        return False
    x = maze.width // 2
    y = maze.height // 2
    reach = round(corridor)
    middle = np.s_[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
    return bool(ndimage.distance_transform_edt(~maze.solid)[middle].max() > 0.6 * corridor)


def _placed(
    maze: Maze, spots: list[ColourSpot], locate: Locate, corridor: float, near: float
) -> tuple[dict[str, list[Cell]], dict[str, list[Cell]]]:
    """Return, by colour, the marked cells in the maze, and the openings with a spot by them."""
    inside: dict[str, list[Cell]] = {colour: [] for colour in (*COLOURS, ODD)}
    at_doors: dict[str, list[Cell]] = {colour: [] for colour in inside}
    largest: dict[str, float] = {}
    lines = Counter(spot.colour for spot in spots if spot.is_a_line)
    for spot in spots:
        if not spot.is_dot and lines[spot.colour] > 2:
            continue  # what is left of ruled lines
        longest = _LONGEST_BAR if spot.is_bar else _LONGEST_SPOT
        if not spot.is_dot and spot.length > longest * corridor:
            continue
        if 4 * spot.area < largest.get(spot.colour, 0) or spot.length < corridor / 8:
            continue  # a speck
        cell, away = locate(spot.centre)
        doors = [door for door in maze.openings if _distance(cell, door) < near]
        if away < 0.5 and (spot.is_dot or not doors):  # an arrow in a doorway may point either way
            inside[spot.colour].append(cell)
        elif doors and away - spot.is_dot * spot.length / corridor / 2 < _AT_A_DOOR:
            at_doors[spot.colour].append(_middle(doors[0]))
        if inside[spot.colour] or (at_doors[spot.colour] and spot.is_dot):
            largest.setdefault(spot.colour, spot.area)
    return inside, at_doors


def starts_and_goals(
    cells: dict[str, list[Cell]], *, has_doors: bool
) -> tuple[list[Cell], list[Cell]]:
    """Return the start cells and the goal cells, from the cells of each colour.

    Green is the start and red is the goal. Blue is whichever of them is missing. If there are just
    two spots, of one colour, the first in reading order is the start.
    """
    green, red, blue = (list(dict.fromkeys(cells[colour])) for colour in (GREEN, RED, BLUE))
    every = green + red + blue
    is_a_pair = len(every) == 2 and every in (green, red, blue)
    if is_a_pair and (every == blue or not has_doors):
        first, second = sorted(every, key=lambda cell: cell[::-1])
        return [first], [second]
    if green:
        return green, red or blue
    return blue, red


def _middle(opening: frozenset[Cell]) -> Cell:
    return sorted(opening)[len(opening) // 2]


def _distance(cell: Cell, opening: frozenset[Cell]) -> float:
    return float(np.linalg.norm(np.subtract([*opening], cell), axis=1).min())


def with_picture(maze: Maze, pixels: Pixels) -> Maze:
    """Keep the picture of a maze whose ends are unclear, for the user to click them on."""
    maze = with_a_start_of_its_own(maze)
    if not maze.unclear and shortest_route(maze) is None:
        maze = _without_a_route(maze)
    return replace(maze, picture=pixels) if maze.unclear else maze


def _without_a_route(maze: Maze) -> Maze:
    """Only ends that the picture shows, as marks or as doors, can prove that it has no exit."""
    if "start" not in maze.assumed:
        if is_shattered(maze):
            raise BadInputError(_IN_PIECES)
        return maze
    if is_in_pieces(maze):
        return with_unclear_ends(maze, "its floor is in many pieces, so its ends are not clear")
    if not maze.entrance():
        return with_unclear_ends(maze, "its start is not marked, and the usual one has no route")
    return maze
