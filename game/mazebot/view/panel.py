"""The column beside the maze: what the robot is doing, its algorithm's state, and the keys."""

import re
from collections import Counter

import numpy as np
import pygame

from mazebot.geometry import as_columns
from mazebot.pilot.guard import EMERGENCY
from mazebot.robot.signals import Driver
from mazebot.view import theme
from mazebot.view.scene import Scene
from mazebot.view.theme import Colour

WIDTH = 270  # pixels

_PAD = 18
_ROW = 22
_DIAL = 38  # radius
_HEADLINES = {
    "solved": ("Solved", theme.GOOD),
    "no_exit": ("No exit", theme.BAD),
    "gave_up": ("Gave up", theme.BAD),
    "fault": ("Fault", theme.BAD),
}


class Panel:
    def __init__(self) -> None:
        sizes = theme.TITLE_SIZE, theme.BODY_SIZE, theme.SMALL_SIZE
        self._title, self._body, self._small = (pygame.font.Font(None, size) for size in sizes)

    def draw(self, surface: pygame.Surface, scene: Scene) -> None:
        surface.fill(theme.PANEL)
        name = _title_of(scene.algorithm)
        _write(surface, self._title, name or "mazebot", theme.TEXT, topleft=(_PAD, _PAD))
        headline, colour, detail = _headline(scene)
        _write(surface, self._body, headline, colour, topleft=(_PAD, 56))
        for row, line in enumerate(self._wrapped(detail)[:4]):
            _write(surface, self._small, line, theme.FAINT, topleft=(_PAD, 80 + 17 * row))
        self._figures(surface, scene, top=160)
        if scene.notes.counter is not None:
            self._counter(surface, scene.notes.counter, top=262)
        elif scene.notes.marks:
            self._marks(surface, scene, top=270)
        keys = _keys_of(scene)
        self._keys(surface, keys, top=surface.get_height() - _PAD - len(keys) * (_ROW + 2))

    def _wrapped(self, text: str) -> list[str]:
        lines = [""]
        for word in re.split(r" (?![ms]\b)", text):  # a unit stays with its number
            if lines[-1] and self._small.size(lines[-1] + word)[0] > WIDTH - 2 * _PAD:
                lines.append("")
            lines[-1] += word + " "
        return lines

    def _row(
        self, surface: pygame.Surface, label: str, value: str, top: int, indent: int = 0
    ) -> None:
        _write(surface, self._body, label, theme.FAINT, topleft=(_PAD + indent, top))
        _write(surface, self._body, value, theme.TEXT, topright=(WIDTH - _PAD, top))

    def _figures(self, surface: pygame.Surface, scene: Scene, top: int) -> None:
        minutes, seconds = divmod(int(scene.time), 60)
        rows = [("Time", f"{minutes}:{seconds:02}"), ("Distance", f"{scene.distance:.1f} m")]
        if scene.contacts is not None:
            rows.append(("Contacts", str(scene.contacts)))
        if scene.speed is not None:
            rows.append(("Speed", f"{scene.speed:g}\N{MULTIPLICATION SIGN}"))
        for row, (label, value) in enumerate(rows):
            self._row(surface, label, value, top + row * _ROW)

    def _counter(self, surface: pygame.Surface, degrees: float, top: int) -> None:
        """A spiral, since a full turn is not the same as none."""
        centre = complex(_PAD + _DIAL, top + _DIAL + 4)
        turned = np.radians(np.linspace(0, degrees, 100))
        radii = (_DIAL - 6) / (1 + np.abs(turned) / 14)
        spiral = as_columns(centre - 1j * radii * np.exp(1j * turned)).tolist()
        hub = (centre.real, centre.imag)
        pygame.draw.circle(surface, theme.KEY, hub, _DIAL)
        pygame.draw.aaline(surface, theme.FAINT, hub, (centre.real, centre.imag - _DIAL))
        pygame.draw.lines(surface, theme.PATH, False, spiral, 2)
        pygame.draw.line(surface, theme.TEXT, hub, spiral[-1], 2)
        left = _PAD + 2 * _DIAL + 16
        _write(surface, self._body, "Turn counter", theme.FAINT, topleft=(left, top + 6))
        quarters = round(degrees / 90)
        _write(
            surface,
            self._title,
            f"{quarters:+}" if quarters else "0",
            theme.TEXT,
            topleft=(left, top + 29),
        )
        _write(
            surface,
            self._small,
            f"{round(degrees)}°, right is +",
            theme.FAINT,
            topleft=(left, top + 59),
        )

    def _marks(self, surface: pygame.Surface, scene: Scene, top: int) -> None:
        counts = Counter(mark.times for mark in scene.notes.marks)
        for times, label, colour in (
            (1, "Marked once", theme.ONCE),
            (2, "Marked twice", theme.TWICE),
        ):
            y = top + (times - 1) * _ROW
            for stroke in range(times):
                pygame.draw.rect(surface, colour, (_PAD + 6 * stroke, y, 3, 15))
            self._row(surface, label, str(counts[times]), y, indent=20)

    def _keys(self, surface: pygame.Surface, keys: dict[str, str], top: int) -> None:
        for row, (key, action) in enumerate(keys.items()):
            cap = pygame.Rect(_PAD, top + row * (_ROW + 2), 70, _ROW)
            pygame.draw.rect(surface, theme.KEY, cap, border_radius=5)
            _write(surface, self._small, key, theme.TEXT, center=cap.center)
            _write(surface, self._small, action, theme.FAINT, midleft=(cap.right + 12, cap.centery))


def _title_of(algorithm: str) -> str:
    name = algorithm.lower().replace("tremaux", "trémaux").replace("a-star", "a*")
    return re.sub("-(?=left|right)", ", ", name).replace("-", " ").capitalize()


def _keys_of(scene: Scene) -> dict[str, str]:
    keys = {"Arrows": "take the wheel", "Enter": "hand it back", "Space": "start, pause"}
    if scene.is_remote:
        keys["X"] = "emergency stop"
    if scene.walls is None:
        keys["R"] = "forget the maze"
    if scene.speed is not None:
        keys["+  -"] = "speed"
    return keys | {"W M L": "walls, map, lidar", "Esc": "quit"}


def _headline(scene: Scene) -> tuple[str, Colour, str]:
    state, reason = scene.status
    detail = reason[:1].upper() + reason[1:]
    if scene.guard == EMERGENCY:
        return "Emergency stop", theme.BAD, "Enter releases it, and the solver goes on"
    if state in _HEADLINES:
        return *_HEADLINES[state], detail
    if scene.driver is Driver.PLAYER and not scene.is_paused:
        usual = "it keeps mapping, and will start afresh where you leave it"
        return "You are driving", theme.PATH, (scene.guard or usual).capitalize()
    if scene.is_paused and state != "waiting":
        return "Paused", theme.NEUTRAL, "Space to go on"
    if scene.is_paused and "maze/start" in reason:
        return "Ready", theme.GOOD, "Put the robot in the maze, and press Space to start"
    return state.capitalize(), theme.NEUTRAL, detail


def _write(
    surface: pygame.Surface,
    font: pygame.font.Font,
    text: str,
    colour: Colour,
    **anchor: tuple[int, int],
) -> None:
    image = font.render(text, True, colour)
    surface.blit(image, image.get_rect(**anchor))
