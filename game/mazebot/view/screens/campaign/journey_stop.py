"""What the campaign gives to the screen of a stop."""

from typing import NamedTuple

from mazebot.view.screen import Action
from mazebot.view.ui.looks import Look


class Setting(NamedTuple):
    """The chapter's colours, and the keys that go on to the next stop and back to its cards."""

    look: Look
    onward: Action
    to_the_cards: Action
