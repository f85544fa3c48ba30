"""The screen for watching algorithms solve a grid maze."""

import math
from collections.abc import Sequence
from typing import Any

from pygame import Rect

from mazebot.maze.grid import Heading
from mazebot.maze.tower import Grid
from mazebot.outcome import Outcome
from mazebot.play.algorithms import GAME_ALGORITHMS, title_of
from mazebot.play.playback import Playback
from mazebot.play.recipe import maze_named
from mazebot.solvers.pledge import Pledge
from mazebot.view.grid.tiles import RunnerSprite, Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen, slower_and_faster
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import signed

SLOWEST, FASTEST = 1, 2048  # steps a second

_BUDGET = 0.0008  # s of a frame, for all the stepping
_HEAD, _FOOT, _PAD, _GUTTER = 38, 42, 18, 4

Entry = tuple[Grid, str]  # a maze and an algorithm's name


class Watch(Screen):
    """The screen that shows one algorithm step by step, or two side by side."""

    def __init__(self, app: App, entries: Sequence[Entry], seed: int = 0, **options: Any) -> None:
        """Start each entry's algorithm. `options` are passed on to `steps_of`."""
        super().__init__(app)
        self._entries, self._seed, self._options = entries, seed, options
        self.restart()
        cells = self.playbacks[0].sheet.inside.size
        self.pace = min(max(2 ** round(math.log2(cells**0.75 / 4)), 4), FASTEST)

    def restart(self) -> None:
        self.playbacks = [Playback(*entry, self._seed, **self._options) for entry in self._entries]
        self.lenses = [grid_lens() for _ in self.playbacks]
        self.is_paused = False
        self._sprites = [RunnerSprite(one.runner, one.sheet, theme.ROBOT) for one in self.playbacks]

    @property
    def is_over(self) -> bool:
        return all(playback.solution for playback in self.playbacks)

    def actions(self) -> list[Action]:
        return [
            Action("Space", "resume" if self.is_paused else "pause", self._toggle_pause, "A"),
            Action("Right", "one step", self._step, "X"),
            *slower_and_faster(self._change_pace, f"{self.pace} a second"),
            Action("R", "again", self.restart, "Start"),
            self.zoom_key,
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        if heading is Heading.EAST:
            self._step()

    def mouse_dragged(self, pixel: complex, by: complex) -> None:
        for lens in self.lenses:
            lens.drag(by)

    def open_file(self, path: str) -> bool:
        maze = maze_named(path)
        self.app.replace(
            Watch(self.app, [(maze, algorithm) for _, algorithm in self._entries], self._seed)
        )
        return True

    def advance(self, seconds: float) -> None:
        budget = _BUDGET / len(self.playbacks) if self.app.in_real_time else math.inf
        for playback in [] if self.is_paused else self.playbacks:
            playback.advance(seconds * self.pace, budget)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        width, rest = area.width // len(self.playbacks), area
        for number, (playback, sprite) in enumerate(
            zip(self.playbacks, self._sprites, strict=True)
        ):
            is_last = playback is self.playbacks[-1]
            pane, rest = split(rest, "left", rest.width if is_last else width)
            head, pane = split(pane, "top", _HEAD)
            foot, board = split(pane, "bottom", _FOOT)
            _heading(canvas, head, playback)
            canvas.box(foot, theme.PANEL)
            _rule(canvas, foot.inflate(-2 * _PAD, 0), playback)
            sprite.glide(seconds)
            if not is_last:
                gutter, board = split(board, "right", _GUTTER)
                canvas.box(gutter, theme.PANEL)
            part = canvas.part(board)
            tiles = Tiles(
                part, playback.sheet, self.lenses[number], sprite.position, seconds
            ).draw()
            if playback.is_walker:
                tiles.draw_runner(sprite)

    def _toggle_pause(self) -> None:
        self.is_paused ^= True

    def _step(self) -> None:
        self.is_paused = True
        for playback in self.playbacks:
            playback.step()

    def _change_pace(self, factor: float) -> None:
        self.pace = min(max(round(self.pace * factor), SLOWEST), FASTEST)


def _heading(canvas: Canvas, strip: Rect, playback: Playback) -> None:
    canvas.box(strip, theme.PANEL)
    inner, algorithm = strip.inflate(-2 * _PAD, 0), GAME_ALGORITHMS[playback.algorithm]
    counts = f"{playback.runner.moves} moves" if playback.is_walker else f"{playback.steps} steps"
    if getattr(algorithm, "walker", None) is Pledge:
        counts = f"counter {signed(playback.runner.counter)}   {counts}"
    room = canvas.text(counts, theme.FAINT, midright=inner.midright).left - inner.left - 4
    canvas.text(
        title_of(playback.algorithm), size=theme.TITLE_SIZE, room=room, midleft=inner.midleft
    )


def _rule(canvas: Canvas, room: Rect, playback: Playback) -> None:
    """Draw the rule that the algorithm has just applied or, at the end, its result."""
    text, colour = playback.state.rule, theme.TEXT
    if solution := playback.solution:
        colour = theme.GOOD if solution.outcome is Outcome.SOLVED else theme.BAD
        if unfilled := playback.unfilled:
            text, colour = f"{unfilled} cells of loops are left, so a wave had to finish", theme.BAD
        elif solution.length is not None:
            text += f": the route is {solution.length} moves"
            text += f" and costs {solution.cost:g}" * (solution.cost != solution.length)
    text = text[:1].upper() + text[1:]
    height = min(canvas.height_of(text, room.width, theme.SMALL_SIZE), room.height)
    canvas.paragraph(text, room.inflate(0, height - room.height).move(0, 3), colour)
