"""The workshop's wall: thirty small mazes, with one program running in all of them."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from mazebot.maze.cells.grid import Maze
from mazebot.play.workshop.card_run import CardRun, Ending
from mazebot.play.workshop.cards import CardProgram
from mazebot.view.grid.miniature import Miniature
from mazebot.view.ui import character, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import Look

_FIRST_PACE = 8.0  # cards a second
_SPEEDING_UP = 14.0  # cards a second, each second
_MOST_A_FRAME = 2  # cards, unless the frame is a long one
_NEW_PICTURES_A_FRAME = 3
_GAP = 6


class WallOfMazes:
    """The mazes and their runs. It begins slowly, so that the first steps can be followed."""

    def __init__(self, mazes: Sequence[Maze], look: Look) -> None:
        self._mazes = mazes
        self._look = look
        self._pictures: dict[int, Miniature] = {}
        self.runs: list[CardRun] = []
        self._age = 0.0  # s
        self._pending = 0.0  # cards

    @property
    def is_over(self) -> bool:
        return bool(self.runs) and all(run.ending for run in self.runs)

    @property
    def failures(self) -> list[CardRun]:
        return [run for run in self.runs if run.ending not in (None, Ending.OUT)]

    @property
    def solved(self) -> int:
        return sum(run.ending is Ending.OUT for run in self.runs)

    def run(self, program: CardProgram) -> None:
        self.clear()
        self.runs = [CardRun(maze, program) for maze in self._mazes]

    def clear(self) -> None:
        self.runs = []
        self._age = 0.0
        self._pending = 0.0
        for picture in self._pictures.values():
            picture.wipe()

    def advance(self, seconds: float) -> None:
        self._age += seconds
        pace = _FIRST_PACE + _SPEEDING_UP * self._age
        due, self._pending = divmod(self._pending + seconds * pace, 1)
        cards = min(int(due), max(_MOST_A_FRAME, round(100 * seconds)))
        for run in self.runs:
            for _ in range(cards):
                if not run.ending:
                    run.step()

    def draw(self, canvas: Canvas, area: Rect, open_one: Callable[[int], object]) -> None:
        count = len(self._mazes)

        def side_with(columns: int) -> float:
            return min(area.w / columns, area.h / math.ceil(count / columns))

        columns = max(range(1, count + 1), key=side_with)
        rows = math.ceil(count / columns)
        side = max(min(area.w // columns, area.h // rows), 2 * _GAP + 2)
        corner = area.centerx - columns * side // 2, area.centery - rows * side // 2
        may_make = _NEW_PICTURES_A_FRAME  # all at once would stall a frame
        for number, maze in enumerate(self._mazes):
            row, column = divmod(number, columns)
            rect = Rect(corner, (side, side)).move(column * side, row * side).inflate(-_GAP, -_GAP)
            inner = canvas.pixels(rect.inflate(-4, -4))
            if number not in self._pictures or self._pictures[number].size != inner.size:
                if not may_make:
                    continue
                may_make -= 1
                self._pictures[number] = Miniature(maze, inner.size, self._look)
            is_hovered = canvas.clickable(rect, partial(open_one, number))
            self._draw_one(canvas, rect, inner, number, is_hovered=is_hovered)

    def _draw_one(
        self, canvas: Canvas, rect: Rect, inner: Rect, number: int, *, is_hovered: bool
    ) -> None:
        picture = self._pictures[number]
        maze = self._mazes[number]
        cell = maze.start
        heading = maze.start_heading
        mood = Mood.CALM
        moves = 0
        if self.runs:
            run = self.runs[number]
            picture.draw_walk(run.walk, len(run.walk), theme.TRAIL)
            cell = run.walk[-1]
            heading = run.heading
            moves = run.moves
            mood = {None: Mood.CALM, Ending.OUT: Mood.GLAD}.get(run.ending, Mood.DIZZY)
        if is_hovered or mood is not Mood.CALM:
            edge = theme.GOOD if mood is Mood.GLAD else theme.BAD
            canvas.outline(rect, theme.TEXT if is_hovered else edge)
        canvas.surface.blit(picture.surface, inner)
        size = max(picture.pitch, 14)
        stride = moves / 4 if mood is Mood.CALM else self._age
        mouse = character.image_of(theme.ROBOT, heading.direction, size, mood, stride)
        canvas.surface.blit(mouse, mouse.get_rect(center=picture.pixel(cell)).move(inner.topleft))
