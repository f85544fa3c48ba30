"""Record a screen as an animated GIF. It needs no display."""

import io
from collections.abc import Callable

import pygame
from PIL import Image

from mazebot.system.text_files import FilePath, write
from mazebot.view import offscreen
from mazebot.view.screen import Screen
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas

_SIZE = (900, 600)
_MOST_FRAMES = 240
_FRAME = 70  # ms
_LAST_FRAME = 2500  # ms
_SETTLING = 10.0  # s; by then every animation has come to rest


def save_gif(
    screen: Screen, is_over: Callable[[], object], path: FilePath, speed: float = 1
) -> None:
    """Run `screen` until `is_over()` is true, and save its frames as a GIF.

    Whenever the GIF grows too long, every second frame is dropped and the pace is doubled.
    """
    offscreen.start()
    pixels = bytearray(4 * _SIZE[0] * _SIZE[1])
    surface = pygame.image.frombuffer(pixels, _SIZE, "RGBX")
    palette = _palette()

    def screenshot(seconds: float) -> Image.Image:
        canvas = Canvas(surface)
        screen.draw(canvas, canvas.rect, seconds)
        picture = Image.frombytes("RGB", _SIZE, bytes(pixels), "raw", "RGBX")
        return picture.quantize(palette=palette, dither=0)  # type: ignore[arg-type]

    seconds = speed * _FRAME / 1000
    frames = [screenshot(seconds)]
    while not is_over():
        if len(frames) > _MOST_FRAMES:
            frames = frames[::2]
            seconds = 2 * seconds
        screen.advance(seconds)
        frames.append(screenshot(seconds))
    durations = [_FRAME] * len(frames) + [_LAST_FRAME]
    frames.append(screenshot(_SETTLING))
    first, *others = frames
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    write(path, file.getvalue())


def _palette() -> Image.Image:
    """Return a palette of the theme's colours, with shades that fade into the background.

    All frames share it, so that nothing flickers.
    """
    named = {value for value in vars(theme).values() if isinstance(value, tuple)}
    bright = sorted(colour for colour in named if max(colour) > max(theme.KEY))
    shades = (256 - len(named)) // len(bright)
    shares = [(shade + 1) / (shades + 1) for shade in range(shades)]
    faded = [theme.blend(theme.PANEL, colour, share) for colour in bright for share in shares]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in sorted(named) + faded for part in colour])
    return palette
