"""The window: keys in, frames out."""

import os
import sys

import pygame

from mazebot.robot.signals import STOP, Command, Driver
from mazebot.sim.simulator import FASTEST, SLOWEST
from mazebot.view import panel
from mazebot.view.floor import Floor, Layer
from mazebot.view.scene import Show

_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_SIZE = (1100, 720)
_SMALLEST = (640, 560)
_FRAME_RATE = 60
_PLAYER_TURN_RATE = 1.4  # rad/s
_ARROWS = (pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT)
_LAYERS = {pygame.K_w: Layer.WALLS, pygame.K_m: Layer.MAP, pygame.K_l: Layer.LIDAR}


def has_display() -> bool:
    """Without a screen SDL does not fail: it draws to nowhere."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DESKTOP_VARIABLES)):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    pygame.display.quit()
    return driver not in ("dummy", "offscreen")


class Window:
    def __init__(self, show: Show, size: tuple[int, int] = _SIZE) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("mazebot")
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.floor = Floor()
        self._panel = panel.Panel()
        self._show = show
        self._held: set[int] = set()
        self._has_wheel = False
        self._is_open = True

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.frame(clock.tick(_FRAME_RATE) / 1000):
                pass
        finally:
            if self._has_wheel:
                self._show.steer(STOP)
            pygame.quit()

    def frame(self, seconds: float) -> bool:
        """False once the window has been closed."""
        for event in pygame.event.get():
            self._handle(event)
        if self._has_wheel:
            self._show.steer(self._player_command())
        is_live = self._show.advance(seconds)
        self._draw(seconds)
        return self._is_open and is_live

    def _draw(self, seconds: float) -> None:
        screen = pygame.display.get_surface()
        assert screen is not None
        width, height = map(max, screen.get_size(), _SMALLEST)
        fits = (width, height) == screen.get_size()
        canvas = screen if fits else pygame.Surface((width, height))
        edge, scene = width - panel.WIDTH, self._show.scene
        self.floor.draw(canvas.subsurface((0, 0, edge, height)), scene, seconds)
        self._panel.draw(canvas.subsurface((edge, 0, panel.WIDTH, height)), scene)
        if not fits:
            shrunk = canvas.get_rect().fit(screen.get_rect())
            screen.fill((0, 0, 0))
            screen.blit(pygame.transform.smoothscale(canvas, shrunk.size), shrunk)
        pygame.display.flip()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._is_open = False
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key, getattr(event, "unicode", ""))

    def _press(self, key: int, character: str) -> None:
        show = self._show
        if key in _ARROWS:
            if show.scene.driver is not Driver.PLAYER:
                self._change_speed(0)  # nobody can steer at sixteen times real time
            self._held.add(key)
            self._has_wheel = True
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._held.clear()
            self._has_wheel = False
            show.hand_back()
        elif key == pygame.K_x:
            self._held.clear()
            show.emergency_stop()
        elif key == pygame.K_r and show.scene.walls is None:
            show.reset()
        elif key == pygame.K_SPACE:
            show.set_paused(not show.scene.is_paused)
        else:
            self._adjust(key, character)

    def _adjust(self, key: int, character: str) -> None:
        if character == "+" or key in (pygame.K_EQUALS, pygame.K_PLUS, pygame.K_KP_PLUS):
            self._change_speed(2)
        elif character == "-" or key in (pygame.K_MINUS, pygame.K_KP_MINUS):
            self._change_speed(0.5)
        elif key in _LAYERS:
            self.floor.hidden ^= {_LAYERS[key]}
        elif key == pygame.K_ESCAPE:
            self._is_open = False

    def _change_speed(self, factor: float) -> None:
        if speed := self._show.scene.speed:
            self._show.set_speed(min(max(speed * factor, SLOWEST), FASTEST))

    def _player_command(self) -> Command:
        scene = self._show.scene
        if scene.is_paused:
            return STOP
        up, down, left, right = (key in self._held for key in _ARROWS)
        wanted = Command((up - down) * scene.robot.wheel_speed, (left - right) * _PLAYER_TURN_RATE)
        return scene.robot.within_limits(wanted)
