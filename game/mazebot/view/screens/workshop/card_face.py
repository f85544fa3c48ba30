"""Draw rule cards, and the panel that shows a program."""

from collections.abc import Sequence

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.play.workshop.cards import CARDS, CardProgram, RuleCard
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel

TALLEST = 40
BUTTON = 40

_LOWEST = 18
_NARROWEST_PANEL = 306
_WIDEST_PANEL = 400
_LONGEST = max(map(str, CARDS.values()), key=len)
_SIZES = (theme.BODY_SIZE, theme.SMALL_SIZE, theme.TINY_SIZE)
_INKS = {
    None: theme.WALL,
    Tool.COMPASS: theme.LIDAR,
    Tool.COUNTER: theme.TRAIL,
    Tool.CHALK: theme.ONCE,
}


def panel_for_cards(canvas: Canvas, area: Rect, title: str) -> Panel:
    """Return a panel that is wide enough for every card."""
    return Panel(canvas, area, title, min(max(area.width // 3, _NARROWEST_PANEL), _WIDEST_PANEL))


def card_height(room: int, cards: int) -> int:
    return min(max(room // max(cards, 1), _LOWEST), TALLEST)


def add_program(
    canvas: Canvas, panel: Panel, program: CardProgram, played: Sequence[object], below: int
) -> None:
    """Add the cards, with so much room below. The last one played is lit, and others outlined."""
    height = card_height(panel.free.height - below, len(program))
    for card in program:
        row = panel.reserve(height)
        draw_rule_card(canvas, row, card, is_lit=card in played[-1:])
        if card in played[:-1]:
            canvas.outline(row.inflate(0, -4), theme.ACCENT)
    panel.reserve(8)


def draw_rule_card(
    canvas: Canvas, row: Rect, card: RuleCard, *, is_lit: bool = False, is_spare: bool = False
) -> None:
    """Its stripe has the colour of the tool that it needs."""
    face = theme.KEY
    when = theme.WALL
    then = theme.TEXT
    if is_lit:
        face = theme.ACCENT
        when = theme.BACKGROUND
        then = theme.BACKGROUND
    elif is_spare:
        face = theme.blend(theme.PANEL, theme.KEY, 0.45)
    rect = row.inflate(0, -max(2, row.height // 8))
    canvas.box(rect, face, 5)
    stripe, rest = split(rect.inflate(-8, -6), "left", 4)
    canvas.box(stripe, _INKS[card.tool], 2)
    fitting = (size for size in _SIZES if canvas.width_of(_LONGEST, size) < rest.width - 26)
    size = next((size for size in fitting if size <= row.height), _SIZES[-1])
    start = canvas.text(f"{card.when}:", when, size, midleft=(rest.left + 6, rect.centery))
    canvas.text(card.then, then, size, midleft=(start.right + 5, rect.centery))
