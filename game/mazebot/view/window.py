"""The window and its main loop, which passes events to the top screen and draws it."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import pygame

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Heading
from mazebot.view.screen import Action, App, Screen
from mazebot.view.ui import chrome
from mazebot.view.ui.canvas import USUAL, Callback, Canvas, init_fonts, split
from mazebot.view.ui.controls import Press
from mazebot.view.ui.sounds import Sound

_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_FRAME_RATE = 60
_LONGEST_FRAME = 0.25  # s; so that nothing jumps ahead after a stall, such as a laptop's sleep
_WHEEL_ZOOM = 1.25
# A notice stays for `_READING_TIME` s, plus 1 s for every `_READING_PACE` characters.
_READING_TIME = 2.5
_READING_PACE = 25
# The player's settings that the window follows.
_MUTED = "muted"
_LARGE_TEXT = "large-text"
_FULL_SCREEN = "full-screen"


def has_display() -> bool:
    """Return whether a window can be shown.

    Without a display, SDL does not fail. It picks a driver that shows nothing.
    """
    if sys.platform == "linux" and not any(map(os.environ.get, _DESKTOP_VARIABLES)):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() in ("dummy", "offscreen"):
        pygame.display.quit()
        return False
    # Stay connected: an X server is unavailable for a moment after its last client leaves.
    return True


def start_display() -> None:
    pygame.display.init()
    if pygame.display.get_driver() == "x11":
        # Otherwise SDL sends each frame through OpenGL, which takes 10 ms without a GPU.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


class Window:
    """The Pygame window. Each frame, it handles events, then updates and draws the top screen."""

    def __init__(self, app: App, size: tuple[int, int] | None = None) -> None:
        start_display()
        init_fonts()
        pygame.display.set_caption("mazebot")
        self.app = app
        self._size = size or _fitting_size()  # when it does not fill the screen
        self._is_full_screen = False
        self._is_ending = False
        self.canvas = Canvas(pygame.display.set_mode(self._size, pygame.RESIZABLE))
        app.controls.find_pads()
        self._notice_age = 0.0  # s
        self._modules_frozen = 0

    def run(self) -> None:
        """Show frames until the last screen is closed."""
        clock = pygame.time.Clock()
        try:
            while self.frame(min(clock.tick(_FRAME_RATE) / 1000, _LONGEST_FRAME)):
                if self._is_ending:
                    return
        finally:
            self.close()

    def end_soon(self) -> None:
        """Make `run` return after this frame. A signal's handler may call this."""
        self._is_ending = True

    def close(self) -> None:
        """Close every screen, even if one of them fails: a screen may have a robot to stop."""
        with ExitStack() as closing:
            closing.callback(gc.unfreeze)
            closing.callback(pygame.quit)
            for screen in self.app.screens:
                closing.callback(screen.close)
                closing.callback(screen.leave)
            self.app.screens.clear()

    def frame(self, seconds: float) -> bool:
        """Run one frame. Return False once there is no screen left."""
        self._freeze_new_modules()
        self.app.sounds.is_muted = self._is_set(_MUTED)
        self.app.controls.pass_time(seconds)
        for event in pygame.event.get():
            self._attempt(partial(self._handle, event))
        heading = self.app.controls.repeat()
        if heading and self.app.screens and self.app.screens[-1].repeats_arrows:
            self._attempt(partial(self._press, heading))
        self._attempt(partial(self._advance, seconds))
        if self.app.screens:
            self._draw(self.app.screens[-1], seconds)
        return bool(self.app.screens)

    def _freeze_new_modules(self) -> None:
        """Keep the garbage collector from stalling a frame to go through all of SciPy."""
        if len(sys.modules) != self._modules_frozen:
            self._modules_frozen = len(sys.modules)
            gc.freeze()

    def _advance(self, seconds: float, screen: Screen) -> None:
        if not screen.card:
            screen.advance(seconds)

    def _attempt(self, callback: Callable[[Screen], object]) -> None:
        """Call `callback` with the top screen, and show a `BadInputError` as a notice."""
        try:
            if self.app.screens:
                callback(self.app.screens[-1])
        except BadInputError as error:
            if str(error) not in self.app.notices:
                self.app.notices.append(str(error))

    def _draw(self, screen: Screen, seconds: float) -> None:
        self._fill_the_screen_or_not()
        surface = pygame.display.get_surface()
        controls = self.app.controls
        assert surface is not None
        canvas = Canvas(surface, controls.pointer, has_large_text=self._is_set(_LARGE_TEXT))
        self.canvas = canvas
        listed = self._window_keys if screen.lists_window_keys else []
        actions = [*screen.actions(), *listed]
        if controls.uses_pad:
            canvas.pad_names = {action.key: action.pad for action in actions if action.pad}
        keys = chrome.KeyBar(canvas, actions, for_pad=controls.uses_pad)
        bar, area = split(canvas.rect, "bottom", keys.height)
        screen.draw(canvas, area, seconds)
        if screen.card:
            chrome.draw_card(canvas, area, screen.card)
            keys = chrome.KeyBar(canvas, screen.card.actions, for_pad=controls.uses_pad)
        keys.draw(bar)
        if self.app.notices:
            _, above_footer = split(area, "bottom", screen.footer)
            self._show_notice(above_footer, seconds)
        pygame.display.flip()

    def _show_notice(self, area: pygame.Rect, seconds: float) -> None:
        """Draw the oldest notice, and drop it once there has been time to read it."""
        notice = self.app.notices[0]
        chrome.draw_notice(self.canvas, area, notice)
        self._notice_age += seconds
        if self._notice_age > _READING_TIME + len(notice) / _READING_PACE:
            self._notice_age = 0.0
            del self.app.notices[0]

    def _actions(self, screen: Screen) -> list[Action]:
        actions = screen.card.actions if screen.card else screen.actions()
        return [*actions, *self._window_keys]

    @property
    def _window_keys(self) -> list[Action]:
        sound = "sound" if self._is_set(_MUTED) else "mute"
        return [
            Action("F2", sound, partial(self._toggle, _MUTED), "RS"),
            Action("F3", "text size", partial(self._toggle, _LARGE_TEXT)),
            Action("F11", "full screen", partial(self._toggle, _FULL_SCREEN)),
        ]

    def _is_set(self, setting: str) -> bool:
        return bool(self.app.saves.setting(setting, False))

    def _toggle(self, setting: str) -> None:
        self.app.saves.remember({setting: not self._is_set(setting)})
        self.app.sounds.is_muted = self._is_set(_MUTED)

    def _fill_the_screen_or_not(self) -> None:
        if self._is_set(_FULL_SCREEN) == self._is_full_screen:
            return
        self._is_full_screen = not self._is_full_screen
        if self._is_full_screen:
            self._size = pygame.display.get_window_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)  # this keeps the screen's size
            pygame.display.set_mode(self._size, pygame.RESIZABLE)

    def _handle(self, event: pygame.event.Event, screen: Screen) -> None:
        if event.type == pygame.QUIT:
            while self.app.screens:
                self.app.back()
        elif event.type == pygame.TEXTINPUT:
            screen.text_input(event.text)
        elif event.type == pygame.DROPFILE:
            self._drop(event.file)
        elif event.type == pygame.MOUSEWHEEL:
            for lens in screen.lenses:
                lens.zoom(_WHEEL_ZOOM**event.y)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._use_mouse(event, screen)
        elif press := self.app.controls.read(event):
            self._press(press, screen)

    def _drop(self, path: str) -> None:
        """Offer a dropped file to each screen from the top, until one takes it."""
        for screen in self.app.screens[::-1]:
            if screen.open_file(path):
                return

    def _press(self, press: Press, screen: Screen) -> None:
        for action in self._actions(screen):
            if action.do and press in (action.key, f"pad {action.pad}"):
                self._do(action.do)
                return
        if screen.card:
            return
        if isinstance(press, Heading):
            screen.arrow(press)
        else:
            screen.typed(press)

    def _use_mouse(self, event: pygame.event.Event, screen: Screen) -> None:
        controls = self.app.controls
        pixel = complex(*event.pos)
        controls.pointer = event.pos
        if event.type == pygame.MOUSEMOTION:
            if controls.is_mouse_held:
                screen.mouse_dragged(pixel, complex(*event.rel))
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif event.type == pygame.MOUSEBUTTONUP:
            was_held = controls.is_mouse_held
            controls.is_mouse_held = False
            if was_held:
                screen.mouse_up(pixel)
        elif button := self.canvas.button_at(event.pos):
            self._do(button)
        elif not screen.card:
            controls.is_mouse_held = True
            screen.mouse_down(pixel)

    def _do(self, callback: Callback) -> None:
        """Call `callback`, then play the click. The call is first: it may be an emergency stop."""
        self.canvas.buttons.clear()  # they may belong to a screen that is about to go
        callback()
        self.app.sounds.play(Sound.CLICK)


def _fitting_size() -> tuple[int, int]:
    """Return the window's size: the usual one, scaled to suit a very large or small desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    room = min(width / USUAL[0], height / USUAL[1])
    scale = min(0.9 * room, max(1.0, 0.65 * room))
    return round(USUAL[0] * scale), round(USUAL[1] * scale)
