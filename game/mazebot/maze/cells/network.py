"""A maze that is a network of named places, such as a metro map."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from mazebot.core.errors import BadInputError


def normalised(name: str) -> str:
    """Return a name in a form that ignores letter case, spacing and Unicode encoding."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


@dataclass(frozen=True, eq=False)
class Network:
    """Named places, joined by links that each have a cost."""

    names: tuple[str, ...]
    links: Mapping[tuple[int, int], float]  # the cost from one name's index to another's
    start: str
    goals: frozenset[str]
    assumed: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """The index of each name."""
        return {name: number for number, name in enumerate(self.names)}

    def between(self, start: Any = None, goal: Any = None) -> Network:
        """Return the same network with another start or goal, where one is given."""
        return replace(
            self,
            start=self.start if start is None else self._named("start", start),
            goals=self.goals if goal is None else frozenset([self._named("goal", goal)]),
        )

    def ends(self) -> frozenset[str]:
        return self.goals

    def _named(self, what: str, given: Any) -> str:
        names = {normalised(name): name for name in self.names}
        wanted = normalised(str(given))
        if wanted in names:
            return names[wanted]
        alike = difflib.get_close_matches(wanted, names, n=1)
        hint = f"; did you mean {names[alike[0]]!r}?" if alike else ""
        raise BadInputError(f"the {what} {given!r} is not in the network{hint}")
