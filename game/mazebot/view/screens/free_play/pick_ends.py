"""The screen on which the player clicks the start and the goal of a picture's maze."""

from collections.abc import Callable

import numpy as np
import pygame
from pygame import Rect

from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import nearest
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.maze.formats.images import Pixels
from mazebot.view.screen import Action, App, Screen, arrows, capitalised
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.panel import Panel

_PAD = 24
_STEPS_ACROSS = 60  # that the cursor takes to cross a maze of pixels
_TINT = np.array([15, 35, 90], np.uint8)


def _with_walls_tinted(maze: Maze) -> Pixels:
    """Show what was read as wall, since a narrow passage may have been closed."""
    picture: Pixels = maze.picture.copy()
    if maze.solid is not None and maze.solid.shape == picture.shape[:2]:
        picture[maze.solid] = picture[maze.solid] // 2 + _TINT
    return picture


class PickEnds(Screen):
    """The picture, with a cursor. `then` is given the maze once both ends are chosen."""

    def __init__(self, app: App, maze: Maze, then: Callable[[Maze], object]) -> None:
        super().__init__(app)
        self._maze = maze
        self._then = then
        self._floor = np.ones((maze.height, maze.width), bool)
        if maze.solid is not None:
            self._floor = ~maze.solid
        self._picture = pygame.surfarray.make_surface(_with_walls_tinted(maze).swapaxes(0, 1))
        self._scaled = self._picture
        self.rect = Rect(0, 0, 1, 1)  # in pixels, as last drawn
        self.start: Cell | None = None
        self.cursor = complex(maze.width // 2, maze.height // 2)

    def actions(self) -> list[Action]:
        pick = Action("Enter", "the goal is here" if self.start else "start here", self._pick, "A")
        again = Action("Backspace", "another start", self._forget_start, "X")
        return [arrows("move"), pick, again, self.back_key]

    def arrow(self, heading: Heading) -> None:
        maze = self._maze
        spot = self.cursor + complex(*heading.value) * max(1, maze.width // _STEPS_ACROSS)
        column = min(max(spot.real, 0), maze.width - 1)
        row = min(max(spot.imag, 0), maze.height - 1)
        self.cursor = complex(column, row)

    def mouse_down(self, pixel: complex) -> None:
        maze = self._maze
        rect = self.rect
        if rect.inflate(2 * _PAD, 2 * _PAD).collidepoint(pixel.real, pixel.imag):
            across = (pixel.real - rect.left) / rect.width
            down = (pixel.imag - rect.top) / rect.height
            self.cursor = complex(across * maze.width - 0.5, down * maze.height - 0.5)
            self._pick()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, "Where does it end?" if self.start else "Where does it start?")
        why = next(iter(self._maze.unclear.values()))
        prompt = "Click the goal." if self.start else "Click the start."
        panel.paragraph(prompt, theme.ACCENT, theme.BODY_SIZE)
        panel.paragraph(f"{capitalised(why)}.")
        canvas.box(panel.rest, theme.BACKGROUND)
        room = canvas.pixels(panel.rest.inflate(-2 * _PAD, -2 * _PAD))
        if room:
            self.rect = self._picture.get_rect().fit(room)
        if self._scaled.get_size() != self.rect.size:
            self._scaled = pygame.transform.smoothscale(self._picture, self.rect.size)
        canvas.surface.blit(self._scaled, self.rect)
        colour = theme.LIDAR if self.start else theme.GOOD
        shapes.draw(canvas.surface, [(colour, shapes.ring(11, 8))], self._pixel(self.cursor))
        if self.start:
            start = self._pixel(complex(*self.start))
            shapes.draw(canvas.surface, [(theme.GOOD, shapes.disc(9))], start)

    def _pixel(self, spot: complex) -> complex:
        across = (spot.real + 0.5) / self._maze.width
        down = (spot.imag + 0.5) / self._maze.height
        return complex(
            self.rect.left + across * self.rect.width, self.rect.top + down * self.rect.height
        )

    def _forget_start(self) -> None:
        self.start = None

    def _pick(self) -> None:
        cell = nearest(self._floor, (self.cursor.real, self.cursor.imag))
        if self.start is None:
            self.start = cell
            return
        from mazebot.maze.pictures.pixel_maze import with_ends_on_its_floor_plan  # slow to import

        maze = with_ends_on_its_floor_plan(self._maze.between(self.start, cell))
        if not solve(maze, "wave").length:
            raise BadInputError("no way was found between those two places; try others")
        flags = "--start {},{} --goal {},{}".format(*self.start, *cell)
        self.app.notices.append(f"To use these ends again: mazebot solve FILE {flags}")
        self.app.back()
        self._then(maze)
