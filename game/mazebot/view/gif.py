"""Record a screen as an animated GIF. It needs no display."""

import io
import os
from collections.abc import Callable

import pygame
from PIL import Image

from mazebot.system.text_files import FilePath, write
from mazebot.view.screen import Screen
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, init_fonts

_DRIVER = "SDL_VIDEODRIVER"
_SIZE = (900, 600)
_MOST_FRAMES = 240
_FRAME, _LAST_FRAME = 70, 2500  # ms
_SETTLING = 10.0  # s; by then every animation has come to rest


def save_gif(
    screen: Screen, is_over: Callable[[], object], path: FilePath, speed: float = 1
) -> None:
    """Run `screen` until `is_over()` is true, and save its frames as a GIF.

    Whenever the GIF grows too long, every second frame is dropped and the pace is doubled.
    """
    _start_without_display()
    init_fonts()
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
    first, *others = *frames, screenshot(_SETTLING)
    file = io.BytesIO()
    durations = [_FRAME] * len(frames) + [_LAST_FRAME]
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    write(path, file.getvalue())


def _start_without_display() -> None:
    """Start SDL's dummy video driver, if no driver is running.

    Pygame 2.1, which comes with ROS Humble, sets no palette until a video driver has started.
    """
    if not pygame.display.get_init():
        chosen = os.environ.get(_DRIVER)
        os.environ[_DRIVER] = "dummy"
        pygame.display.init()
        del os.environ[_DRIVER]
        os.environ.update({_DRIVER: chosen} if chosen else {})


def _palette() -> Image.Image:
    """Return a palette of the theme's colours, with shades that fade into the background.

    All frames share it, so that nothing flickers.
    """
    named = {value for value in vars(theme).values() if isinstance(value, tuple)}
    bright = sorted(colour for colour in named if max(colour) > max(theme.KEY))
    shades = (256 - len(named)) // len(bright)
    faded = [
        theme.blend(theme.PANEL, c, (n + 1) / (shades + 1)) for c in bright for n in range(shades)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in (*sorted(named), *faded) for part in colour])
    return palette
