"""Find the lines that a screenshot or a scan leaves along a maze's edge, across its doors."""

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.run_length_encoding import RunLengths

_WALL = 0.7  # the least share of ink along an outer wall
_BLANK = 0.3  # the greatest share of ink between a line and that wall


def erase_edge_lines(ink: Mask) -> bool:
    """Erase each line that is too thin to be a part of the maze. Return whether there was any."""
    corridor = corridor_width(ink)
    sides = _sides(ink)
    depths = [_depth(side, corridor, thickest=corridor // 2) for side in sides]
    if not any(depths):
        return False
    for side, depth in zip(sides, depths, strict=True):
        side[:depth] = False
    for side in sides:  # the other sides of the same border, which now stand apart
        side[: side[: corridor // 2 + 1].any(axis=1).argmin()] = False
    return True


def shut_doors(ink: Mask) -> int:
    """Return how many sides have a gap that goes only part of the way through a thick wall."""
    corridor = corridor_width(ink)
    return sum(_depth(side, corridor, thickest=2 * corridor) > 0 for side in _sides(ink))


def _sides(ink: Mask) -> list[Mask]:
    """Return a view of the ink with each of its sides on top."""
    return [ink, ink[::-1], ink.T, ink.T[::-1]]


def _depth(ink: Mask, corridor: int, thickest: int) -> int:
    """Return how many rows lie above the outer wall if the top ones are a line, and else 0."""
    half = corridor // 2
    thickness = int(ink[: thickest + 1].all(axis=1).argmin())
    below = ink[thickness : thickness + half + 1]
    if not thickness or not len(below):
        return 0
    blank = int((below.mean(axis=1) > _BLANK).argmax())
    wall = below[blank]
    runs = RunLengths.of(~wall[None])
    is_wide = runs.lengths > corridor / 2
    is_at_an_end = (runs.starts <= half) | (runs.stops >= len(wall) - half)
    is_door = is_wide & (runs.lengths < 2 * corridor)
    is_margin = is_at_an_end & ~is_door
    if not (is_door | is_margin).all() or is_door[~is_at_an_end].sum() > 2:
        return 0
    if wall.sum() < _WALL * (len(wall) - runs.lengths[is_margin].sum()) or wall.mean() <= _BLANK:
        return 0
    is_longer = is_margin.sum() == 2 and is_wide[is_margin].all()
    return thickness + blank if is_door.any() or blank or is_longer else 0
