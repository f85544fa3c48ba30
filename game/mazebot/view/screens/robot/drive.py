"""The screen of a robot that the player can drive, in the built-in simulator or over ROS."""

import cmath
import math
from functools import partial

from pygame import Rect

from mazebot.core.finish import Finish
from mazebot.maze.cells.grid import Heading
from mazebot.play.drive_options import Sight
from mazebot.robot.mission import MARK_THE_FINISH
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.robot.status import Phase
from mazebot.view.robot.marking import Marking, MarkingMode
from mazebot.view.screen import Action, arrows
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.sources.scene import LiveSource, SceneSource
from mazebot.view.ui import theme
from mazebot.view.ui.theme import Colour

_TURN_RATE = 1.4  # rad/s
_ARRIVED = 0.05  # m; this near to the mouse pointer, the robot stops


class Drive(Overhead):
    """The screen that shows a live robot, and lets the player drive it and mark its finish."""

    source: LiveSource
    how_to_mark = MARK_THE_FINISH

    def begin(self, source: SceneSource, sight: Sight) -> None:
        super().begin(source, sight)
        self._has_wheel = False
        self._follows_mouse = False
        self._is_pointing = False  # at the finish that is being marked

    def actions(self) -> list[Action]:
        scene = self.source.scene
        stop = Action("X", "emergency stop" if scene.is_remote else "stop", self._stop, "X")
        pause = Action("Space", "start, pause", self.toggle_pause, "Start")
        if self.floor.marking:
            clear = Action("C", "no finish: seek open space", partial(self._mark, Finish()))
            cancel = Action("Esc", "cancel", self._end_marking, "B")
            return [pause, stop, *self._finish_keys, clear, self.zoom_key, cancel]
        return [
            arrows("take the wheel"),
            Action("Enter", "hand it back", self.hand_back, "A"),
            pause,
            stop,
            *self._finish_keys,
            *self.run_keys,
            *self.speed_keys,
            *self.view_keys,
            self.zoom_key,
            self.back_key,
        ]

    @property
    def run_keys(self) -> list[Action]:
        """Return the keys that start another run. Only a subclass has any."""
        return []

    @property
    def _finish_keys(self) -> list[Action]:
        return [
            Action("G", "", partial(self._begin_marking, MarkingMode.GOAL)),
            Action("B", "", partial(self._begin_marking, MarkingMode.BOUNDS)),
            Action("F", "goal, bounds, finish here", self._finish_here),
        ]

    def arrow(self, heading: Heading) -> None:
        self.take_wheel()

    def mouse_down(self, pixel: complex) -> None:
        """Start to mark the finish, or to steer with the mouse.

        A stray click must not move a real robot, so over ROS the player must take the wheel first.
        """
        camera = self.floor.lens.camera
        is_on_floor = camera and Rect((0, 0), camera.size).collidepoint(pixel.real, pixel.imag)
        self._follows_mouse = False
        self._is_pointing = False
        if not (camera and is_on_floor):
            return
        if marking := self.floor.marking:
            self._is_pointing = True
            marking.press(camera.on_floor(pixel))
        elif self._has_wheel or not self.source.scene.is_remote:
            self._follows_mouse = True
            self.take_wheel()

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        if self._is_pointing and (marking := self.floor.marking) and self.floor.lens.camera:
            marking.drag(self.floor.lens.camera.on_floor(pixel))

    def mouse_up(self, pixel: complex) -> None:
        self.mouse_dragged(pixel, 0j)
        was_pointing = self._is_pointing
        self._is_pointing = False
        if was_pointing and (marking := self.floor.marking) and marking.draft.is_marked:
            self._mark(marking.draft.to_local(self.source.scene.start))

    def take_wheel(self) -> None:
        if not self._has_wheel:
            self.change_speed(0)  # the slowest: nobody can steer at sixteen times real time
        self._has_wheel = True

    def hand_back(self) -> None:
        self.app.controls.release_all()
        self._has_wheel = False
        self.source.hand_back()

    def advance(self, seconds: float) -> None:
        if self._has_wheel:
            self.source.steer(self._player_command())
        super().advance(seconds)

    def leave(self) -> None:
        if self._has_wheel:
            self.source.steer(STOP)

    def headline(self) -> tuple[str, Colour, str]:
        scene = self.source.scene
        if scene.not_held:
            return "Cannot hold the robot", theme.BAD, f"Stop it by hand: {scene.not_held}"
        if scene.guard.is_emergency_stop:
            how = (
                "The motors are off" if scene.guard.has_motors_off else "It is told to stand still"
            )
            detail = f"{how}. «Enter» releases it, and the solver continues"
            return "Emergency stop", theme.BAD, detail
        if marking := self.floor.marking:
            so_far = f". Now: {marking.draft}" if marking.draft.is_marked else ""
            return "Mark the finish", theme.GOAL, marking.mode.value + so_far
        if self.is_over:
            headline, colour, detail = super().headline()
            return headline, colour, detail.replace(MARK_THE_FINISH, self.how_to_mark)
        if scene.driver is Driver.PLAYER and not scene.is_paused:
            usual = "the robot keeps mapping, and the solver will restart where you stop"
            return "You are driving", theme.PATH, (scene.guard.reason or usual).capitalize()
        if scene.driver is Driver.PLAYER and scene.is_ready:
            usual = "F marks the finish here, and «Space» starts the solver"
            return "You are driving", theme.PATH, scene.guard.reason.capitalize() or usual
        if scene.is_paused and scene.status.state is not Phase.WAITING:
            return "Paused", theme.NEUTRAL, "Press «Space» to resume"
        if scene.is_ready:
            by_hand = "Put the robot in the maze, and press «Space» to start"
            return "Ready", theme.GOOD, "Press «Space» to start" if scene.is_simulated else by_hand
        return super().headline()

    def _begin_marking(self, mode: MarkingMode) -> None:
        self.app.controls.release_all()
        self.floor.marking = Marking(mode, self.source.scene)

    def _end_marking(self) -> None:
        self.floor.marking = None

    def _mark(self, finish: Finish) -> None:
        self._end_marking()
        self.source.mark_finish(finish)

    def _finish_here(self) -> None:
        self._end_marking()
        self.source.finish_here()

    def _stop(self) -> None:
        self.app.controls.release_all()
        self.source.emergency_stop()

    def _player_command(self) -> Command:
        scene = self.source.scene
        controls = self.app.controls
        camera = self.floor.lens.camera
        if scene.is_paused and not scene.is_ready:
            return STOP
        ahead = controls.direction.imag
        left = -controls.direction.real
        if self._follows_mouse and controls.is_mouse_held and controls.pointer and camera:
            target = scene.pose.to_local(camera.on_floor(complex(*controls.pointer)))
            bearing = cmath.phase(target) if abs(target) > _ARRIVED else None
            if bearing is not None:
                ahead = max(0.0, 1 - abs(bearing))
                left = min(max(2 * bearing, -1), 1)
        turn_rate = _TURN_RATE / math.sqrt(scene.speed or 1)  # or a fast run is hard to steer
        return scene.robot.within_limits(Command(ahead * scene.robot.wheel_speed, left * turn_rate))
