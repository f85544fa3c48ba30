"""The colours of a maze. Each chapter of the campaign has its own."""

from typing import NamedTuple

from mazebot.view.ui import theme
from mazebot.view.ui.theme import Colour


class Look(NamedTuple):
    """The colours of what lies round a maze, of its floor and of its walls.

    A fade is the share of the background's colour that is mixed into the wall's, from 0 to 1.
    """

    background: Colour
    floor: Colour
    wall: Colour
    far_fade: float = 0.0  # of thin walls, zoomed out, so that the floor's colours stand out
    block_fade: float = 0.4  # of walls that fill whole cells

    @property
    def fog(self) -> Colour:
        return theme.blend(self.background, self.floor, 0.35)

    @property
    def lit(self) -> Colour:
        return theme.blend(self.floor, self.wall, 0.14)


USUAL = Look(theme.BACKGROUND, theme.SEEN_FLOOR, theme.WALL, far_fade=0.45)
STILL = Look(theme.BACKGROUND, theme.PANEL, theme.WALL, block_fade=0.0)  # of a saved picture
LOOKS = {
    "hedges": Look((14, 26, 19), (36, 56, 38), (112, 184, 92)),
    "bricks": Look((30, 19, 17), (62, 42, 36), (214, 122, 88)),
    "islands": Look((10, 26, 42), (20, 62, 92), (236, 214, 150)),
    "crypt": Look((21, 16, 30), (44, 37, 60), (172, 162, 196)),
    "maps": Look((28, 25, 17), (58, 52, 38), (232, 222, 192)),
    "lab": USUAL,
}
