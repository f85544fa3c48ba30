"""Read the keyboard and gamepads, as named presses and held directions."""

import string

import pygame
from pygame._sdl2 import controller

from mazebot.maze.cells.grid import Heading

Press = str | Heading  # a key's name as the screen shows it, or "pad A" and so on

_FIRST_REPEAT = 0.2  # s
_REPEAT = 0.11  # s
_DEAD_ZONE = 0.2  # of a stick's travel; less does not steer
_PUSHED = 0.55  # of a stick's travel; more counts as an arrow
_STICK = "stick"
_ARROWS = {
    pygame.K_UP: Heading.NORTH,
    pygame.K_RIGHT: Heading.EAST,
    pygame.K_DOWN: Heading.SOUTH,
    pygame.K_LEFT: Heading.WEST,
}
_KEYS = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_SPACE: "Space",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_F2: "F2",
    pygame.K_F3: "F3",
    pygame.K_F11: "F11",
    pygame.K_EQUALS: "+",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    **{ord(key): key.upper() for key in "abcdefghijklmnopqrstuvwxyz0123456789+-"},
}
_ASCII = 128  # keys; from here on they are other characters, and from Caps Lock on no characters
_LETTER_AT = dict(enumerate(string.ascii_uppercase, pygame.KSCAN_A))
_PAD: dict[int, Press] = {
    pygame.CONTROLLER_BUTTON_A: "pad A",
    pygame.CONTROLLER_BUTTON_B: "pad B",
    pygame.CONTROLLER_BUTTON_X: "pad X",
    pygame.CONTROLLER_BUTTON_Y: "pad Y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad RB",
    pygame.CONTROLLER_BUTTON_BACK: "pad Back",
    pygame.CONTROLLER_BUTTON_START: "pad Start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "pad LS",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "pad RS",
    pygame.CONTROLLER_BUTTON_DPAD_UP: Heading.NORTH,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Heading.EAST,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Heading.SOUTH,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Heading.WEST,
}


class Controls:
    """The state of the keyboard, the mouse and the gamepads."""

    def __init__(self) -> None:
        self.uses_pad = False
        self.is_mouse_held = False
        self.pointer: tuple[int, int] | None = None  # pixels
        self._held: dict[object, Heading] = {}  # by key, button or stick; the newest is last
        self._stick = 0j  # east and north, up to 1
        self._until_repeat = 0.0  # s
        self._has_focus = True
        self._pads: list[controller.Controller] = []

    @property
    def direction(self) -> complex:
        """Return the direction that is held, as east + north * 1j, each from -1 to 1."""
        held = {heading for holder, heading in self._held.items() if holder != _STICK}
        if held or abs(self._stick) < _DEAD_ZONE:
            return sum((heading.direction for heading in held), 0j)
        return self._stick

    def release_all(self) -> None:
        self._held.clear()
        self._stick = 0j
        self.is_mouse_held = False

    def find_pads(self) -> None:
        controller.init()
        indices = filter(controller.is_controller, range(controller.get_count()))
        self._pads = [controller.Controller(index) for index in indices]

    def pass_time(self, seconds: float) -> None:
        """Call this before a frame's events are read: a new press has not been held so long."""
        self._until_repeat -= seconds

    def repeat(self) -> Heading | None:
        """Return the held direction each time that it is due to repeat, and otherwise None."""
        if not self._held or self._until_repeat > 0:
            return None
        self._until_repeat = _REPEAT
        return next(reversed(self._held.values()))

    def read(self, event: pygame.event.Event) -> Press | None:
        if event.type == pygame.KEYDOWN:
            self.uses_pad = False
            typed = getattr(event, "unicode", "")
            if typed and typed in "0123456789+-":  # these need Shift on some keyboards
                return typed
            return self._press(("key", event.key), _ARROWS.get(event.key) or _name_of_key(event))
        if event.type == pygame.KEYUP:
            self._held.pop(("key", event.key), None)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._has_focus = event.type == pygame.WINDOWFOCUSGAINED
            self.release_all()
        return self._read_pad(event)

    def _read_pad(self, event: pygame.event.Event) -> Press | None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self.find_pads()
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self.release_all()
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._held.pop(("pad", event.button), None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and self._has_focus:
            self.uses_pad = True
            return self._press(("pad", event.button), _PAD.get(event.button))
        elif event.type == pygame.CONTROLLERAXISMOTION and self._has_focus:
            return self._move_stick(event.axis, event.value / 2**15)
        return None

    def _move_stick(self, axis: int, value: float) -> Press | None:
        if axis == pygame.CONTROLLER_AXIS_LEFTX:
            self._stick = complex(value, self._stick.imag)
        elif axis == pygame.CONTROLLER_AXIS_LEFTY:
            self._stick = complex(self._stick.real, -value)
        before = self._held.pop(_STICK, None)
        if abs(self._stick) < _PUSHED:
            return None
        heading = headings_towards(self._stick)[0]
        self.uses_pad = True
        self._held[_STICK] = heading
        return None if heading is before else self._press(_STICK, heading)

    def _press(self, holder: object, press: Press | None) -> Press | None:
        if isinstance(press, Heading):
            self._held[holder] = press
            self._until_repeat = _FIRST_REPEAT
        return press


def _name_of_key(event: pygame.event.Event) -> str | None:
    """A letter of another alphabet counts as the one that an English keyboard has there."""
    name = _KEYS.get(event.key)
    if _ASCII <= event.key < pygame.K_CAPSLOCK:
        name = _LETTER_AT.get(getattr(event, "scancode", 0))
    if name == "V" and getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return "Ctrl+V"
    return name


def headings_towards(direction: complex) -> list[Heading]:
    """Return the four headings, with the nearest to `direction` first."""
    return sorted(Heading, key=lambda heading: abs(heading.direction - direction))
