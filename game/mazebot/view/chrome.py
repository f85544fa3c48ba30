"""What surrounds any screen: the bar of keys, a card, and a notice."""

from collections.abc import Sequence

from pygame import Rect

from mazebot.view import instruments, theme
from mazebot.view.canvas import Canvas
from mazebot.view.screen import Action, Card

_ROW, _CAP, _EDGE, _GAP = 30, 22, 14, 16
_CARD_WIDTH, _CARD_PAD = 560, 32

Placed = list[tuple[Action, str, Rect]]  # each with the name on its cap, and where the cap is


def place_keys(canvas: Canvas, actions: Sequence[Action], *, for_pad: bool) -> tuple[Placed, int]:
    """In rows from the top of the bar, whose height is given too."""
    placed: Placed = []
    x, y, group = _EDGE, 8, []
    for action in actions:
        if not (name := action.pad if for_pad else action.key):
            continue
        cap = Rect(x, y, max(_CAP, canvas.width_of(name, theme.SMALL_SIZE) + 12), _CAP)
        placed.append((action, name, cap))
        group.append(cap)
        x = cap.right + 3
        if action.text:
            x += 4 + canvas.width_of(action.text, theme.SMALL_SIZE) + _GAP
            if x - _GAP > canvas.rect.width - _EDGE:
                shift = _EDGE - group[0].left
                for cap in group:
                    cap.move_ip(shift, _ROW)
                x, y = x + shift, y + _ROW
            group = []
    return placed, y + _ROW


def draw_keys(canvas: Canvas, bar: Rect, placed: Placed) -> None:
    canvas.box(bar, theme.BAR)
    for action, name, cap in placed:
        cap = whole = cap.move(bar.topleft)
        if action.text:
            beside = cap.right + 7, cap.centery
            whole = cap.union(
                canvas.text(action.text, theme.FAINT, theme.SMALL_SIZE, midleft=beside)
            )
        is_hovered = action.do is not None and canvas.clickable(whole, action.do)
        canvas.box(cap, theme.blend(theme.KEY, theme.TEXT, 0.2 * is_hovered), 5)
        canvas.text(name, theme.TEXT, theme.SMALL_SIZE, center=cap.center)


def draw_card(canvas: Canvas, area: Rect, card: Card) -> None:
    canvas.veil()
    width = _CARD_WIDTH - 2 * _CARD_PAD
    heights = [canvas.height_of(text, width, theme.BODY_SIZE) + 14 for text in card.paragraphs]
    rect = Rect(0, 0, _CARD_WIDTH, 2 * _CARD_PAD + 44 + sum(heights) + 50)
    rect.center = area.center
    canvas.box(rect.inflate(4, 4), theme.KEY, 14)
    canvas.box(rect, theme.PANEL, 12)
    inner = rect.inflate(-2 * _CARD_PAD, -2 * _CARD_PAD)
    canvas.text(card.title, theme.TEXT, theme.TITLE_SIZE, width, topleft=inner.topleft)
    if card.stars is not None:
        instruments.stars(canvas, card.stars, (inner.right - 94, inner.top + 11), 17)
    top = inner.top + 44
    for number, (text, height) in enumerate(zip(card.paragraphs, heights, strict=True)):
        colour = theme.FAINT if number else theme.TEXT
        canvas.paragraph(text, Rect(inner.left, top, width, height), colour, theme.BODY_SIZE)
        top += height
    left = inner.left
    for number, action in enumerate(card.actions):
        label = action.text.capitalize()
        button = Rect(left, inner.bottom - 38, canvas.width_of(label, theme.BODY_SIZE) + 32, 38)
        assert action.do
        canvas.button(button, label, action.do, is_chosen=number == 0)
        left = button.right + 10


def draw_notice(canvas: Canvas, area: Rect, text: str) -> None:
    width = min(canvas.width_of(text, theme.SMALL_SIZE) + 2, 720)
    inner = Rect(0, 0, width, min(canvas.height_of(text, width, theme.SMALL_SIZE), 140))
    inner.midbottom = area.centerx, area.bottom - 22
    rect = inner.inflate(32, 20).move(0, -2)
    canvas.box(rect.inflate(4, 4), theme.TRAIL, 10)
    canvas.box(rect, theme.KEY, 8)
    canvas.paragraph(text, inner, theme.TEXT)
