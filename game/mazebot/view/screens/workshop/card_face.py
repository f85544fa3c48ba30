"""Draw a rule card."""

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.play.workshop.cards import RuleCard
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split

_INKS = {
    None: theme.WALL,
    Tool.COMPASS: theme.LIDAR,
    Tool.COUNTER: theme.TRAIL,
    Tool.CHALK: theme.ONCE,
}


def draw_rule_card(
    canvas: Canvas, rect: Rect, card: RuleCard, *, is_lit: bool = False, is_spent: bool = False
) -> None:
    """Its condition stands over its action. The stripe has the colour of the tool that it needs."""
    if is_lit:
        face = theme.ACCENT
        when = theme.BACKGROUND
        then = theme.BACKGROUND
    elif is_spent:
        face = theme.BACKGROUND
        when = theme.FILLED
        then = theme.FILLED
    else:
        face = theme.KEY
        when = theme.WALL
        then = theme.TEXT
    canvas.box(rect, face, 6)
    stripe, rest = split(rect.inflate(-8, -8), "left", 4)
    canvas.box(stripe, theme.KEY if is_spent else _INKS[card.tool], 2)
    left = rest.left + 7
    canvas.text(f"{card.when}:", when, theme.TINY_SIZE, bottomleft=(left, rect.centery - 1))
    canvas.text(card.then, then, theme.SMALL_SIZE, topleft=(left, rect.centery))
