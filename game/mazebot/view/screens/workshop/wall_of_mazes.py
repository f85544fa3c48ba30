"""The workshop's wall: thirty small mazes, with one program running in all of them."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from mazebot.maze.cells.grid import Maze
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram, RuleCard
from mazebot.view.grid.miniature import Miniature
from mazebot.view.ui import character, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.theme import Colour

_FIRST_PACE = 8.0  # cards a second
_SPEEDING_UP = 14.0  # cards a second, each second
_MOST_A_FRAME = 2  # cards, unless the frame is a long one
_NEW_PICTURES_A_FRAME = 3
_GAP = 6
_STATUS = 24


class WallOfMazes:
    """The mazes and their runs. It begins slowly, so that the first steps can be followed."""

    def __init__(
        self,
        mazes: Sequence[Maze],
        look: Look = USUAL,
        clock: int | None = None,
        own_maze: Maze | None = None,
    ) -> None:
        """The player's own maze comes last, and does not count: no card may be able to solve it."""
        self.mazes = [*mazes, own_maze] if own_maze else list(mazes)
        self.runs: list[CardRun] = []
        self._count = len(mazes)
        self._look = look
        self._clock = clock
        self._pictures: dict[int, Miniature] = {}
        self._age = 0.0  # s
        self._pending = 0.0  # cards

    @property
    def is_over(self) -> bool:
        return bool(self.runs) and all(run.verdict for run in self.runs)

    @property
    def failures(self) -> list[CardRun]:
        return [run for run in self.runs[: self._count] if run.has_failed]

    @property
    def moves(self) -> int:
        return sum(run.moves for run in self.runs[: self._count])

    @property
    def unused(self) -> list[RuleCard]:
        """The cards that no maze has needed, once all the runs are over."""
        program = self.runs[0].program if self.is_over else ()
        return [card for card in program if not any(card in run.used for run in self.runs)]

    def new_run(self, number: int, program: CardProgram) -> CardRun:
        return CardRun(self.mazes[number], program, self._clock if number < self._count else None)

    def run(self, program: CardProgram) -> None:
        self.clear()
        self.runs = [self.new_run(number, program) for number in range(len(self.mazes))]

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
                if not run.verdict:
                    run.step()

    def draw(self, canvas: Canvas, area: Rect, open_one: Callable[[int], object]) -> None:
        count = len(self.mazes)
        canvas.box(area, self._look.background)
        status, area = split(area, "top", _STATUS)
        canvas.text(*self._status(), theme.SMALL_SIZE, center=status.center)
        area = area.inflate(-2 * _GAP, 0)

        def side_with(columns: int) -> float:
            return min(area.w / columns, area.h / math.ceil(count / columns))

        # A row that is not full leaves room for the name of the player's own maze.
        options = [n for n in range(1, count + 3) if count == self._count or 0 < count % n < n - 1]
        columns = max(options, key=side_with)
        rows = math.ceil(count / columns)
        side = max(min(area.w // columns, area.h // rows), 2 * _GAP + 2)
        corner = area.centerx - columns * side // 2, area.centery - rows * side // 2
        may_make = _NEW_PICTURES_A_FRAME  # all at once would stall a frame
        for number, maze in enumerate(self.mazes):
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
            if number == self._count:
                beside = rect.right + _GAP, rect.centery
                canvas.text("Your trap", theme.FAINT, theme.TINY_SIZE, midleft=beside)

    def _status(self) -> tuple[str, Colour]:
        if not self.runs:
            return "", theme.FAINT
        solved = sum(run.has_arrived for run in self.runs[: self._count])
        text = f"{solved} of {self._count} solved"
        if self.failures:
            return text, theme.BAD
        if not self.is_over:
            return text, theme.FAINT
        text += f", in {self.moves} moves"
        for own in self.runs[self._count :]:
            text += ". Your trap too!" if own.has_arrived else ". Not your trap."
        return text, theme.GOOD

    def _draw_one(
        self, canvas: Canvas, rect: Rect, inner: Rect, number: int, *, is_hovered: bool
    ) -> None:
        picture = self._pictures[number]
        maze = self.mazes[number]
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
            if run.verdict:
                mood = Mood.GLAD if run.has_arrived else Mood.DIZZY
        if is_hovered or mood is not Mood.CALM:
            edge = theme.GOOD if mood is Mood.GLAD else theme.BAD
            canvas.outline(rect, theme.TEXT if is_hovered else edge)
        canvas.surface.blit(picture.surface, inner)
        size = max(picture.pitch, 14)
        stride = moves / 4 if mood is Mood.CALM else self._age
        mouse = character.image_of(theme.ROBOT, heading.direction, size, mood, stride)
        canvas.surface.blit(mouse, mouse.get_rect(center=picture.pixel(cell)).move(inner.topleft))
