"""Draw a maze as a picture: black walls, a green dot for the start and red ones for the goals."""

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_ink, corridor_width
from mazebot.maze.formats.images import Pixels

_GREEN = (0, 170, 60)
_RED = (220, 30, 30)
_PAGE = 4000  # pixels; a large maze gets smaller cells, to fit in this size


def render(maze: Maze) -> Pixels:
    from PIL import Image, ImageDraw, ImageOps

    ink, pitch, offset = _ink_of(maze)
    radius = max(0.6, (pitch if pitch > 1 else corridor_width(ink)) / 4)
    image = Image.new("RGB", ink.shape[::-1], "white")
    pen = ImageDraw.Draw(image)
    for cells, colour in ((maze.marked_ends(), _RED), ([maze.start], _GREEN)):
        for cell in cells:
            x, y = (offset + pitch * part for part in cell)
            box = (x - radius, y - radius, x + radius, y + radius)
            pen.ellipse([round(edge) for edge in box], colour)
    image.paste("black", mask=Image.fromarray(ink))
    return np.asarray(ImageOps.expand(image, max(pitch, 10), "white"))


def _ink_of(maze: Maze) -> tuple[Mask, int, float]:
    """Return the wall pixels, the pixels from cell to cell, and the centre of the first cell."""
    if maze.is_pixels:
        return as_ink(maze, 1, 0), 1, 0
    pitch = int(np.clip(_PAGE // max(maze.width, maze.height), 1, 40))
    if maze.solid is None:
        line = max(1, pitch // 10)
        return as_ink(maze, pitch, line), pitch, (pitch + line - 1) / 2
    is_walled = maze.exits() or (maze.solid[[0, -1]].all() and maze.solid[:, [0, -1]].all())
    fence = 0 if is_walled else pitch  # a field needs an outer wall to be seen
    ink = np.pad(as_ink(maze, pitch, 0), fence, constant_values=True)
    return ink, pitch, fence + (pitch - 1) / 2
