"""The exception for bad input, and helpers that write errors and warnings for the user."""

import sys
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class BadInputError(ValueError):
    """The error for input that cannot be used. Its message is one line that names the cause."""


def tell(message: str) -> None:
    """Print a message for the user on stderr, as one line."""
    print("mazebot:", *message.splitlines(), file=sys.stderr, flush=True)


def look_up(kind: str, name: str, choices: Mapping[str, T]) -> T:
    """Return the choice called `name`, in any letter case. The error lists the choices."""
    try:
        return choices[name.strip().lower().replace("_", "-")]
    except KeyError:
        raise BadInputError(f"unknown {kind} {name!r}; choose from {', '.join(choices)}") from None


def nearest(name: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    """Return the known name that `name` may be a misspelling of. `likeness` is from 0 to 1."""
    matches = get_close_matches(name.lower().replace("-", "_"), known, n=1, cutoff=likeness)
    return matches[0] if matches else None


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    """Return the error message for an unknown name, with a suggestion or the known names."""
    meant = nearest(name, known)
    hint = f"did you mean {meant}?" if meant else f"choose from {', '.join(known)}"
    return f"unknown {kind} {name!r}; {hint}"


def require_between(what: str, value: float, low: float, high: float, unit: str = "") -> None:
    if not low <= value <= high:
        limits = f"from {low:.12g} to {high:.12g} {unit}".strip()
        raise BadInputError(f"{what} must be {limits}, not {value}")
