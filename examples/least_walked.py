"""Take the way that has been walked least: mazebot run --algorithm examples/least_walked.py

It finds any exit in the end, but cannot tell when there is none. Can you make it turn back sooner?
"""

from typing import Any


def choose(place: int, ways: list[Any]) -> Any:
    """Return the least walked way. `ways` go from right to left, so the rightmost wins a tie."""
    # Among ways that were walked equally often, a new place comes first and turning back last.
    return min(ways, key=lambda way: (way.times, way.to is not None, way.is_back), default=None)
