"""The rule cards. At each step, a program plays the first of its cards that fits."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.engine.rule import Rule
from mazebot.core import short_code
from mazebot.core.errors import BadInputError
from mazebot.play.workshop import senses
from mazebot.play.workshop.senses import Senses

ALWAYS = "True"
CODE_KIND = "cards"

_CODE_BASE = 32  # one more than the most kinds of card that there can ever be


class RuleCard(NamedTuple):
    """A rule, in words and in Python. The game runs the same Python that it saves."""

    name: str  # programs are stored by these names
    when: str
    then: str
    condition: str
    action: str
    tool: Tool | None = None

    def __str__(self) -> str:
        return f"{self.when}: {self.then}"

    @property
    def rule(self) -> Rule:
        return Rule(str(self), str(self))

    def play(self, me: Senses) -> bool:
        """Do what the card says if it fits, and return whether it did."""
        fits = bool(_function_of(self.condition)(me))
        if fits:
            _function_of(self.action)(me)
        return fits


CardProgram = tuple[RuleCard, ...]


def _stepping(side: str, when: str, then: str) -> RuleCard:
    name = side.upper()
    return RuleCard(side, when, then, f"me.is_open({name})", f"me.step({name})")


def _letting_go(name: str, when: str, test: str, tool: Tool) -> list[RuleCard]:
    is_open = f"{test} and me.is_open(AHEAD)"
    return [
        RuleCard(f"{name}-ahead", f"{when}, open ahead", "step", is_open, "me.step(AHEAD)", tool),
        RuleCard(f"{name}-turn", when, "turn left", test, "me.turn(LEFT)", tool),
    ]


def _taking(name: str, when: str, passage: str) -> RuleCard:
    return RuleCard(name, when, "take it", passage, f"me.take({passage})", Tool.CHALK)


_CARDS = [  # a code holds each card's number in this list, so a new card goes at the end
    _stepping("ahead", "If open ahead", "step"),
    _stepping("right", "If open on the right", "step right"),
    _stepping("left", "If open on the left", "step left"),
    _stepping("back", "If open behind", "turn back and step"),
    RuleCard("turn-right", "Always", "turn right", ALWAYS, "me.turn(RIGHT)"),
    RuleCard("turn-left", "Always", "turn left", ALWAYS, "me.turn(LEFT)"),
    *_letting_go("north", "If facing north", "me.faces_north()", Tool.COMPASS),
    *_letting_go("zero", "If counter at 0", "me.counter == 0", Tool.COUNTER),
    _taking("unmarked", "If a way has no mark", "me.way_with(marks=0)"),
    _taking("once", "If a way has one mark", "me.way_with(marks=1)"),
    RuleCard(
        "old-chalk",
        "If a new way met old chalk",
        "go back",
        "me.has_met_old_chalk()",
        "me.take(me.way_back())",
        Tool.CHALK,
    ),
    _taking("towards", "If a new way nears the ring", "me.new_way_towards_goal()"),
]
CARDS = {card.name: card for card in _CARDS}


def program_of(names: str) -> CardProgram:
    """Return the cards that are named, with spaces between. Unknown names are left out."""
    return tuple(CARDS[name] for name in dict.fromkeys(names.split()) if name in CARDS)


def names_of(program: CardProgram) -> str:
    return " ".join(card.name for card in program)


def tools_in(program: CardProgram) -> set[Tool]:
    return {card.tool for card in program if card.tool}


def code_of_program(program: CardProgram) -> str:
    number = 0
    for card in reversed(program):
        number = number * _CODE_BASE + _CARDS.index(card) + 1
    return short_code.encode(CODE_KIND, number)


def program_of_code(code: str) -> CardProgram:
    number = short_code.decode(CODE_KIND, code)
    cards = []
    while number:
        number, digit = divmod(number, _CODE_BASE)
        if not 0 < digit <= len(_CARDS):
            raise BadInputError("that program has a card from a newer mazebot")
        cards.append(_CARDS[digit - 1])
    return tuple(dict.fromkeys(cards))


@cache
def _function_of(expression: str) -> Callable[[Senses], Any]:
    return eval(f"lambda me: {expression}", vars(senses))  # only ever the texts above
