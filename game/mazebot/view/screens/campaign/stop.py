"""What the journey gives the screen of one of its stops."""

from typing import NamedTuple

from mazebot.view.screen import Action
from mazebot.view.ui.looks import Look


class Setting(NamedTuple):
    """The chapter's colours, and the key that goes on to the next stop."""

    look: Look
    onward: Action
