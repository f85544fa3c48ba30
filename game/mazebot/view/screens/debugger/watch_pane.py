"""One algorithm's part of the watch screen: its title, its maze, and what it has just done."""

import cmath
import math

from pygame import Rect

from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.user.tracing import Layer
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.play.debugger.playback import Playback
from mazebot.view.grid.annotations import Annotations
from mazebot.view.grid.sprites import RunnerSprite
from mazebot.view.grid.tiles import Tiles
from mazebot.view.screen import capitalised
from mazebot.view.screens.debugger.inspector import QUEUE_SHOWN
from mazebot.view.ui import theme
from mazebot.view.ui.camera import Lens
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.panel import signed
from mazebot.view.ui.theme import Colour

_HEAD = 38
_FOOT = 42
_PAD = 18


class _Sprite(RunnerSprite):
    """A sprite that follows a playback, whose runner is new after each rewind."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        super().__init__(playback.runner, playback.layers, theme.ROBOT)

    def _aim(self) -> tuple[complex, float]:
        self._runner = self._playback.runner
        if self._playback.state.pose is None:
            return super()._aim()
        column, row, eighths = self._playback.state.pose
        return complex(column + 0.5, -row - 0.5), cmath.pi * (2 - eighths) / 4


class Pane:
    """The drawing of one playback."""

    def __init__(self, playback: Playback, lens: Lens) -> None:
        self.playback = playback
        self._lens = lens
        self._sprite = _Sprite(playback)
        self._drawn: tuple[Tiles, complex] | None = None  # and the pixel of its top left

    def take_over(self, old: "Pane") -> None:
        """Go on from where that pane's picture was, so that nothing jumps in a drag."""
        self._drawn = old._drawn
        self._sprite.position = old._sprite.position
        self._sprite.yaw = old._sprite.yaw

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        head, area = split(area, "top", _HEAD)
        foot, board = split(area, "bottom", _FOOT)
        self._heading(canvas, head)
        canvas.box(foot, theme.PANEL)
        room = foot.inflate(-2 * _PAD, 0)
        text, colour = self._news()
        # A command of mms, and the name of a user's file, must stay as they were typed.
        algorithm = self.playback.algorithm
        is_command = algorithm.is_mms and not (self.playback.solution or self.playback.late_by)
        if not is_command and not text.startswith(algorithm.title):
            text = capitalised(text)
        height = min(canvas.height_of(text, room.width, theme.SMALL_SIZE), room.height)
        canvas.paragraph(text, room.inflate(0, height - room.height).move(0, 3), colour)

        self._sprite.glide(seconds)
        part = canvas.part(board)
        layers = self.playback.layers
        tiles = Tiles(part, layers, self._lens, self._sprite.position, seconds).draw()
        self._drawn = tiles, complex(*canvas.pixels(board).topleft)
        self._annotate(Annotations(part, tiles, layers))
        if self.playback.is_walker:
            tiles.draw_runner(self._sprite)

    def spot_under(self, pixel: complex) -> complex | None:
        """Return the column and the row, with their fractions, if the pixel is on this maze."""
        if self._drawn is None:
            return None
        tiles, corner = self._drawn
        if not tiles.holds(pixel - corner):
            return None
        return tiles.camera.on_floor(pixel - corner).conjugate()

    def _annotate(self, pen: Annotations) -> None:
        playback = self.playback
        if playback.algorithm.is_users:
            tables = playback.code.tables
            pen.walls(tables[Layer.WALL], self._is_wall)
            pen.loop(playback.solution.loop if playback.solution else ())
            pen.write(tables[Layer.PLACE], theme.TEXT, -0.2 + 0.26j)
            has_numbers = tables[Layer.PLACE] or tables[Layer.NUMBER]
            pen.write(tables[Layer.LABEL], theme.ACCENT, -0.22j if has_numbers else 0j)
        elif pen.is_legible and playback.state.queue and not playback.solution:
            queue = playback.state.queue(4 * QUEUE_SHOWN)
            sums = {c: f"{cost:.3g}+{rest:.3g}" for c, cost, rest in queue if rest is not None}
            pen.write(sums, theme.BACKGROUND, 0j)

    def _is_wall(self, one: Cell, other: Cell) -> bool:
        maze = self.playback.maze
        assert isinstance(maze, Maze)
        if one not in maze:
            one, other = other, one
        return not maze.is_open(one, Heading((other[0] - one[0], other[1] - one[1])))

    def _heading(self, canvas: Canvas, strip: Rect) -> None:
        canvas.box(strip, theme.PANEL)
        playback = self.playback
        inner = strip.inflate(-2 * _PAD, 0)
        counts = ""
        if playback.is_walker:
            counts = f"{playback.runner.moves} moves"
        elif playback.progress:
            counts = f"{playback.cells_searched} cells"
        if playback.algorithm.has_counter:
            counts = f"counter {signed(playback.runner.counter)}   {counts}"
        room = canvas.text(counts, theme.FAINT, midright=inner.midright).left - inner.left - 4
        title = playback.algorithm.title
        fits = canvas.width_of(title, theme.TITLE_SIZE) <= room
        canvas.text(
            title,
            size=theme.TITLE_SIZE if fits else theme.BODY_SIZE,
            room=room,
            midleft=inner.midleft,
        )

    def _news(self) -> tuple[str, Colour]:
        """Return the rule that the algorithm has just applied or, at the end, its result."""
        playback = self.playback
        if playback.users_record and (seconds := math.floor(playback.late_by)):
            trace = playback.users_record.unfinished_step
            where = f" in line {list(trace.lines)[-1]}" if trace and trace.lines else ""
            return f"no step for {seconds} s: a loop that never ends{where}?", theme.BAD
        if playback.solution is None:
            return playback.state.rule, theme.TEXT
        if unfilled := playback.unfilled:
            return f"{unfilled} cells of loops are left, so a wave had to finish", theme.BAD
        return _result_of(playback.solution)


def _result_of(solution: Solution) -> tuple[str, Colour]:
    text = solution.reason
    if solution.loop:
        text = f"it repeats this loop of {len(solution.loop) - 1} moves, over and over"
    elif solution.length is not None:
        text += f": the route is {solution.length} moves"
        if solution.cost != solution.length:
            text += f" and costs {solution.cost:g}"
    if solution.is_dearer:
        return f"{text}, but the cheapest costs {solution.least_cost:g}", theme.BAD
    return text, theme.GOOD if solution.outcome is Outcome.SOLVED else theme.BAD
