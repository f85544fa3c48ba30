"""Helpers for the commands that draw. pygame is imported only when it is needed."""

import argparse
from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.system.text_files import require_writable, suffix_of

GIF = ".gif"
MAZE_HELP = "a maze file, an example, or a code such as kruskal-15x11-30-7"


def has_display() -> bool:
    from mazebot.view import window

    return window.has_display()


def require_gif(arguments: argparse.Namespace) -> None:
    """Check that `--image` names a GIF that can be written, before the long work begins."""
    if not arguments.image:
        return
    image = Path(arguments.image)
    if suffix_of(image) != GIF:
        raise BadInputError(f"--image is an animation, so its name must end in {GIF}")
    require_writable(image)
    if arguments.maze and image.resolve() == Path(arguments.maze).resolve():
        raise BadInputError("--image would replace the maze itself")
