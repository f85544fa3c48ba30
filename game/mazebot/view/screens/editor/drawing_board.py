"""The base class of the screens on which the player draws walls."""

from collections.abc import Iterator

from pygame import Rect

from mazebot.core.geometry import rectangle
from mazebot.maze.cells.grid import Heading
from mazebot.play.cell_layers import CellLayers
from mazebot.play.editor.draft import Draft, Spot, is_wall
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import App, Screen
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.controls import headings_towards
from mazebot.view.ui.looks import USUAL, Look

_MIDDLE_OF_A_CELL = 0.45  # of the way from its centre to a wall


class DrawingBoard(Screen):
    """A screen with a draft, whose walls are drawn with the mouse or with a cursor."""

    def __init__(self, app: App, draft: Draft, look: Look = USUAL) -> None:
        super().__init__(app)
        self.draft = draft
        self.lenses = [grid_lens()]
        self._look = look
        self._layers = self.layers_of_draft()
        row, column = self._layers.at(draft.maze.start)
        self.cursor: Spot = 2 * column + 1, 2 * row + 1
        self._post: Spot | None = None  # the post that the stroke has reached
        self._builds: bool | None = None  # False if the stroke erases; None until it has moved
        self._tiles: Tiles | None = None
        self._followed = _position_of(self.cursor)

    @property
    def draws_walls(self) -> bool:
        """Whether the mouse draws walls now. If not, a click is for a cell."""
        return True

    def may_change(self, wall: Spot) -> bool:
        return self.draft.holds(wall)

    def layers_of_draft(self) -> CellLayers:
        return CellLayers(self.draft.maze)

    def apply(self) -> None:
        """Act at the cursor."""
        if is_wall(self.cursor) and self.may_change(self.cursor):
            self.draft.set_wall(self.cursor, not self.draft.has_wall(self.cursor))

    def arrow(self, heading: Heading) -> None:
        self.cursor = self._within(heading.step_from(self.cursor))
        self._followed = _position_of(self.cursor)

    def mouse_down(self, pixel: complex) -> None:
        self._post = None
        self._builds = None
        spot = self._under(pixel)
        if spot is None:
            return
        if self.draws_walls:
            self._post = self._nearest(spot, 0, 0)
        else:
            self.cursor = self._nearest(spot, 1, 1)
            self.apply()

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        """Draw or erase walls from post to post, so that the walls it crosses do not change."""
        spot = self._under(pixel)
        if self._post is None or spot is None:
            return
        last = self._post
        self._post = self._nearest(spot, 0, 0)
        for wall in filter(self.may_change, _walls_between(last, self._post)):
            has_begun = self._builds is not None
            self.cursor = wall
            if self._builds is None:
                self._builds = not self.draft.has_wall(wall)
            self.draft.set_wall(wall, self._builds, same_stroke=has_begun)

    def mouse_up(self, pixel: complex) -> None:
        """A click without a drag changes the nearest wall, unless it is in the middle of a cell."""
        spot = self._under(pixel)
        if self._post and self._builds is None and spot is not None:
            walls = self._nearest(spot, 0, 1), self._nearest(spot, 1, 0)
            self.cursor = min(walls, key=lambda wall: abs(complex(*wall) - spot))
            if abs(complex(*self._nearest(spot, 1, 1)) - spot) < _MIDDLE_OF_A_CELL:
                self.cursor = self._nearest(spot, 1, 1)
            self.apply()

    def draw_board(self, canvas: Canvas, area: Rect, seconds: float) -> Tiles:
        if self._layers.maze is not self.draft.maze:
            self._layers = self.layers_of_draft()
            self.cursor = self._within(self.cursor)
        surface = canvas.part(area)
        tiles = Tiles(surface, self._layers, self.lenses[0], self._followed, seconds, self._look)
        self._tiles = tiles.draw(has_bare_posts=True)
        outline = rectangle(*(0.4 if part % 2 else 0.13 for part in self.cursor))
        tiles.frame(_position_of(self.cursor), outline, theme.TRAIL)
        return tiles

    @property
    def _size(self) -> tuple[int, int]:
        """The columns and rows of all the floors together."""
        maze = self.draft.maze
        return self.draft.floors * (maze.width + 1) - 1, maze.height

    def _under(self, pixel: complex) -> complex | None:
        """Return the unrounded spot under `pixel`, or None if that is outside the maze."""
        if self._tiles is None or not self._tiles.holds(pixel):
            return None
        spot = 2 * self._tiles.camera.on_floor(pixel).conjugate()
        nearest = self._within((round(spot.real), round(spot.imag)))
        is_near = abs(complex(*nearest) - spot) < 1
        return spot if is_near else None

    def _nearest(self, spot: complex, odd_x: int, odd_y: int) -> Spot:
        """Return the nearest spot whose x and y are odd (1) or even (0), as given.

        That selects the nearest post, wall or cell.
        """
        columns, rows = self._size
        column = min(max(round((spot.real - odd_x) / 2), 0), columns - odd_x)
        row = min(max(round((spot.imag - odd_y) / 2), 0), rows - odd_y)
        return 2 * column + odd_x, 2 * row + odd_y

    def _within(self, spot: Spot) -> Spot:
        columns, rows = self._size
        return min(max(spot[0], 0), 2 * columns), min(max(spot[1], 0), 2 * rows)


def _position_of(spot: Spot) -> complex:
    x, y = spot
    return complex(x, -y) / 2


def _walls_between(post: Spot, other: Spot) -> Iterator[Spot]:
    """Yield the walls along a way from one post to another."""
    while post != other:
        across = other[0] - post[0]
        down = other[1] - post[1]
        heading = headings_towards(complex(across, -down))[0]
        wall = heading.step_from(post)
        yield wall
        post = heading.step_from(wall)
