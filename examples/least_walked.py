"""Take the way that has been walked least: mazebot run --algorithm examples/least_walked.py

It finds any exit in the end, but cannot tell when there is none. Can you make it turn back sooner?
"""

from typing import Any


def choose(place: int, ways: list[Any]) -> Any:
    """`ways` come from right to left, so of equals it takes the rightmost."""
    return min(ways, key=lambda way: (way.times, way.to is not None, way.is_back), default=None)
