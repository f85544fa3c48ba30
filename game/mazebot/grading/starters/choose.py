"""My way out of a maze. `mazebot watch` runs this file again each time that I save it."""

from typing import Any

import mazebot

visits: dict[int, int] = {}  # a variable outside the function keeps its value between calls


def choose(place: int, ways: list[Any]) -> Any:
    """Return one of the ways, or None to say that there is no way out.

    place        0 is the start, and each new place gets the next number
    ways         the ways out of this place, from right to left; straight back comes last
    way.turn     degrees to the left: 0 is ahead, -90 right, 180 back
    way.to       the place that it leads to, or None if I have not been there
    way.times    how often I have walked it, in either direction
    way.is_back  whether it is the way that led here
    """
    visits[place] = visits.get(place, 0) + 1
    mazebot.colour(place, "green" if visits[place] == 1 else "red")
    # This goes as straight as it can, and soon walks in circles. Do better.
    return min(ways, key=lambda way: abs(way.turn))
