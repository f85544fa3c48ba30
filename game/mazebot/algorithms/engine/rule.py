"""One rule of an algorithm."""

from typing import NamedTuple


class Rule(NamedTuple):
    """One rule of an algorithm. Code compares rules, and people read their two texts."""

    statement: str  # the rule itself, as the debugger lists it
    words: str = ""  # what the algorithm has just done, when it has applied the rule
