"""A robot from above: simulated here, or on the topics. The player may take the wheel."""

import cmath
import math

from pygame import Rect

from mazebot.maze.grid import Heading
from mazebot.pilot.guard import EMERGENCY
from mazebot.play.ride import Sight
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.view import theme
from mazebot.view.scene import LiveShow, Show
from mazebot.view.screen import Action, arrows
from mazebot.view.screens.overhead import Overhead
from mazebot.view.theme import Colour

_TURN_RATE = 1.4  # rad/s
_ARRIVED = 0.05  # m from the mouse


class Drive(Overhead):
    show: LiveShow

    def begin(self, show: Show, sight: Sight) -> None:
        super().begin(show, sight)
        self._has_wheel = self._follows_mouse = False

    def actions(self) -> list[Action]:
        show, scene = self.show, self.show.scene
        actions = [
            arrows("take the wheel"),
            Action("Enter", "hand it back", self.hand_back, "A"),
            Action("Space", "start, pause", self.toggle_pause, "Start"),
            Action("X", "emergency stop" if scene.is_remote else "stop", self._stop, "X"),
        ]
        if scene.walls is None:
            actions.append(Action("R", "forget the maze", show.reset, "LS"))
        return [*actions, *self.speed_keys, *self.view_keys, self.zoom_key, self.way_back]

    def arrow(self, heading: Heading) -> None:
        self.take_wheel()

    def mouse_down(self, pixel: complex) -> None:
        """A stray click must not move a real robot, so the wheel has to be taken first."""
        camera = self.floor.lens.camera
        is_on_floor = camera and Rect((0, 0), camera.size).collidepoint(pixel.real, pixel.imag)
        self._follows_mouse = bool(is_on_floor) and (
            self._has_wheel or not self.show.scene.is_remote
        )
        if self._follows_mouse:
            self.take_wheel()

    def take_wheel(self) -> None:
        if not self._has_wheel:
            self.change_speed(0)  # nobody can steer at sixteen times real time
        self._has_wheel = True

    def hand_back(self) -> None:
        self.app.controls.let_go()
        self._has_wheel = False
        self.show.hand_back()

    def advance(self, seconds: float) -> None:
        if self._has_wheel:
            self.show.steer(self._player_command())
        super().advance(seconds)

    def leave(self) -> None:
        if self._has_wheel:
            self.show.steer(STOP)

    def headline(self) -> tuple[str, Colour, str]:
        scene = self.show.scene
        state, reason = scene.status
        if scene.guard == EMERGENCY:
            return "Emergency stop", theme.BAD, "Enter releases it, and the solver goes on"
        if self.is_over:
            return super().headline()
        if scene.driver is Driver.PLAYER and not scene.is_paused:
            usual = "it keeps mapping, and will start afresh where you leave it"
            return "You are driving", theme.PATH, (scene.guard or usual).capitalize()
        if scene.is_paused and state != "waiting":
            return "Paused", theme.NEUTRAL, "Space to go on"
        if scene.is_paused and "maze/start" in reason:
            return "Ready", theme.GOOD, "Put the robot in the maze, and press Space to start"
        return super().headline()

    def _stop(self) -> None:
        self.app.controls.let_go()
        self.show.emergency_stop()

    def _player_command(self) -> Command:
        scene, controls, camera = self.show.scene, self.app.controls, self.floor.lens.camera
        if scene.is_paused:
            return STOP
        ahead, left = controls.direction.imag, -controls.direction.real
        if self._follows_mouse and controls.is_mouse_held and controls.pointer and camera:
            target = scene.pose.to_local(camera.on_floor(complex(*controls.pointer)))
            bearing = cmath.phase(target) if abs(target) > _ARRIVED else None
            if bearing is not None:
                ahead, left = max(0.0, 1 - abs(bearing)), min(max(2 * bearing, -1), 1)
        turn_rate = _TURN_RATE / math.sqrt(scene.speed or 1)  # or a fast run would be twitchy
        return scene.robot.within_limits(Command(ahead * scene.robot.wheel_speed, left * turn_rate))
