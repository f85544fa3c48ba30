"""Write a program of cards as a Python file with a `choose`, which needs nothing of mazebot."""

import inspect

from mazebot.play.workshop.cards import ALWAYS, CardProgram
from mazebot.play.workshop.senses import AHEAD, BACK, LEFT, RIGHT, Senses

_FILE = '''"""A way through a maze, built from cards in mazebot's workshop. Change it as you like.

mazebot watch island --algorithm THIS_FILE.py
mazebot bench --algorithm THIS_FILE.py
ros2 launch mazebot gazebo.launch.py algorithm:=THIS_FILE.py
"""

from typing import Any

# The sides, in quarter turns to the right.
AHEAD = {ahead}
RIGHT = {right}
LEFT = {left}
BACK = {back}


def play_a_card():
    """Your cards. The first that fits is played."""
{cards}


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


def python_of(program: CardProgram) -> str:
    lines = []
    for number, card in enumerate(program):
        if number == 0:
            branch = f"if {card.condition}:"
        elif card.condition == ALWAYS:
            branch = "else:"
        else:
            branch = f"elif {card.condition}:"
        lines.append(f"    {branch}")
        lines.append(f"        # {card.when}: {card.then}")
        lines.append(f"        {card.action}")
        if card.condition == ALWAYS:
            break  # no later card is ever reached
    return _FILE.format(
        ahead=AHEAD,
        right=RIGHT,
        left=LEFT,
        back=BACK,
        cards="\n".join(lines),
        senses=inspect.getsource(Senses),
    )
