"""Draw the parts that all screens share: the bar of keys, a card, a message and a notice."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect

from mazebot.view.screen import Action, Card
from mazebot.view.ui import panel, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.theme import Colour

_ROW = 30
_CAP = 22
_EDGE = 14
_GAP = 16
_CARD_WIDTH = 560
_CARD_PAD = 28
_MESSAGE_PAD = 18
_LONGEST_MESSAGE = 1200  # units, on one line of small text
_ROOM_FOR_BODY_TEXT = 600


class KeyBar:
    """The bar at the bottom of the window that lists the keys.

    Laying it out and drawing it takes a tenth of a frame, so it is cached for each set of keys.
    """

    def __init__(self, canvas: Canvas, actions: Sequence[Action], *, for_pad: bool) -> None:
        self._canvas = canvas
        self._actions = [action for action in actions if action.pad or not for_pad]
        keys = tuple((one.pad if for_pad else one.key, one.text) for one in self._actions)
        window = canvas.surface.get_size()
        self._bar, self._caps, self._wholes = _key_bar(keys, window, canvas.has_large_text)
        self.height = self._caps[-1].bottom + _ROW - _CAP

    def draw(self, bar: Rect) -> None:
        canvas = self._canvas
        canvas.surface.blit(self._bar.surface, canvas.pixels(bar))
        canvas.texts += [(text, rect.move(bar.topleft)) for text, rect in self._bar.texts]
        for action, cap, whole in zip(self._actions, self._caps, self._wholes, strict=True):
            if action.do and canvas.clickable(whole.move(bar.topleft), action.do):
                canvas.box(Rect(cap.left + 4, bar.top + cap.bottom, cap.width - 8, 2), theme.ACCENT)


@lru_cache(maxsize=4)
def _key_bar(
    keys: tuple[tuple[str, str], ...], window: tuple[int, int], has_large_text: bool
) -> tuple[Canvas, list[Rect], list[Rect]]:
    """Draw the bar at the top of a new canvas.

    Return the canvas, each key cap's rectangle, and each cap's rectangle together with its text.
    """
    canvas = Canvas(pygame.Surface(window), has_large_text=has_large_text)
    canvas.surface.fill(theme.BAR)
    caps = _place_keys(canvas, keys)
    wholes = []
    for (name, text), cap in zip(keys, caps, strict=True):
        canvas.box(cap, theme.KEY, 5)
        canvas.text(name, theme.TEXT, theme.SMALL_SIZE, center=cap.center)
        whole = cap
        if text:
            beside = cap.right + 7, cap.centery
            whole = cap.union(canvas.text(text, theme.FAINT, theme.SMALL_SIZE, midleft=beside))
        wholes.append(whole)
    canvas.surface = canvas.part(Rect(0, 0, canvas.rect.width, caps[-1].bottom + _ROW)).copy()
    return canvas, caps, wholes


def _place_keys(canvas: Canvas, keys: Sequence[tuple[str, str]]) -> list[Rect]:
    """Return each key cap's rectangle, in as many rows as needed.

    Keys that share a text stay in one row.
    """
    caps = []
    x = _EDGE
    y = _ROW - _CAP
    first = 0  # of the caps that share the next text
    for name, text in keys:
        caps.append(Rect(x, y, max(_CAP, canvas.width_of(name, theme.SMALL_SIZE) + 12), _CAP))
        x = caps[-1].right + 3
        if text:
            x += 4 + canvas.width_of(text, theme.SMALL_SIZE) + _GAP
            if x - _GAP > canvas.rect.width - _EDGE:
                shift = _EDGE - caps[first].left
                caps[first:] = [cap.move(shift, _ROW) for cap in caps[first:]]
                x += shift
                y += _ROW
            first = len(caps)
    return caps


def draw_card(canvas: Canvas, area: Rect, card: Card) -> None:
    canvas.dim()
    width = _CARD_WIDTH - 2 * _CARD_PAD
    figure = card.figure.height if card.figure else 0
    for size in (theme.BODY_SIZE, theme.SMALL_SIZE):
        heights = [canvas.height_of(text, width, size) + 12 for text in card.paragraphs]
        rect = Rect(0, 0, _CARD_WIDTH, 2 * _CARD_PAD + 44 + sum(heights) + figure + 48)
        if rect.height < area.height:
            break
    rect.center = area.center
    canvas.box(rect.inflate(4, 4), theme.KEY, 14)
    canvas.box(rect, theme.PANEL, 12)
    inner = rect.inflate(-2 * _CARD_PAD, -2 * _CARD_PAD)
    canvas.text(card.title, theme.TEXT, theme.TITLE_SIZE, width, topleft=inner.topleft)
    if card.stars is not None:
        panel.stars(canvas, card.stars, (inner.right - 94, inner.top + 11), 17)
    top = inner.top + 44
    for text, height in zip(card.paragraphs, heights, strict=True):
        colour = theme.TEXT if text in card.paragraphs[card.stressed] else theme.FAINT
        canvas.paragraph(text, Rect(inner.left, top, width, height), colour, size)
        top += height
    if card.figure:
        card.figure.draw(canvas, Rect(inner.left, top, width, figure))
    left = inner.left
    for number, action in enumerate(card.actions):
        label = action.label
        button = Rect(left, inner.bottom - 38, canvas.width_of(label, theme.BODY_SIZE) + 32, 38)
        assert action.do
        canvas.button(button, label, action.do, is_chosen=number == 0)
        left = button.right + 10


def draw_message(
    canvas: Canvas,
    area: Rect,
    text: str,
    colour: Colour,
    look: Look = USUAL,
    side: str = "bottom",
    lines: int | None = None,
) -> Rect:
    """Draw a text in a strip of `area`, and return the rest.

    The strip has room for the longest message, so that a maze never moves under the mouse.
    """
    width = max(area.width - 2 * _MESSAGE_PAD, 1)
    size = theme.BODY_SIZE if width >= _ROOM_FOR_BODY_TEXT else theme.SMALL_SIZE
    lines = lines or math.ceil(_LONGEST_MESSAGE * size / theme.SMALL_SIZE / width)
    strip, rest = split(area, side, min(lines * size + 12, area.height // 2))
    canvas.box(strip, look.background)
    canvas.paragraph(text, strip.inflate(-2 * _MESSAGE_PAD, -12).move(0, 4), colour, size)
    return rest


def draw_notice(canvas: Canvas, area: Rect, text: str) -> None:
    """Draw a box with the text, which hides what is under it."""
    width = min(canvas.width_of(text, theme.SMALL_SIZE) + 2, 720)
    inner = Rect(0, 0, width, min(canvas.height_of(text, width, theme.SMALL_SIZE), 140))
    inner.midbottom = area.centerx, area.bottom - 22
    rect = inner.inflate(32, 20).move(0, -2)
    canvas.cover(rect)
    canvas.box(rect.inflate(4, 4), theme.TRAIL, 10)
    canvas.box(rect, theme.KEY, 8)
    canvas.paragraph(text, inner, theme.TEXT)
