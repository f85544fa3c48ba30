"""The screen for watching algorithms solve a grid maze, and for debugging one's own."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.user.records import mms_algorithm
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.tower import Grid
from mazebot.play.debugger.playback import Playback, playback_of
from mazebot.play.debugger.timeline import END, Timeline
from mazebot.play.debugger.user_record import UserRecord
from mazebot.play.editor.wall_brush import has_wall_at, with_wall_at
from mazebot.play.mazes import maze_named
from mazebot.system.heartbeat import DEFAULT_PATIENCE
from mazebot.view.grid.tiles import grid_lens
from mazebot.view.screen import Action, App, Screen, slower_and_faster
from mazebot.view.screens.debugger.inspector import Inspector
from mazebot.view.screens.debugger.watch_pane import Pane
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split

SLOWEST = 1  # steps or cells a second
FASTEST = 16384

# Seconds of each frame: for playing, for finding where the run ends, and for a jump.
_PLAYING = 0.0008
_LOOKING_AHEAD = 0.00015
_SEEKING = 0.03
_READABLE_PACE = 32  # steps a second
_LOOK_AT_FILE = 0.3  # s
_SCRUBBER = 22
_PAD = 18
_GUTTER = 4
_PANEL = 430
_LEAST_PANE = 380
_SMALLEST_TO_DRAW_ON = 12  # pixels from cell to cell

Contender = tuple[Grid, Algorithm]


class Watch(Screen):
    """The screen that shows one algorithm step by step, or two side by side."""

    def __init__(
        self,
        app: App,
        contenders: Sequence[Contender],
        seed: int = 0,
        patience: float = DEFAULT_PATIENCE,
        **options: Any,
    ) -> None:
        """Start each contender's algorithm. `options` are passed on to `steps_of`."""
        super().__init__(app)
        self._contenders = list(contenders)
        self._seed = seed
        self._options = options
        self._patience = patience
        self.has_controls = True  # a GIF has none
        self.is_paused = False
        # Whose panel is shown. It is chosen by the first frame's width.
        self._inspected: int | None = None
        self.lenses = [grid_lens() for _ in contenders]
        self._resets: tuple[int, ...] = ()
        self._scrubber = Rect(0, 0, 0, 0)
        self._is_scrubbing = False
        self._brush: bool | None = None  # while a drag adds walls, or removes them
        self._since_look = 0.0  # s
        self._start()
        cells = self.playbacks[0].layers.inside.size
        self.pace = min(max(2 ** round(math.log2(cells**0.75 / 4)), 4), FASTEST)

    @property
    def playbacks(self) -> Sequence[Playback]:
        return self._timeline.playbacks

    @property
    def is_over(self) -> bool:
        return self._timeline.is_over

    def restart(self) -> None:
        self.is_paused = False
        self._resets = ()
        self._run_again(0)

    def actions(self) -> list[Action]:
        mouse_keys = []
        if self.playbacks[0].algorithm.is_mms:
            mouse_keys.append(Action("X", "reset button", self._press_reset))
        return [
            Action("Space", "resume" if self.is_paused else "pause", self._toggle_pause, "A"),
            Action("Left", "", lambda: self.arrow(Heading.WEST), "Y"),
            Action("Right", "one step", lambda: self.arrow(Heading.EAST), "X"),
            Action("E", "end", lambda: self._timeline.seek(END)),
            *slower_and_faster(self._change_pace, f"{self.pace} a second"),
            Action("R", "again", self.restart, "Start"),
            *mouse_keys,
            Action("I", "panel", self._inspect_next),
            self.zoom_key,
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        if heading is Heading.EAST:
            self.is_paused = True
            self._timeline.step_on()
        elif heading is Heading.WEST:
            self.is_paused = True
            self._timeline.step_back()

    def mouse_down(self, pixel: complex) -> None:
        self._is_scrubbing = bool(
            self._scrubber.inflate(2 * _PAD, 0).collidepoint(pixel.real, pixel.imag)
        )
        camera = self.lenses[0].camera
        spot = self._spot_under(pixel)
        self._brush = None
        if spot is not None and camera and camera.scale >= _SMALLEST_TO_DRAW_ON:
            is_wall = has_wall_at(self._contenders[0][0], spot)
            self._brush = None if is_wall is None else not is_wall
        self.mouse_dragged(pixel, 0j)

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        if self._is_scrubbing:
            share = min((pixel.real - self._scrubber.left) / self._scrubber.width, 1)
            self.is_paused = True
            self._timeline.seek(round(share * self._timeline.length))
        elif self._brush is not None:
            self._draw_wall(pixel, self._brush)
        elif by:
            for lens in self.lenses:
                lens.drag(by)

    def open_file(self, path: str) -> bool:
        maze = maze_named(path)
        contenders = [(maze, algorithm) for _, algorithm in self._contenders]
        self.app.replace(Watch(self.app, contenders, self._seed, self._patience))
        return True

    def advance(self, seconds: float) -> None:
        timeline = self._timeline
        self._since_look += seconds
        if self._since_look > _LOOK_AT_FILE:
            self._since_look = 0.0
            if any(record.is_stale for record in self._users_records):
                self._run_again(timeline.position if self.is_paused else 0)
                return
        budget = _SEEKING if timeline.is_seeking else _PLAYING
        if self.has_controls:
            may_scrub = self.is_paused or self._users_records
            timeline.look_ahead(_SEEKING / 10 if may_scrub else _LOOKING_AHEAD)
        timeline.play(
            0 if self.is_paused else seconds * self.pace,
            budget if self.app.in_real_time else math.inf,
        )

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        if self.has_controls:
            if self._inspected is None:
                has_room = area.width >= _PANEL + _LEAST_PANE * len(self._panes)
                self._inspected = 0 if has_room or len(self._panes) == 1 else len(self._panes)
            if self._inspected < len(self.playbacks):
                strip, area = split(area, "right", min(_PANEL, area.width * 2 // 5))
                is_slow = self.is_paused or self.pace <= _READABLE_PACE
                Inspector(canvas, strip).show(self.playbacks[self._inspected], is_slow=is_slow)
            strip, area = split(area, "bottom", _SCRUBBER)
            self._draw_scrubber(canvas, strip)
        width = area.width // len(self._panes)
        for pane in self._panes[:-1]:
            own, area = split(area, "left", width)
            gutter, own = split(own, "right", _GUTTER)
            canvas.box(gutter, theme.PANEL)
            pane.draw(canvas, own, seconds)
        self._panes[-1].draw(canvas, area, seconds)

    def close(self) -> None:
        self._timeline.close()

    def _start(self) -> None:
        playbacks = []
        for maze, algorithm in self._contenders:
            playback = playback_of(
                maze,
                _with_resets(algorithm, self._resets),
                self._seed,
                in_real_time=self.app.in_real_time,
                patience=self._patience,
                **self._options,
            )
            playbacks.append(playback)
        self._timeline = Timeline(playbacks)
        self._panes = [Pane(*pair) for pair in zip(playbacks, self.lenses, strict=True)]

    def _run_again(self, position: float) -> None:
        """Run the algorithms afresh, and go to that position."""
        self.close()
        self._start()
        self._timeline.seek(int(position))

    @property
    def _users_records(self) -> list[UserRecord]:
        return [playback.users_record for playback in self.playbacks if playback.users_record]

    def _spot_under(self, pixel: complex) -> complex | None:
        spots = (pane.spot_under(pixel) for pane in self._panes)
        return next((spot for spot in spots if spot is not None), None)

    def _draw_wall(self, pixel: complex, is_wall: bool) -> None:
        if (spot := self._spot_under(pixel)) is None:
            return
        contenders = [(with_wall_at(maze, spot, is_wall), one) for maze, one in self._contenders]
        if contenders[0][0] is not self._contenders[0][0]:
            self._contenders = contenders
            panes = self._panes
            self._run_again(END if self.is_over else self._timeline.position)
            for new, old in zip(self._panes, panes, strict=True):
                new.take_over(old)

    def _draw_scrubber(self, canvas: Canvas, strip: Rect) -> None:
        canvas.box(strip, theme.PANEL)
        track = strip.inflate(-2 * _PAD, 0)
        self._scrubber = canvas.pixels(track)
        line = track.inflate(0, 4 - _SCRUBBER)
        share = min(self._timeline.position / max(self._timeline.length, 1), 1)
        canvas.box(line, theme.KEY)
        canvas.box(split(line, "left", round(share * line.width))[0], theme.TRAIL)
        canvas.box(
            Rect(line.left + share * line.width - 6, line.centery - 6, 12, 12), theme.TEXT, 6
        )

    def _toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self._timeline.stop_seeking_the_end()

    def _inspect_next(self) -> None:
        """Show each algorithm's panel in turn, and then none."""
        self._inspected = ((self._inspected or 0) + 1) % (len(self.playbacks) + 1)

    def _press_reset(self) -> None:
        """Run the mouse again, with the reset button pressed at this step."""
        step = max(self.playbacks[0].steps, 1)
        self._resets = (*(earlier for earlier in self._resets if earlier < step), step)
        self._run_again(step)

    def _change_pace(self, factor: float) -> None:
        self.pace = min(max(round(self.pace * factor), SLOWEST), FASTEST)


def _with_resets(algorithm: Any, resets: tuple[int, ...]) -> Algorithm:
    """Return an mms mouse whose reset button is pressed after these steps. Others have none."""
    if not algorithm.is_mms:
        return algorithm
    return mms_algorithm(replace(algorithm.program, resets=resets))
