"""Write a program of cards as a Python file with a `choose`, which needs nothing of mazebot."""

import inspect

from mazebot.play.workshop.cards import ALWAYS, CardProgram
from mazebot.play.workshop.senses import AHEAD, BACK, LEFT, RIGHT, Senses

_FILE = '''"""A way through a maze, built from cards in mazebot. Change it as you like.

To watch it, or to let it drive the robot, type one of these in this file's folder:

    mazebot watch {maze} --algorithm {name}
    mazebot run {maze} --algorithm {name}
"""

from typing import Any


def play_a_card():
    """Your cards. The first that fits is played."""
{cards}


# You need not read on. The rest tells the cards what the mouse or the robot senses.

AHEAD = {ahead}  # the sides, in quarter turns to the right
RIGHT = {right}
LEFT = {left}
BACK = {back}


def choose(place, ways):
    """Play cards until one takes a way. mazebot calls this at each place."""
    me.arrive(place, ways)
    for _ in range(abs(me.counter) + 8):
        play_a_card()
        if me.taken:
            return me.taken
    if me.has_been_everywhere():
        return None  # there is no way out
    raise RuntimeError("no card takes a step from here")


{senses}

me = Senses()
'''


def python_of(program: CardProgram, name: str = "cards.py", maze: str = "plain") -> str:
    """Return the text of the file `name`. Its commands run it in `maze`, a name or a code."""
    lines = []
    for number, card in enumerate(program):
        if number == 0:
            branch = f"if {card.condition}:"
        elif card.condition == ALWAYS:
            branch = "else:"
        else:
            branch = f"elif {card.condition}:"
        lines.append(f"    {branch}  # {card.when}:")
        lines.append(f"        {card.action}  # {card.then}")
        if card.condition == ALWAYS:
            break  # no later card is ever reached
    return _FILE.format(
        name=name,
        maze=maze,
        ahead=AHEAD,
        right=RIGHT,
        left=LEFT,
        back=BACK,
        cards="\n".join(lines),
        senses=inspect.getsource(Senses),
    )
