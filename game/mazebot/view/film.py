"""Record a screen as an animated GIF. It needs no display."""

import io
from collections.abc import Callable

import pygame
from PIL import Image

from mazebot.text_files import FilePath, write
from mazebot.view import theme
from mazebot.view.canvas import Canvas, start_type
from mazebot.view.screen import Screen

_SIZE = (900, 600)
_MOST_FRAMES = 240
_FRAME, _LAST_FRAME = 70, 2500  # ms
_SETTLING = 10.0  # s, after which nothing glides any more


def film(screen: Screen, is_over: Callable[[], object], path: FilePath, speed: float = 1) -> None:
    """Whenever it grows too long, every second frame is dropped and the pace is doubled."""
    start_type()
    surface, palette = pygame.Surface(_SIZE, depth=32), _palette()

    def shot(seconds: float) -> Image.Image:
        canvas = Canvas(surface)
        screen.draw(canvas, canvas.rect, seconds)
        picture = Image.frombytes("RGB", _SIZE, pygame.image.tostring(surface, "RGB"))
        return picture.quantize(palette=palette, dither=0)  # type: ignore[arg-type]

    seconds = speed * _FRAME / 1000
    frames = [shot(seconds)]
    while not is_over():
        if len(frames) > _MOST_FRAMES:
            frames, seconds = frames[::2], 2 * seconds
        screen.advance(seconds)
        frames.append(shot(seconds))
    first, *others = *frames, shot(_SETTLING)
    file, durations = io.BytesIO(), [_FRAME] * len(frames) + [_LAST_FRAME]
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    write(path, file.getvalue())


def _palette() -> Image.Image:
    """One for all frames, so that nothing flickers: each colour, fading into the background."""
    named = {value for value in vars(theme).values() if isinstance(value, tuple)}
    bright = sorted(colour for colour in named if max(colour) > max(theme.KEY))
    shades = (256 - len(named)) // len(bright)
    faded = [
        theme.blend(theme.PANEL, c, (n + 1) / (shades + 1)) for c in bright for n in range(shades)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in (*sorted(named), *faded) for part in colour])
    return palette
