"""A robot from above: simulated here, or on the topics. The player may take the wheel."""

import cmath
import math
from collections import Counter
from functools import partial

from pygame import Rect

from mazebot.maze.grid import Heading
from mazebot.pilot.guard import EMERGENCY
from mazebot.play.ride import Sight
from mazebot.play.tricks import title_of
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.sim.simulator import FASTEST, SLOWEST
from mazebot.view import theme
from mazebot.view.canvas import Canvas
from mazebot.view.floor import HIDDEN, Floor, Layer
from mazebot.view.instruments import Panel, clock
from mazebot.view.scene import Scene, Show
from mazebot.view.screen import Action, App, Screen, arrows, slower_and_faster
from mazebot.view.sounds import Sound
from mazebot.view.theme import Colour

_TURN_RATE = 1.4  # rad/s
_ARRIVED = 0.05  # m from the mouse
_HEADLINES = {
    "solved": ("Solved", theme.GOOD),
    "no_exit": ("No exit", theme.BAD),
    "gave_up": ("Gave up", theme.BAD),
    "fault": ("Fault", theme.BAD),
}


class Drive(Screen):
    def __init__(self, app: App, show: Show, sight: Sight = Sight.TRUTH) -> None:
        super().__init__(app)
        self.begin(show, sight)

    def begin(self, show: Show, sight: Sight) -> None:
        self.show, self.floor = show, Floor(sight)
        self.lenses = [self.floor.lens]
        self._has_wheel = self._follows_mouse = False
        self._contacts, self._state = 0, ""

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

    @property
    def speed_keys(self) -> list[Action]:
        return slower_and_faster(self._change_speed) if self.show.scene.speed else []

    @property
    def view_keys(self) -> list[Action]:
        return [
            Action("V", "view", self._next_sight, "Y"),
            Action("W", "", partial(self._toggle, Layer.WALLS)),
            Action("M", "", partial(self._toggle, Layer.MAP)),
            Action("L", "walls, map, lidar", partial(self._toggle, Layer.LIDAR)),
        ]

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
            self._change_speed(0)  # nobody can steer at sixteen times real time
        self._has_wheel = True

    def hand_back(self) -> None:
        self.app.controls.let_go()
        self._has_wheel = False
        self.show.hand_back()

    def toggle_pause(self) -> None:
        self.show.set_paused(not self.show.scene.is_paused)

    def advance(self, seconds: float) -> None:
        if self._has_wheel:
            self.show.steer(self._player_command())
        if not self.show.advance(seconds):
            self.app.back()
        scene, sounds = self.show.scene, self.app.sounds
        if (scene.contacts or 0) > self._contacts:
            sounds.play(Sound.BUMP)
        if scene.status.state != self._state and scene.status.state in _HEADLINES:
            sounds.play(Sound.WIN if scene.status.state == "solved" else Sound.LOSE)
        self._contacts, self._state = scene.contacts or 0, scene.status.state

    def leave(self) -> None:
        if self._has_wheel:
            self.show.steer(STOP)

    def close(self) -> None:
        self.show.close()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, self.title)
        self.fill_in(panel)
        self.floor.draw(canvas.part(panel.rest), self.show.scene, seconds)

    @property
    def title(self) -> str:
        return title_of(self.show.scene.algorithm) or "mazebot"

    def fill_in(self, panel: Panel) -> None:
        scene = self.show.scene
        headline, colour, detail = self.headline()
        panel.words(headline, colour, theme.BODY_SIZE)
        panel.words(detail, lines=5, keep_room=True)
        self.figures(panel)
        panel.take(14)
        if scene.notes.counter is not None:
            panel.counter(scene.notes.counter)
        elif scene.notes.marks:
            counts = Counter(mark.times for mark in scene.notes.marks)
            panel.chalk(counts[1], counts[2])

    def figures(self, panel: Panel) -> None:
        scene = self.show.scene
        panel.row("Time", clock(scene.time))
        panel.row("Distance", f"{scene.distance:.1f} m")
        if scene.contacts is not None:
            panel.row("Contacts", str(scene.contacts))
        if scene.speed is not None:
            panel.row("Speed", f"{scene.speed:g}\N{MULTIPLICATION SIGN}")
        if self._sight is not Sight.TRUTH:
            panel.row("View", self._sight.value)

    def headline(self) -> tuple[str, Colour, str]:
        return _headline(self.show.scene)

    @property
    def _sight(self) -> Sight:
        return next((sight for sight in Sight if HIDDEN[sight] == self.floor.hidden), Sight.TRUTH)

    def _next_sight(self) -> None:
        sights = list(Sight)
        self.floor.hidden = set(HIDDEN[sights[(sights.index(self._sight) + 1) % len(sights)]])

    def _toggle(self, layer: Layer) -> None:
        self.floor.hidden ^= {layer}

    def _stop(self) -> None:
        self.app.controls.let_go()
        self.show.emergency_stop()

    def _change_speed(self, factor: float) -> None:
        if speed := self.show.scene.speed:
            self.show.set_speed(min(max(speed * factor, SLOWEST), FASTEST))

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
