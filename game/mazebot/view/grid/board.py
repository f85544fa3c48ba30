"""Draw a still picture of a maze and an algorithm's state, to be saved as an image file."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pygame

from mazebot.algorithms.engine.state import State
from mazebot.maze.cells.graph import AnyMaze, entry_costs, levels_of
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.cells.lattice import as_ink
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats.images import Pixels
from mazebot.view.grid.network import picture_of_network
from mazebot.view.ui import theme
from mazebot.view.ui.theme import Colour

_PAGE = 1600  # pixels that a maze is fitted into, unless its cells would be too small to see
_LARGEST_CELL, _LEGIBLE_CELL = 48, 24  # pixels
_NUDGE = pygame.Vector2(1, 1)  # pygame centres a circle a pixel off from a line
_SMOOTHING = 2  # a picture is drawn this many times too large, and scaled down


def picture_of(maze: AnyMaze, state: State, largest_cell: int = _LARGEST_CELL) -> Pixels:
    pygame.font.init()
    if isinstance(maze, Network):
        assert state.solution
        return picture_of_network(maze, state.solution)
    smallest = 4 if levels_of(maze)[0].solid is None else 1
    fitting = _PAGE // max(maze.width * len(levels_of(maze)), maze.height)
    smoothing = _SMOOTHING if fitting >= 8 else 1
    surface = Board(maze, max(smallest, min(fitting, largest_cell)) * smoothing).draw(state)
    size = [side // smoothing for side in surface.get_size()]
    return pygame.surfarray.array3d(pygame.transform.smoothscale(surface, size)).swapaxes(0, 1)


class Board:
    """A still picture of a grid maze. A tower's floors lie side by side, the lowest at the left."""

    def __init__(self, maze: Maze | Tower, pitch: int) -> None:
        self._maze = maze
        self._levels = levels_of(maze)
        self._pitch = pitch
        self._line = 0 if self._levels[0].solid is not None else max(1, pitch // 12)
        self._margin = max(pitch // 2, 16)
        self._stride = maze.width * pitch + self._line + self._margin
        height = maze.height * pitch + self._line + 2 * self._margin
        self._surface = pygame.Surface((self._stride * len(self._levels) + self._margin, height))
        # Lines and dots are scaled by this size, so that they show among tiny cells too.
        self._detail = max(pitch, max(self._surface.get_size()) // 50)
        self._font = pygame.font.Font(None, max(1, int(0.42 * pitch)))

    def draw(self, state: State) -> pygame.Surface:
        self._surface.fill(theme.BACKGROUND)
        self._floors_and_walls(state)
        solution = state.solution
        if solution is not None:
            if not state.marks:
                self._path(solution.walk, theme.TRAIL, 0.05)
            self._path(solution.route, theme.PATH, 0.1)
        if solution is None or not solution.route:
            self._path(state.string, theme.string(state.turbo), 0.1)
        for passage, times in state.marks.items():
            self._chalk(passage, times)
        self._stairs()
        self._dots(self._maze.goals, theme.LIDAR, 0.3)
        self._dots(solution.route[-1:] if solution else (), theme.LIDAR, 0.3)
        self._dots([self._maze.start], theme.ONCE, 0.3)
        if state.cell is not None and solution is None:
            self._dots([state.cell], theme.ROBOT, 0.22)
        if self._pitch >= _LEGIBLE_CELL * _SMOOTHING:
            self._numbers(state)
        return self._surface

    def _floors_and_walls(self, state: State) -> None:
        maze = self._maze
        pitch = self._pitch
        floors = np.empty((len(self._levels), maze.height, maze.width, 3), np.uint8)
        floors[:] = theme.PANEL
        if (costs := entry_costs(maze)) is not None:
            floors[:] = _blend(theme.PANEL, theme.TERRAIN, np.log(costs / costs.min()))
        elif state.numbers:
            numbers = np.array(list(state.numbers.values()))
            floors[_index(state.numbers)] = _blend(theme.SEEN_FLOOR, theme.MAPPED_WALL, numbers)
        floors[_index(state.filled)] = theme.FILLED
        floors[_index(state.frontier)] = theme.FRONTIER
        for number, (level, floor) in enumerate(zip(self._levels, floors, strict=True)):
            if level.solid is not None:
                floor[level.solid] = theme.KEY  # where no wall covers it: unknown, or outside
            pixels = floor.repeat(pitch, 0).repeat(pitch, 1)
            pixels = np.pad(pixels, ((0, self._line), (0, self._line), (0, 0)), "edge")
            pixels[as_ink(level, pitch, self._line)] = theme.WALL
            corner = self._margin + number * self._stride, self._margin
            self._surface.blit(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), corner)

    def _centre(self, cell: Any) -> pygame.Vector2:
        column, row, *level = cell
        corner = self._margin + (self._pitch + self._line - 1) / 2
        left = corner + sum(level) * self._stride
        return pygame.Vector2(left + column * self._pitch, corner + row * self._pitch)

    def _path(self, cells: Sequence[Any], colour: Colour, share: float) -> None:
        """Draw a line through `cells`. `share` is its width, as a fraction of a cell."""
        width = max(2, round(share * self._detail))
        for _, on_one_level in groupby(cells, key=lambda cell: cell[2:]):
            points = list(map(self._centre, on_one_level))
            if len(points) > 1:
                pygame.draw.lines(self._surface, colour, False, points, width)
            for point in points if width > 3 else ():
                pygame.draw.circle(self._surface, colour, point + _NUDGE, width / 2)

    def _chalk(self, passage: Iterable[Any], times: int) -> None:
        one, other = passage
        if one[2:] != other[2:]:
            return
        along = self._centre(other) - self._centre(one)
        for offset in [0.5] if times == 1 else [0.43, 0.57]:
            middle = self._centre(one) + offset * along
            half = 0.2 * along.rotate(90)
            colour = theme.ONCE if times == 1 else theme.TWICE
            width = max(1, self._pitch // 16)
            pygame.draw.line(self._surface, colour, middle - half, middle + half, width)

    def _stairs(self) -> None:
        """Draw a triangle that points up at the bottom of each stair, and down at its top."""
        for level, stairs in enumerate(self._maze.stairs if isinstance(self._maze, Tower) else ()):
            for cell in cells_of(stairs):
                for end, sign in ((level, 1), (level + 1, -1)):
                    tip = pygame.Vector2(0, -0.3 * sign * self._pitch)
                    corners = [self._centre((*cell, end)) + tip.rotate(a) for a in (0, 120, 240)]
                    pygame.draw.polygon(self._surface, theme.TRAIL, corners)

    def _dots(self, cells: Iterable[Any], colour: Colour, share: float) -> None:
        for cell in cells:
            radius = share * self._detail
            pygame.draw.circle(self._surface, colour, self._centre(cell) + _NUDGE, radius)

    def _numbers(self, state: State) -> None:
        """Write each cell's number in its corner, where the route does not cover it."""
        for cell, number in state.numbers.items():
            text = self._font.render(f"{number:.0f}", True, theme.TEXT)
            self._surface.blit(text, self._centre(cell) - pygame.Vector2(0.4, 0.4) * self._pitch)


def _index(cells: Iterable[Any]) -> tuple[Any, ...]:
    columns, rows, levels = np.array([(*cell, 0)[:3] for cell in cells], int).reshape(-1, 3).T
    return levels, rows, columns


def _blend(low: Colour, high: Colour, values: Any) -> Any:
    share = values[..., None] / max(values.max(), 1e-9)
    return (1 - share) * low + share * high
