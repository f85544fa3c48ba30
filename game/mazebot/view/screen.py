"""What every screen has, and the stack that they stand on."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from pygame import Rect

from mazebot.maze.grid import Heading
from mazebot.play.saves import Saves
from mazebot.view.ui.camera import Lens
from mazebot.view.ui.canvas import Callback, Canvas
from mazebot.view.ui.controls import Controls
from mazebot.view.ui.sounds import Sounds


class Action(NamedTuple):
    """A key as the bar at the bottom shows it. One with no text shares that of the next."""

    key: str
    text: str
    do: Callback | None = None  # None where the screen reads the key itself
    pad: str = ""


class Card(NamedTuple):
    """It lies over a screen, which waits until one of its actions is chosen."""

    title: str
    paragraphs: Sequence[str]
    actions: Sequence[Action]
    stars: int | None = None


class Caption(NamedTuple):
    """What the player is told beside a maze."""

    title: str
    rule: str = ""
    par: float | None = None


def slower_and_faster(change: Callable[[float], object], text: str = "speed") -> list[Action]:
    return [Action("-", "", lambda: change(0.5), "LB"), Action("+", text, lambda: change(2), "RB")]


def arrows(text: str) -> Action:
    return Action("Arrows", text, pad="Stick")


class App:
    def __init__(self, *, in_real_time: bool = True) -> None:
        """Off real time, as for an animation, a frame takes as long as its work does."""
        self.in_real_time = in_real_time
        self.screens: list[Screen] = []
        self.controls, self.sounds = Controls(), Sounds()
        self.notices: list[str] = []

    @cached_property
    def saves(self) -> Saves:
        return Saves(self.notices.append)

    def open(self, screen: "Screen") -> None:
        self.controls.release_all()
        if self.screens:
            self.screens[-1].leave()
        self.screens.append(screen)

    def back(self) -> None:
        self.controls.release_all()
        self.screens[-1].leave()
        self.screens[-1].close()
        self.screens.pop()
        if self.screens:
            self.screens[-1].resume()

    def back_to(self, screen: "Screen") -> None:
        while self.screens[-1] is not screen:
            self.back()

    def replace(self, screen: "Screen") -> None:
        self.back()
        self.open(screen)


class Screen:
    def __init__(self, app: App) -> None:
        self.app = app
        self.card: Card | None = None
        self.lenses: list[Lens] = []  # that the wheel zooms
        self.footer = 0  # the height of what it draws at the bottom, which no notice may cover

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        """All of `area`. `seconds` have passed, for whatever glides."""
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def arrow(self, heading: Heading) -> None:
        """Pressed, or still held."""

    def typed(self, key: str) -> None:
        """A key that no action has."""

    def mouse_down(self, pixel: complex) -> None:
        """Anywhere but on a button. A screen's maze stands at the window's top left."""

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        """With its left button held."""

    def mouse_up(self, pixel: complex) -> None:
        """After `mouse_down`."""

    def open_file(self, path: str) -> bool:
        """One was dropped on the window. If this screen has no use for it, the one below may."""
        return False

    def leave(self) -> None:
        """It is about to be covered or closed."""

    def resume(self) -> None:
        """It is on top again."""

    def close(self) -> None:
        """For good."""

    def close_card(self) -> None:
        self.card = None

    def show_card(self, card: Card) -> None:
        self.app.controls.release_all()
        self.card = card

    def _toggle_zoom(self) -> None:
        for lens in self.lenses:
            lens.toggle()

    @property
    def zoom_key(self) -> Action:
        return Action("Z", "zoom", self._toggle_zoom, "Back")

    @property
    def back_key(self) -> Action:
        return Action("Esc", "back" if self.app.screens[1:] else "quit", self.app.back, "B")
