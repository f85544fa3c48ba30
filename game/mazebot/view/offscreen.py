"""Draw without a window, for a picture or an animation that is saved to a file."""

import os

import pygame

from mazebot.maze.formats.images import Pixels
from mazebot.view.ui.canvas import init_fonts

SMOOTHING = 2  # a picture is drawn this many times too large and shrunk, to smooth its edges

_DRIVER = "SDL_VIDEODRIVER"


def start() -> None:
    """Start the fonts, and SDL's dummy video driver if no driver is running.

    Pygame 2.1, which comes with ROS Humble, sets no palette until a video driver has started.
    """
    init_fonts()
    if pygame.display.get_init():
        return
    chosen = os.environ.get(_DRIVER)
    os.environ[_DRIVER] = "dummy"
    pygame.display.init()
    if chosen:
        os.environ[_DRIVER] = chosen
    else:
        del os.environ[_DRIVER]


def pixels_of(surface: pygame.Surface, zoom: int) -> Pixels:
    """Return the pixels of a surface that was drawn `zoom` times too large, at their true size."""
    width, height = surface.get_size()
    shrunk = pygame.transform.smoothscale(surface, (width // zoom, height // zoom))
    return pygame.surfarray.array3d(shrunk).swapaxes(0, 1)
