"""Tell the wall from the floor in a block text that is drawn with two unusual characters."""

import numpy as np
from numpy.typing import NDArray

from mazebot.core.errors import BadInputError
from mazebot.maze.formats.marks import STARTS
from mazebot.maze.formats.wall_or_floor import Fit, fit_of

Grid = NDArray[np.str_]  # [row, column]

# These are taken for what they look like, unless the shapes say no.
_LIKE_WALLS = "XW1%+|\N{BLACK SQUARE}\N{BLACK LARGE SQUARE}\N{DARK SHADE}"
LIKE_FLOORS = "0O_\N{MIDDLE DOT}\N{WHITE SQUARE}\N{WHITE LARGE SQUARE}\N{LIGHT SHADE}"


def wall_and_floor(pair: list[str], grid: Grid) -> tuple[str, str, str]:
    """Return the wall, the floor and, unless their looks agree with that, a note for the user."""
    wall, floor = sorted(pair, key=_likeness_to_a_wall, reverse=True)
    lead = _likeness_to_a_wall(wall) - _likeness_to_a_wall(floor)
    masks = (grid == wall, grid == floor)
    fit = fit_of(*masks)
    reverse = fit_of(*masks[::-1])
    least = Fit.CROSSED if lead > 1 else Fit.NONE
    if lead > 0 and fit != Fit.SHUT_IN and np.isin(grid, list(STARTS)).any():
        least = Fit.CORRIDORS  # it follows the usual habits, and may well have no route
    is_reversed = reverse > fit and reverse >= least
    # An outer wall round floor in pieces may as well be a free rim round obstacles.
    is_unsure = max(fit, reverse) in (Fit.ROUND, Fit.WALLED) or fit == reverse
    if is_unsure and min(fit, reverse) != Fit.SHUT_IN and (lead == 0 or is_reversed):
        raise BadInputError(
            f"cannot tell which of {wall!r} and {floor!r} is the wall; write # for the walls"
        )
    if is_reversed:
        wall, floor = floor, wall
    is_plain = lead > 1 and not is_reversed
    note = "" if is_plain else f"{wall!r} is taken as a wall, and {floor!r} as floor"
    return wall, floor, note


def _likeness_to_a_wall(character: str) -> int:
    if character in _LIKE_WALLS:
        return 2
    return -2 if character in LIKE_FLOORS else -int(character == "-")
