"""The rule cards. At each step, a program plays the first of its cards that fits."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.play.workshop import senses
from mazebot.play.workshop.senses import Senses

ALWAYS = "True"


class RuleCard(NamedTuple):
    """A rule, in words and in Python. The game runs the same Python that it saves."""

    name: str  # programs are stored by these names
    when: str
    then: str
    condition: str
    action: str
    tool: Tool | None = None

    def play(self, me: Senses) -> bool:
        """Do what the card says if it fits, and return whether it did."""
        fits = bool(_function_of(self.condition)(me))
        if fits:
            _function_of(self.action)(me)
        return fits


CardProgram = tuple[RuleCard, ...]


def _stepping(name: str, when: str, then: str, way: str, tool: Tool | None = None) -> RuleCard:
    return RuleCard(name, when, then, way, f"me.take({way})", tool)


def _letting_go(name: str, when: str, test: str, tool: Tool) -> list[RuleCard]:
    is_open = f"{test} and me.way(AHEAD)"
    step = "me.take(me.way(AHEAD))"
    return [
        RuleCard(f"{name}-ahead", f"{when}, open ahead", "step", is_open, step, tool),
        RuleCard(f"{name}-turn", when, "turn left", test, "me.turn(LEFT)", tool),
    ]


_CARDS = [
    _stepping("ahead", "Open ahead", "step", "me.way(AHEAD)"),
    _stepping("right", "Open on the right", "turn right and step", "me.way(RIGHT)"),
    _stepping("left", "Open on the left", "turn left and step", "me.way(LEFT)"),
    _stepping("back", "Open behind", "turn round and step", "me.way(BACK)"),
    RuleCard("turn-right", "Always", "turn right", ALWAYS, "me.turn(RIGHT)"),
    RuleCard("turn-left", "Always", "turn left", ALWAYS, "me.turn(LEFT)"),
    *_letting_go("north", "Facing north", "me.faces_north()", Tool.COMPASS),
    *_letting_go("zero", "Counter at 0", "me.counter == 0", Tool.COUNTER),
    _stepping("unmarked", "A passage with no mark", "take it", "me.marked(0)", Tool.CHALK),
    _stepping("once", "A passage marked once", "take it", "me.marked(1)", Tool.CHALK),
    RuleCard(
        "old-chalk",
        "A new way met old chalk",
        "go back",
        "me.has_met_old_chalk()",
        "me.take(me.way_back())",
        Tool.CHALK,
    ),
]
CARDS = {card.name: card for card in _CARDS}


def program_of(names: str) -> CardProgram:
    """Return the cards that are named, with spaces between. Unknown names are left out."""
    return tuple(CARDS[name] for name in dict.fromkeys(names.split()) if name in CARDS)


def names_of(program: CardProgram) -> str:
    return " ".join(card.name for card in program)


def tools_in(program: CardProgram) -> set[Tool]:
    return {card.tool for card in program if card.tool}


@cache
def _function_of(expression: str) -> Callable[[Senses], Any]:
    return eval(f"lambda me: {expression}", vars(senses))  # only ever the texts above
