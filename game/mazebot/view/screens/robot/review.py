"""The screen that replays a bag."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.robot.events import Event
from mazebot.robot.signals import Command, Driver
from mazebot.view.robot import event_marks
from mazebot.view.screen import Action, App
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.sources.bag_playback import BagPlayback
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import Panel, clock
from mazebot.view.ui.theme import Colour

_HEIGHT = 112
_EVENTS_LANE = 26
_PAD = 14
_LABELS = 62
_CLICK = 8  # pixels that the mouse may move between a frame and a click
_LEAP = 5.0  # s
_RECORDED = theme.TWICE
_REPLAYED = theme.PATH
_FASTEST_TURN = 2.0  # rad/s at the edge of its plot


class Review(Overhead):
    """The screen that shows a replayed bag, over a timeline of its events and its commands."""

    def __init__(self, app: App, playback: BagPlayback) -> None:
        super().__init__(app, playback)
        self.playback = playback
        self._track = Rect(0, 0, 1, 1)  # in pixels
        self._lane = Rect(0, 0, 1, 1)  # of the events' marks, in pixels too
        self._is_scrubbing = False
        self._plot: tuple[object, pygame.Surface] | None = None

    def actions(self) -> list[Action]:
        playback = self.playback
        actions = [
            Action(
                "Space", "resume" if playback.scene.is_paused else "pause", self.toggle_pause, "A"
            ),
            Action("Arrows", f"one scan, {_LEAP:g} s", pad="Stick"),
            Action("P", "", playback.go_to_previous_event),
            Action("N", "previous, next event", playback.go_to_next_event, "LS"),
            Action("E", "end", playback.go_to_end),
            Action("R", "again", partial(playback.seek, 0), "Start"),
        ]
        if playback.result.divergence:
            actions.append(Action("D", "divergence", self._to_divergence, "X"))
        return [*actions, *self.speed_keys, *self.view_keys, self.zoom_key, self.back_key]

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        if across:
            self.playback.step(across)
        else:
            self.playback.seek(self.playback.scene.time - down * _LEAP)

    def mouse_down(self, pixel: complex) -> None:
        timeline = self._track.union(self._lane).inflate(24, 12)
        self._is_scrubbing = bool(timeline.collidepoint(pixel.real, pixel.imag))
        self.mouse_dragged(pixel, 0j)

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        if self._is_scrubbing:
            self.playback.seek(
                self.playback.duration * (pixel.real - self._track.left) / self._track.width
            )
        else:
            self.floor.lens.drag(by)

    def advance(self, seconds: float) -> None:
        is_held_still = self._is_scrubbing and self.app.controls.is_mouse_held
        super().advance(0.0 if is_held_still else seconds)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        strip, rest = split(area, "bottom", _HEIGHT)
        labels, timeline = split(strip.inflate(-2 * _PAD, -_PAD), "left", _LABELS)
        lane, track = split(timeline, "top", _EVENTS_LANE)
        self._lane = canvas.pixels(lane)
        self._track = canvas.pixels(track)
        super().draw(canvas, rest, seconds)
        canvas.box(strip, theme.PANEL)
        canvas.box(Rect(strip.topleft, (strip.width, 1)), theme.KEY)
        rows = lane, *split(track, "top", track.height // 2)
        for label, row in zip(("Events", "Speed", "Turn"), rows, strict=True):
            canvas.text(label, theme.FAINT, theme.SMALL_SIZE, midleft=(labels.left, row.centery))
        drawn = len(self.playback.frames), self._track.size
        if self._plot is None or self._plot[0] != drawn:
            self._plot = drawn, self._plotted()
        canvas.surface.blit(self._plot[1], self._track)
        if divergence := self.playback.result.divergence:
            self._draw_mark(canvas, track, divergence.time, theme.BAD)
        self._draw_mark(canvas, track, self.playback.scene.time, theme.TEXT)
        marks = self._marks_on_timeline(self.playback.events)
        ringed = self._marks_on_timeline(self.events_to_list(canvas)[-1:])
        event_marks.draw_marks(canvas.surface, marks, canvas.scale)
        event_marks.draw_rings(canvas.surface, ringed, canvas.scale)
        self._make_hovered_mark_clickable(canvas)

    @property
    def reason_lines(self) -> int:
        return 7 if self.is_over else super().reason_lines

    @property
    def lists_events(self) -> bool:
        return True

    def events_to_list(self, canvas: Canvas) -> Sequence[Event]:
        events = self.playback.events
        if hovered := self.event_under_mouse(canvas):
            return events[: events.index(hovered) + 1]
        return [event for event in events if event.time <= self.playback.scene.time]

    def event_under_mouse(self, canvas: Canvas) -> Event | None:
        controls = self.app.controls
        if controls.is_mouse_held or not controls.pointer:
            return None
        marks = self._marks_on_timeline(self.playback.events)
        on_timeline = event_marks.event_at(complex(*controls.pointer), marks, canvas.scale)
        return on_timeline or super().event_under_mouse(canvas)

    def is_on_shown_map(self, event: Event) -> bool:
        return self.playback.is_on_shown_map(event)

    def headline(self) -> tuple[str, Colour, str]:
        playback = self.playback
        scene = playback.scene
        if playback.error and (not playback.times or scene.time >= playback.times[-1]):
            return "Cannot read the rest", theme.BAD, str(playback.error)
        if scene.driver is Driver.PLAYER and not self.is_over:
            return "Taken over", theme.PATH, "A player drove here, and the pilot kept mapping"
        return super().headline()

    def add_statistics(self, panel: Panel) -> None:
        playback = self.playback
        frame = playback.frame
        panel.row("Time", f"{clock(playback.scene.time)} of {clock(playback.duration)}")
        panel.row("Speed", f"{playback.scene.speed:g}\N{MULTIPLICATION SIGN}")
        if divergence := playback.result.divergence:
            panel.row("Diverges at", f"{divergence.time:.1f} s", theme.BAD)
        if self.is_over:  # the verdict's reason has this room
            return
        panel.reserve(10)
        panel.columns("", "m/s", "rad/s", theme.FAINT)
        for label, colour, command in (
            ("Recorded", _RECORDED, frame and frame.recorded),
            ("Replayed", _REPLAYED, frame and frame.replayed),
        ):
            if command:
                panel.columns(label, f"{command.speed:.3f}", f"{command.turn_rate:.3f}", colour)
            else:
                panel.columns(label, "none", "none", colour)

    def _to_divergence(self) -> None:
        assert self.playback.result.divergence
        self.playback.go_to(self.playback.result.divergence.time)

    def _marks_on_timeline(self, events: Sequence[Event]) -> event_marks.Marks:
        lane = self._lane
        scale = lane.width / max(self.playback.duration, 1e-9)  # pixels a second
        return [(event, complex(lane.left + scale * event.time, lane.centery)) for event in events]

    def _make_hovered_mark_clickable(self, canvas: Canvas) -> None:
        pointer = self.app.controls.pointer
        if pointer and (hovered := self.event_under_mouse(canvas)):
            near = Rect(pointer, (1, 1)).inflate(_CLICK, _CLICK)
            canvas.buttons.append((near, partial(self.playback.go_to, hovered.time)))

    def _draw_mark(self, canvas: Canvas, track: Rect, time: float, colour: Colour) -> None:
        x = track.left + track.width * time / max(self.playback.duration, 1e-9)
        canvas.box(Rect(round(x) - 1, track.top - 3, 2, track.height + 6), colour)

    def _plotted(self) -> pygame.Surface:
        """Return the plot of the commands over time.

        The recorded line is wider, so that it still shows under a replayed line that matches it.
        """
        playback = self.playback
        width, height = self._track.size
        plot = pygame.Surface((width, height))
        plot.fill(theme.BACKGROUND)
        times = np.linspace(0, playback.duration, width)
        indices = np.searchsorted(
            playback.times, times[times <= max(playback.times[-1:], default=-1)], "right"
        )
        frames = [playback.frames[index - 1] for index in np.maximum(indices, 1).tolist()]
        plot.fill(theme.SEEN_FLOOR, (0, 0, len(frames), height))
        limits = 1.25 * playback.scene.robot.wheel_speed, _FASTEST_TURN
        for colour, thickness, commands in (
            (_RECORDED, 4, [frame.recorded for frame in frames]),
            (_REPLAYED, 1, [frame.replayed for frame in frames]),
        ):
            xs = [x for x, command in enumerate(commands) if isinstance(command, Command)]
            if len(xs) < 2:
                continue
            shares = np.clip(np.array([commands[x] for x in xs]) / limits, -1, 1)
            middles = np.array([1, 3])  # of the two plots, in quarters of the height
            for ys in ((middles - 0.9 * shares) * height / 4).T:
                pygame.draw.lines(plot, colour, False, np.c_[xs, ys].tolist(), thickness)
        return plot
