"""Draw text, boxes and buttons, in units that grow and shrink with the window."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import pygame
from pygame import Rect

from mazebot.view.ui import shapes, theme
from mazebot.view.ui.theme import Colour

# In a window between these two sizes, a unit is a pixel.
SMALLEST = (800, 600)
USUAL = (1280, 720)
_SMALLEST_WITH_LARGE_TEXT = (640, 480)  # units; every screen must fit in this
_LARGE_TEXT = 1.4  # times the usual size, where the window has room for that

_FINER = 2  # text is rendered this many times too large and shrunk, to space letters evenly
_LINE = 0.95  # a line's height, as a fraction of the font size
_BOLD_FROM = 26  # the smallest font size that is bold
_EM = 0.67  # as a fraction of the font size
_ABOVE = 0.83  # ems of a line that are above its baseline
_BELOW = 0.25  # and below it
_FONTS = Path(__file__).with_name("fonts")
_KEY_IN_TEXT = re.compile("«(.+?)»")
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"

Callback = Callable[[], object]


class Canvas:
    """The drawing surface for one frame. It records its texts and its clickable areas.

    A paragraph names a key as «Space». While a gamepad is used, `pad_names` has its button.
    """

    def __init__(
        self,
        surface: pygame.Surface,
        pointer: tuple[int, int] | None = None,
        *,
        has_large_text: bool = False,
    ) -> None:
        width, height = surface.get_size()
        least = min(width / SMALLEST[0], height / SMALLEST[1])
        usual = min(width / USUAL[0], height / USUAL[1])
        self.surface = surface
        self.has_large_text = has_large_text
        self.scale = min(least, max(1.0, usual))
        if has_large_text:
            least_width, least_height = _SMALLEST_WITH_LARGE_TEXT
            self.scale = min(_LARGE_TEXT * self.scale, width / least_width, height / least_height)
        self.rect = Rect(0, 0, round(width / self.scale), round(height / self.scale))
        self.texts: list[tuple[str, Rect]] = []
        self.buttons: list[tuple[Rect, Callback]] = []  # in pixels
        self.pad_names: dict[str, str] = {}
        self._pointer = pointer

    def pixels(self, rect: Rect) -> Rect:
        if self.scale != 1:
            edges = rect.left, rect.top, rect.right, rect.bottom
            left, top, right, bottom = (round(edge * self.scale) for edge in edges)
            rect = Rect(left, top, right - left, bottom - top)
        return rect.clip(self.surface.get_rect())

    def part(self, rect: Rect) -> pygame.Surface:
        return self.surface.subsurface(self.pixels(rect))

    def box(self, rect: Rect, colour: Colour, radius: int = 0) -> None:
        if radius:
            pygame.draw.rect(self.surface, colour, self.pixels(rect), 0, round(radius * self.scale))
        else:
            shapes.fill(self.part(rect), colour)

    def outline(self, rect: Rect, colour: Colour) -> None:
        width = max(1, round(2 * self.scale))
        radius = round(5 * self.scale)
        pygame.draw.rect(self.surface, colour, self.pixels(rect), width, radius)

    def shape(self, shape: shapes.Shape, centre: tuple[float, float]) -> None:
        placed = [(colour, (corners + complex(*centre)) * self.scale) for colour, corners in shape]
        shapes.draw(self.surface, placed)

    def dim(self) -> None:
        """Darken what has been drawn so far, and make it no longer clickable."""
        self.surface.blit(_dimming(self.surface.get_size()), (0, 0))
        self.texts.clear()
        self.buttons.clear()

    def cover(self, rect: Rect) -> None:
        """Note that something is about to hide the texts in `rect`."""
        self.texts = [(text, place) for text, place in self.texts if not place.colliderect(rect)]

    def clickable(self, rect: Rect, do: Callback) -> bool:
        """Make a click on `rect` call `do`, and return whether the mouse is over it.

        Where areas overlap, the one added last gets the click.
        """
        self.buttons.append((self.pixels(rect), do))
        return self.is_pointed_at(rect)

    def is_pointed_at(self, rect: Rect) -> bool:
        return self._pointer is not None and bool(self.pixels(rect).collidepoint(self._pointer))

    def button_at(self, pixel: tuple[int, int]) -> Callback | None:
        """Return what a click on that pixel does, or None."""
        for rect, do in reversed(self.buttons):
            if rect.collidepoint(pixel):
                return do
        return None

    def button(self, rect: Rect, label: str, do: Callback, *, is_chosen: bool = False) -> None:
        colour = theme.ACCENT if is_chosen else theme.KEY
        is_hovered = self.clickable(rect, do)
        if is_hovered:
            colour = theme.blend(colour, theme.TEXT, 0.2)
        self.box(rect, colour, 6)
        ink = theme.BACKGROUND if is_chosen else theme.TEXT
        self.text(label, ink, room=rect.width - 8, center=rect.center)

    def width_of(self, text: str, size: int) -> int:
        return round(_width(text, self._in_pixels(size), size >= _BOLD_FROM) / self.scale)

    def text(
        self,
        text: str,
        colour: Colour = theme.TEXT,
        size: int = theme.BODY_SIZE,
        room: int | None = None,
        **anchor: Any,
    ) -> Rect:
        """Draw one line of text, cut short if it is wider than `room`, and return its rectangle.

        `anchor` places it by one of a Rect's points, such as `center=(x, y)`.
        """
        if room is not None and self.width_of(text, size) > room:
            text = text[: max(0, room // 3)]
            while text and self.width_of(text + _ELLIPSIS, size) > room:
                text = text[:-1]
            text += _ELLIPSIS
        image = render_text(text, colour, self._in_pixels(size), size >= _BOLD_FROM)
        rect = Rect(0, 0, image.get_width() / self.scale, image.get_height() / self.scale)
        for name, point in anchor.items():
            setattr(rect, name, point)
        self.surface.blit(image, (round(rect.x * self.scale), round(rect.y * self.scale)))
        self.texts.append((text, rect))
        return rect

    def lines_of(self, text: str, width: int, size: int) -> list[str]:
        if "«" in text:
            text = _KEY_IN_TEXT.sub(lambda key: self.pad_names.get(key[1], key[1]), text)
        room = (width + 0.49) * self.scale
        pixels = self._in_pixels(size)
        return list(_wrapped(text, room, pixels, size >= _BOLD_FROM))

    def height_of(self, text: str, width: int, size: int) -> int:
        return len(self.lines_of(text, width, size)) * round(size * _LINE)

    def paragraph(
        self, text: str, rect: Rect, colour: Colour = theme.FAINT, size: int = theme.SMALL_SIZE
    ) -> int:
        """Draw text wrapped to fit `rect`, and return the y below its last line."""
        step = round(size * _LINE)
        lines = self.lines_of(text, rect.width, size)
        last = max(1, rect.height // step) - 1
        if len(lines) > last:  # the last line takes all the rest, and `text` cuts it short
            lines[last:] = [" ".join(lines[last:])]
        for row, line in enumerate(lines):
            self.text(line, colour, size, rect.width, topleft=(rect.left, rect.top + row * step))
        return rect.top + len(lines) * step

    def _in_pixels(self, size: int) -> int:
        return max(2, round(size * self.scale))


def split(rect: Rect, side: str, size: int) -> tuple[Rect, Rect]:
    """Return a strip along the `left`, `right`, `top` or `bottom` of `rect`, and the rest."""
    left, top, width, height = rect
    if side == "left":
        return Rect(left, top, size, height), Rect(left + size, top, width - size, height)
    if side == "right":
        return Rect(rect.right - size, top, size, height), Rect(left, top, width - size, height)
    if side == "top":
        return Rect(left, top, width, size), Rect(left, top + size, width, height - size)
    return Rect(left, rect.bottom - size, width, size), Rect(left, top, width, height - size)


def init_fonts() -> None:
    """Start Pygame's fonts, and drop the cached ones, which `pygame.quit` makes invalid."""
    pygame.font.init()
    _font.cache_clear()


@lru_cache(maxsize=1024)
def render_text(text: str, colour: Colour, size: int, is_bold: bool = True) -> pygame.Surface:
    font = _font(size, is_bold)
    em = _EM * size * _FINER
    large = font.render(printable(text), True, colour)
    line = Rect(0, font.get_ascent() - _ABOVE * em, large.get_width(), (_ABOVE + _BELOW) * em)
    large = large.subsurface(line.clip(large.get_rect()))
    return pygame.transform.smoothscale(large, [side // _FINER for side in large.get_size()])


@lru_cache(maxsize=256)
def _wrapped(text: str, room: float, size: int, is_bold: bool) -> tuple[str, ...]:
    lines: list[str] = []
    for word in re.split(r" (?![ms]\b)", text):  # a unit stays with its number
        if lines and _width(f"{lines[-1]} {word}", size, is_bold) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for part in re.split(r"(?<=[/\\-])", word):  # a long path or code is broken up
            if lines[-1] and _width(lines[-1] + part, size, is_bold) > room:
                lines.append("")
            lines[-1] += part
    return tuple(lines)


@lru_cache(maxsize=4096)
def _width(text: str, size: int, is_bold: bool) -> int:
    return _font(size, is_bold).size(printable(text))[0] // _FINER


@lru_cache(maxsize=64)
def _font(size: int, is_bold: bool) -> pygame.font.Font:
    file = _FONTS / f"OpenSans-{'Semibold' if is_bold else 'Regular'}.ttf"
    return pygame.font.Font(str(file), max(2, round(_EM * size * _FINER)))


def printable(text: str) -> str:
    """Replace the characters that SDL refuses to draw. A file's name may hold some."""
    return "".join(c if c.isprintable() and ord(c) <= 0xFFFF else "?" for c in text) or " "


@lru_cache(maxsize=1)
def _dimming(size: tuple[int, int]) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill((*theme.BACKGROUND, 170))
    return image
