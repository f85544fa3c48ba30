"""The base class of all screens, and the app that keeps the open screens on a stack."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.saves import Saves
from mazebot.view.ui import clipboard
from mazebot.view.ui.camera import Lens
from mazebot.view.ui.canvas import Callback, Canvas
from mazebot.view.ui.controls import Controls
from mazebot.view.ui.sounds import Sounds

if TYPE_CHECKING:  # the first frame needs no algorithm
    from mazebot.algorithms.engine.algorithm import Algorithm


def capitalised(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, it keeps the rest."""
    return text[:1].upper() + text[1:]


class Action(NamedTuple):
    """A key, its text in the bar at the bottom of the window, and what it does.

    An action with no text shares the text of the next one.
    """

    key: str
    text: str
    do: Callback | None = None  # None where the screen reads the key itself
    pad: str = ""

    @property
    def label(self) -> str:
        """Its text on a button."""
        return capitalised(self.text)


class Figure(NamedTuple):
    """A drawing on a card, below its text."""

    height: int
    draw: Callable[[Canvas, Rect], None]


class Card(NamedTuple):
    """A dialog box over a screen. The screen waits until one of the card's actions is chosen."""

    title: str
    paragraphs: Sequence[str]
    actions: Sequence[Action]
    stars: int | None = None
    figure: Figure | None = None
    stressed: slice = slice(1)  # the paragraphs that are bright


class Caption(NamedTuple):
    """The title and the rule that are shown beside a maze."""

    title: str
    rule: str = ""


def slower_and_faster(change: Callable[[float], object], text: str = "speed") -> list[Action]:
    return [Action("-", "", lambda: change(0.5), "LB"), Action("+", text, lambda: change(2), "RB")]


def arrows(text: str) -> Action:
    return Action("Arrows", text, pad="Stick")


class App:
    """The stack of open screens, and the controls, sounds, saves and notices that they share."""

    def __init__(
        self, *, in_real_time: bool = True, own_algorithm: "Algorithm | None" = None
    ) -> None:
        """Without `in_real_time`, as for a GIF, each frame waits until all its work is done.

        `own_algorithm` is the player's, which the menus offer beside the built-in ones.
        """
        self.own_algorithm = own_algorithm
        self.in_real_time = in_real_time
        self.screens: list[Screen] = []
        self.controls = Controls()
        self.sounds = Sounds()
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
    """The base class of everything that fills the window, such as a menu or a game."""

    lists_window_keys = False  # those for large text and full screen, which work on every screen

    def __init__(self, app: App) -> None:
        self.app = app
        self.card: Card | None = None
        self.lenses: list[Lens] = []  # the mouse wheel zooms these
        self.footer = 0  # the height of what it draws at the bottom, which no notice may cover

    @property
    def repeats_arrows(self) -> bool:
        """Whether an arrow that is held acts again and again."""
        return True

    def actions(self) -> list[Action]:
        """Return the keys that apply now."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        """Draw over all of `area`. `seconds` is the time since the last frame, for animations."""
        raise NotImplementedError

    def advance(self, seconds: float) -> None:
        """Update the screen's state after `seconds` have passed."""

    def arrow(self, heading: Heading) -> None:
        """Handle an arrow that was pressed, or is still held."""

    def typed(self, key: str) -> None:
        """Handle a key that belongs to no action."""

    def text_input(self, text: str) -> None:
        """Handle typed characters, as the keyboard's layout has made them."""

    def mouse_down(self, pixel: complex) -> None:
        """Handle a press of the left mouse button anywhere but on a button.

        A screen draws its maze at the window's top left, so `pixel` needs no offset.
        """

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        """Handle a move of the mouse while its left button is held."""

    def mouse_up(self, pixel: complex) -> None:
        """Handle the release of the button, after `mouse_down`."""

    def open_file(self, path: str) -> bool:
        """Handle a file dropped on the window. Return False to pass it to the screen below."""
        return False

    def leave(self) -> None:
        """Called just before the screen is covered by another, or closed."""

    def resume(self) -> None:
        """Called when the screen is on top again, because the one above it has closed."""

    def close(self) -> None:
        """Free the screen's resources. It will not be shown again."""

    def close_card(self) -> None:
        self.card = None

    def show_card(self, card: Card) -> None:
        self.app.controls.release_all()
        self.card = card

    def copy_key(self, key: str, what: str, text: str, pad: str) -> Action:
        def copy() -> None:
            clipboard.copy(text)
            self.app.notices.append(f"{capitalised(what)} is copied")

        return Action(key, f"copy {what}", copy, pad)

    def _toggle_zoom(self) -> None:
        for lens in self.lenses:
            lens.toggle()

    @property
    def zoom_key(self) -> Action:
        return Action("Z", "zoom", self._toggle_zoom, "Back")

    @property
    def back_key(self) -> Action:
        text = "back" if len(self.app.screens) > 1 else "quit"
        return Action("Esc", text, self.app.back, "B")
