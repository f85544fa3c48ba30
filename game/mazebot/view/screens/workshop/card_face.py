"""Draw a rule card."""

from pygame import Rect

from mazebot.play.algorithms import Tool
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
    face = theme.ACCENT if is_lit else theme.BACKGROUND if is_spent else theme.KEY
    canvas.box(rect, face, 6)
    stripe, rest = split(rect.inflate(-8, -8), "left", 4)
    canvas.box(stripe, theme.KEY if is_spent else _INKS[card.tool], 2)
    inks = [theme.BACKGROUND] * 2 if is_lit else [theme.FILLED] * 2 if is_spent else None
    when, then = inks or (theme.WALL, theme.TEXT)
    left = rest.left + 7
    canvas.text(f"{card.when}:", when, theme.TINY_SIZE, bottomleft=(left, rect.centery - 1))
    canvas.text(card.then, then, theme.SMALL_SIZE, topleft=(left, rect.centery))
