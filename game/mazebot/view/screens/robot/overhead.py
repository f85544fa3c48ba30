"""The screen that shows a robot from above. The screens for driving and replay extend it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from mazebot.briefing.run_options import FASTEST, SLOWEST
from mazebot.core.outcome import Outcome
from mazebot.play.algorithms import title_of
from mazebot.play.drive_options import Sight
from mazebot.robot.events import Event
from mazebot.robot.status import Phase
from mazebot.view.robot import event_marks
from mazebot.view.robot.floor import HIDDEN, FloorView, Overlay
from mazebot.view.screen import Action, App, Screen, slower_and_faster
from mazebot.view.sources.scene import SceneSource
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel, clock
from mazebot.view.ui.sounds import Sound
from mazebot.view.ui.theme import Colour

_HEIGHT_PER_LINE = 110  # of the screen, for each line in the list of events
_FEWEST_LINES = 4
_STATISTICS = 135  # their height in the panel
_HEADLINES: dict[Phase | Outcome, tuple[str, Colour]] = {
    Phase.WAITING: ("Waiting", theme.NEUTRAL),
    Phase.RUNNING: ("Running", theme.NEUTRAL),
    Phase.PAUSED: ("Paused", theme.NEUTRAL),
    Outcome.SOLVED: ("Solved", theme.GOOD),
    Outcome.NO_EXIT: ("No exit", theme.BAD),
    Outcome.GAVE_UP: ("Gave up", theme.BAD),
    Outcome.FAULT: ("Fault", theme.BAD),
}


class Overhead(Screen):
    """A screen that shows a robot's run from above, with its status and its events."""

    def __init__(self, app: App, source: SceneSource, sight: Sight = Sight.TRUTH) -> None:
        super().__init__(app)
        self.begin(source, sight)

    def begin(self, source: SceneSource, sight: Sight) -> None:
        self.source = source
        self.floor = FloorView(sight)
        self.lenses = [self.floor.lens]
        self._contacts = 0
        self._state: Phase | Outcome | None = None

    def actions(self) -> list[Action]:
        return [*self.view_keys, self.zoom_key, self.back_key]

    @property
    def speed_keys(self) -> list[Action]:
        return slower_and_faster(self.change_speed) if self.source.scene.speed else []

    @property
    def view_keys(self) -> list[Action]:
        return [
            Action("V", "view", self._next_sight, "Y"),
            Action("W", "", partial(self._toggle, Overlay.WALLS)),
            Action("M", "", partial(self._toggle, Overlay.MAP)),
            Action("L", "walls, map, lidar", partial(self._toggle, Overlay.LIDAR)),
        ]

    def toggle_pause(self) -> None:
        self.source.set_paused(not self.source.scene.is_paused)

    def advance(self, seconds: float) -> None:
        if not self.source.advance(seconds):
            self.app.back()
        scene = self.source.scene
        sounds = self.app.sounds
        self.app.notices += [notice for notice in scene.notices if notice not in self.app.notices]
        scene.notices.clear()
        if (scene.contacts or 0) > self._contacts:
            sounds.play(Sound.BUMP)
        if scene.status.state != self._state and self.is_over:
            sounds.play(Sound.WIN if scene.status.state is Outcome.SOLVED else Sound.LOSE)
        self._contacts = scene.contacts or 0
        self._state = scene.status.state

    @property
    def is_over(self) -> bool:
        return self.source.scene.status.verdict is not None

    def close(self) -> None:
        self.source.close()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        panel = Panel(canvas, area, self.title)
        self.fill_panel(panel)
        scene = self.source.scene
        listed = self.events_to_list(canvas)
        floor = panel.rest
        if self.lists_events:
            lines = max(area.height // _HEIGHT_PER_LINE, _FEWEST_LINES)
            height = min(event_marks.height_of_list(lines), floor.height // 2)
            strip, floor = split(floor, "bottom", height)
            event_marks.draw_list(canvas, strip, listed)
        surface = canvas.part(floor)
        self.floor.draw(surface, scene, seconds, canvas.scale)
        last = [event for event in listed[-1:] if self.is_on_shown_map(event)]
        event_marks.draw_rings(surface, self.floor.marks_of(last, scene), canvas.scale)

    @property
    def lists_events(self) -> bool:
        return bool(self.source.scene.events)

    def is_on_shown_map(self, event: Event) -> bool:
        return True

    def events_to_list(self, canvas: Canvas) -> Sequence[Event]:
        """Return the events up to the one that the mouse is on, or else up to now."""
        events = self.source.scene.events
        hovered = self.event_under_mouse(canvas)
        return events[: events.index(hovered) + 1] if hovered else events

    def event_under_mouse(self, canvas: Canvas) -> Event | None:
        scene = self.source.scene
        pointer = self.app.controls.pointer
        camera = self.floor.lens.camera
        if not (pointer and camera and Rect((0, 0), camera.size).collidepoint(pointer)):
            return None
        marks = self.floor.marks_of(scene.events, scene)
        return event_marks.event_at(complex(*pointer), marks, canvas.scale)

    @property
    def title(self) -> str:
        return title_of(self.source.scene.algorithm) or "mazebot"

    @property
    def reason_lines(self) -> int:
        return 5

    def fill_panel(self, panel: Panel) -> None:
        scene = self.source.scene
        headline, colour, detail = self.headline()
        panel.paragraph(headline, colour, theme.BODY_SIZE)
        has_room = panel.free.height >= self.reason_lines * theme.SMALL_SIZE + _STATISTICS
        panel.paragraph(detail, lines=self.reason_lines, keep_room=has_room)
        self.add_statistics(panel)
        panel.reserve(14)
        if scene.notes.counter is not None:
            panel.counter(scene.notes.counter)
        elif scene.notes.marks:
            counts = Counter(mark.times for mark in scene.notes.marks)
            panel.chalk(counts[1], counts[2])

    def add_statistics(self, panel: Panel) -> None:
        scene = self.source.scene
        panel.row("Time", clock(scene.time))
        panel.row("Distance", f"{scene.distance:.1f} m")
        if scene.contacts is not None:
            panel.row("Contacts", str(scene.contacts))
        if scene.command is not None:
            panel.row("Commands", f"{scene.command.speed:.2f} m/s")
            panel.row("", f"{scene.command.turn_rate:.2f} rad/s")
        if scene.speed is not None:
            panel.row("Speed", f"{scene.speed:g}\N{MULTIPLICATION SIGN}")
        if self._sight is not Sight.TRUTH:
            panel.row("View", self._sight.value)

    def headline(self) -> tuple[str, Colour, str]:
        """Return the status line, its colour, and the explanation below it."""
        state, reason, _ = self.source.scene.status
        headline, colour = _HEADLINES[state]
        return headline, colour, reason[:1].upper() + reason[1:]

    @property
    def _sight(self) -> Sight:
        return next((sight for sight in Sight if HIDDEN[sight] == self.floor.hidden), Sight.TRUTH)

    def _next_sight(self) -> None:
        sights = list(Sight)
        self.floor.hidden = set(HIDDEN[sights[(sights.index(self._sight) + 1) % len(sights)]])

    def _toggle(self, overlay: Overlay) -> None:
        self.floor.hidden ^= {overlay}

    def change_speed(self, factor: float) -> None:
        if speed := self.source.scene.speed:
            self.source.set_speed(min(max(speed * factor, SLOWEST), FASTEST))
