"""The main menu's screen.

The rest of the game, with SciPy and the simulator, takes longer to import than all that this
screen needs. So a thread imports it once the menu is on the screen, and the keys work meanwhile.
"""

import importlib
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.players import name_of
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.menus.items import MenuItem
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.sounds import Sound

if TYPE_CHECKING:
    from mazebot.view.screens.menus.demo import Demo

_WIDTH = 350
_PAD = 20
_HEAD_HEIGHT = 92
_ITEM_HEIGHT = 54
_TWO_LINES = 45  # the height of an item that has room for its description
_ITEMS = list(MenuItem)


class Home(Screen):
    """The main menu, beside a simulated robot that solves one maze after another."""

    lists_window_keys = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.demo: Demo | None = None
        self._has_been_drawn = False
        self._importer: Thread | None = None

    def actions(self) -> list[Action]:
        choose = Action("Enter", "open", lambda: self._open(self.chosen), "A")
        return [arrows("choose"), choose, self.back_key._replace(pad="Back")]

    def arrow(self, heading: Heading) -> None:
        _, down = heading.value
        self.chosen = (self.chosen + down) % len(_ITEMS)
        self.app.sounds.play(Sound.STEP)

    def open_file(self, path: str) -> bool:
        """Start free play in a maze. `path` may also be an example's name or a recipe's code."""
        self._wait_for_imports()
        from mazebot.view.screens.menus.modes import play_file

        play_file(self, path)
        return True

    def advance(self, seconds: float) -> None:
        if self.demo:
            self.demo.advance(seconds)
        elif self._has_been_drawn and seconds > 0:
            self._prepare_demo()

    def close(self) -> None:
        self._wait_for_imports()
        if self.demo:
            self.demo.close()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        column, rest = split(area, "left", _WIDTH)
        if self.demo:
            self.demo.draw(canvas, rest, seconds)
        else:
            canvas.box(rest, theme.BACKGROUND)
        canvas.box(column, theme.PANEL)
        height = min((area.height - _HEAD_HEIGHT - _PAD) // len(_ITEMS), _ITEM_HEIGHT)
        menu = Rect(_PAD, 0, _WIDTH - 2 * _PAD, _HEAD_HEIGHT + height * len(_ITEMS))
        menu.centery = column.centery
        head, menu = split(menu, "top", _HEAD_HEIGHT)
        logo = canvas.text("maze", theme.TEXT, theme.LOGO_SIZE, topleft=(head.left + 14, head.top))
        canvas.text("bot", theme.ACCENT, theme.LOGO_SIZE, topleft=logo.topright)
        below = logo.left + 2, logo.bottom + 8
        canvas.text("Get out, as a robot would", theme.FAINT, theme.BODY_SIZE, topleft=below)
        for number in range(len(_ITEMS)):
            rect, menu = split(menu, "top", height)
            self._draw_item(canvas, rect.inflate(0, -3), number)
        self._has_been_drawn = True

    def _draw_item(self, canvas: Canvas, rect: Rect, number: int) -> None:
        item = _ITEMS[number]
        is_chosen = number == self.chosen
        is_hovered = canvas.clickable(rect, partial(self._open, number))
        if is_hovered or is_chosen:
            canvas.box(rect, theme.KEY, 8)
        colour = theme.ACCENT if is_chosen else theme.TEXT
        left = rect.left + 16
        middle = rect.centery
        if rect.height >= _TWO_LINES:
            middle -= 10
            canvas.text(
                item.description, theme.FAINT, theme.SMALL_SIZE, midleft=(left, middle + 21)
            )
        canvas.text(item.title, colour, theme.HEADING_SIZE, midleft=(left, middle))
        if item is MenuItem.PLAYERS:
            name = name_of(self.app.saves)
            canvas.text(name, theme.NEUTRAL, room=190, midright=(rect.right - 16, middle))

    def _open(self, number: int) -> None:
        self.chosen = number
        self._wait_for_imports()
        from mazebot.view.screens.menus.modes import open_item

        open_item(self.app, _ITEMS[number])

    def _prepare_demo(self) -> None:
        """Start the imports. When they are done, start the demo."""
        if self._importer is None:
            self._importer = Thread(target=_import_the_rest)
            self._importer.start()
        if not self.app.in_real_time:
            self._wait_for_imports()
        if not self._importer.is_alive():
            from mazebot.view.screens.menus.demo import Demo

            self.demo = Demo(in_real_time=self.app.in_real_time)

    def _wait_for_imports(self) -> None:
        """Two threads that import the same package can block each other, so only one may."""
        if self._importer:
            self._importer.join()


def _import_the_rest() -> None:
    for name in ("demo", "modes"):
        importlib.import_module(f"{__package__}.{name}")
