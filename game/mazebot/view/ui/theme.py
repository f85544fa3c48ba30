"""Colours and font sizes.

The accent colours are Okabe and Ito's, which colour-blind people can tell apart.
"""

Colour = tuple[int, int, int]

BACKGROUND: Colour = (16, 20, 28)
PANEL: Colour = (24, 30, 41)
BAR: Colour = (11, 14, 20)
KEY: Colour = (48, 58, 77)
TEXT: Colour = (232, 236, 243)
FAINT: Colour = (143, 155, 176)

SEEN_FLOOR: Colour = (32, 42, 59)
MAPPED_WALL: Colour = (52, 96, 140)
WALL: Colour = (214, 200, 172)
ROBOT: Colour = (245, 247, 250)
LIDAR: Colour = (213, 94, 0)
TRAIL: Colour = (86, 180, 233)
PATH: Colour = (240, 228, 66)
ONCE: Colour = (0, 190, 140)
TWICE: Colour = (204, 121, 167)
GOAL: Colour = (240, 228, 66)
ENTRANCE: Colour = (176, 166, 255)
LEGS: Colour = (168, 124, 96)
TERRAIN: Colour = (112, 82, 48)
FILLED: Colour = (84, 92, 110)
FRONTIER: Colour = (186, 112, 156)

WALKED: Colour = (24, 88, 80)
RETRACED: Colour = (84, 50, 112)

GOOD = ONCE
BAD = (230, 159, 0)
DOUBT = BAD
NEUTRAL = TRAIL

ACCENT = PATH
RIVAL = TWICE
UP = TRAIL
DOWN = TWICE

# Font sizes, in pixels. The first three are bold.
LOGO_SIZE = 76
TITLE_SIZE = 34
HEADING_SIZE = 27
BODY_SIZE = 24
SMALL_SIZE = 21
TINY_SIZE = 19


def string(is_turbo: bool) -> Colour:
    return TWICE if is_turbo else ONCE


def blend(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(one, other, strict=True))
    return red, green, blue
