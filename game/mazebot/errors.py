"""The one exception that users are meant to see, and how they are told of lesser trouble."""

import sys
from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class BadInputError(ValueError):
    """Something the user gave cannot be used. The message is one line that names the cause."""


def tell(message: str) -> None:
    print("mazebot:", *message.splitlines(), file=sys.stderr, flush=True)


def look_up(kind: str, name: str, choices: Mapping[str, T]) -> T:
    """Find `name` in any letter case, or say what there is to choose from."""
    try:
        return choices[name.strip().lower().replace("_", "-")]
    except KeyError:
        raise BadInputError(f"unknown {kind} {name!r}; choose from {', '.join(choices)}") from None


def require_between(what: str, value: float, low: float, high: float, unit: str = "") -> None:
    if not low <= value <= high:
        limits = f"from {low:.12g} to {high:.12g} {unit}".strip()
        raise BadInputError(f"{what} must be {limits}, not {value}")
