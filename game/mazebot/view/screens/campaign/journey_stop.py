"""What the campaign gives to the screen of a level, a puzzle or a trap."""

from typing import NamedTuple

from mazebot.view.screen import Action
from mazebot.view.ui.looks import Look


class Setting(NamedTuple):
    """The chapter's colours, and the key that goes on to the next stop."""

    look: Look
    onward: Action
