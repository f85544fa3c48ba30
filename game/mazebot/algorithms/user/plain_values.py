"""A user's answer as plain data, which another process can take without running any of its code."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

from mazebot.algorithms.user.offered_ways import UserWay
from mazebot.algorithms.user.tracing import in_brief

_WAY = "way"
_LIST = "list"
_TUPLE = "tuple"
_OTHER = "other"


def as_plain(value: Any, ways: Sequence[UserWay] = (), depth: int = 2) -> Any:
    """Return None, a number, a text, or a tuple that begins with a tag.

    Collections are opened to that depth: a route has cells, and a cell has numbers.
    """
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, UserWay):
        return _WAY, ways.index(value) if value in ways else None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    if hasattr(value, "__float__") and not getattr(value, "ndim", 0):
        with suppress(TypeError, ValueError):
            return float(value)
    if isinstance(value, Iterable) and depth:
        tag = _TUPLE if isinstance(value, tuple) else _LIST
        return tag, tuple(as_plain(item, ways, depth - 1) for item in value)
    return _OTHER, type(value).__name__, in_brief(value)


def from_plain(plain: Any, ways: Sequence[UserWay] = ()) -> Any:
    """Return a value that is judged, and named in an error, as the user's own would be."""
    if not isinstance(plain, tuple):
        return plain
    tag, content, *rest = plain
    if tag == _WAY:
        return UserWay(0, None, 0, is_back=False) if content is None else ways[content]
    if tag == _OTHER:
        return type(content, (), {"__repr__": lambda _: str(rest[0])})()
    items = [from_plain(item, ways) for item in content]
    return tuple(items) if tag == _TUPLE else items
