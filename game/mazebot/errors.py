"""The one exception that users are meant to see, and how they are told of lesser trouble."""

import sys
from collections.abc import Collection, Mapping
from difflib import get_close_matches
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


def nearest(name: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    """The known name that this one may be a misspelling of. `likeness` is from 0 to 1."""
    return next(iter(get_close_matches(name.lower().replace("-", "_"), known, 1, likeness)), None)


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    """What to say of a name that is not among the known ones."""
    meant = nearest(name, known)
    hint = f"did you mean {meant}?" if meant else f"choose from {', '.join(known)}"
    return f"unknown {kind} {name!r}; {hint}"


def require_between(what: str, value: float, low: float, high: float, unit: str = "") -> None:
    if not low <= value <= high:
        limits = f"from {low:.12g} to {high:.12g} {unit}".strip()
        raise BadInputError(f"{what} must be {limits}, not {value}")
