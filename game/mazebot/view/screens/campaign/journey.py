"""The campaign's map: a path through six chapters, with a picture of each stop."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play.campaign.chapters import Stop, chapter_of, chapters, stops
from mazebot.play.campaign.fresh_mazes import on_its_floor
from mazebot.play.campaign.level import Level
from mazebot.play.campaign.traps import Trap
from mazebot.play.saves import MOST_STARS
from mazebot.play.workshop.puzzles import Puzzle
from mazebot.view.grid.miniature import Miniature
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.campaign.lesson_in_robot import LessonInRobot
from mazebot.view.screens.campaign.lesson_on_foot import LessonOnFoot
from mazebot.view.screens.campaign.lesson_parts import story_of
from mazebot.view.screens.campaign.trap_board import TrapBoard
from mazebot.view.screens.workshop.workshop import Workshop
from mazebot.view.ui import character, panel, shapes, theme
from mazebot.view.ui.camera import eased
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import LOOKS, Look
from mazebot.view.ui.sounds import Sound

_HEAD = 64
_NAMES = 150
_PAD = 16
_TALLEST = 110
_ROOM_FOR_A_TITLE = 135
_KINDS = {Level: "Be the algorithm", Puzzle: "Workshop", Trap: "Set the trap"}
_WALKING = 0.09  # s


class Journey(Screen):
    """The screen on which a stop is chosen: a level, a puzzle or a trap.

    No stop is locked, so a teacher can begin anywhere.
    """

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._stops = stops()
        self._places = [  # the row and the column of each stop
            (row, column)
            for row, chapter in enumerate(chapters())
            for column in range(len(chapter.stops))
        ]
        self.chosen = self._first_unplayed(self._stops)
        self._map: tuple[object, pygame.Surface] | None = None
        self._mouse_at: complex | None = None
        self._stride = 0.0

    def actions(self) -> list[Action]:
        play = Action("Enter", "play", lambda: self.play(self.chosen), "A")
        return [arrows("choose"), play, self.back_key]

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        row, column = self._places[self.chosen]
        in_row = [n for n, place in enumerate(self._places) if place[0] == row + down]
        if across:
            self.chosen = min(max(self.chosen + across, 0), len(self._stops) - 1)
        elif in_row:
            self.chosen = in_row[min(column, len(in_row) - 1)]
        self.app.sounds.play(Sound.STEP)

    def play_next_puzzle(self) -> None:
        self.play(self._first_unplayed([stop for stop in self._stops if isinstance(stop, Puzzle)]))

    def play(self, number: int) -> None:
        stop = self._stops[number]
        self.chosen = number
        self.app.back_to(self)
        onward = Action("Enter", "the campaign", partial(self.app.back_to, self), "A")
        if number + 1 < len(self._stops):
            onward = Action("Enter", "next", partial(self.play, number + 1), "A")
        setting = Setting(LOOKS[chapter_of(stop).look], onward)
        if isinstance(stop, Level):
            lesson = LessonInRobot if stop.sight else LessonOnFoot
            screen = lesson(self.app, stop, setting)
            self.app.open(screen)
            screen.show_card(story_of(stop, screen))
        elif isinstance(stop, Puzzle):
            self.app.open(Workshop(self.app, stop, setting))
        else:
            self.app.open(TrapBoard(self.app, stop, setting))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        head, body = split(area, "top", _HEAD)
        won = [self.app.saves.stars(stop.name) for stop in self._stops]
        key = canvas.pixels(area).size, won
        if not self._map or self._map[0] != key:
            self._draw_map(canvas, area, body, won)
            self._map = key, canvas.part(area).copy()
        canvas.surface.blit(self._map[1], (0, 0))
        for row, chapter in enumerate(chapters()):
            band = _band(body, row)
            look = LOOKS[chapter.look]
            left = band.left + _PAD, band.centery
            canvas.text(chapter.title, look.wall, theme.HEADING_SIZE, midleft=left)
        named = self.chosen
        for number, stop in enumerate(self._stops):
            rect = self._picture_rect(body, number)
            if canvas.clickable(rect.inflate(16, 16), partial(self.play, number)):
                named = number
                canvas.outline(rect.inflate(8, 8), theme.TEXT)
            if _spacing(body) >= _ROOM_FOR_A_TITLE:
                below = rect.centerx, rect.bottom + 20
                canvas.text(stop.title, theme.FAINT, theme.TINY_SIZE, midtop=below)
        self._draw_mouse(canvas, self._picture_rect(body, self.chosen), seconds)
        self._draw_head(canvas, head.inflate(-2 * _PAD, 0), self._stops[named], won)

    def _first_unplayed(self, among: Sequence[Stop]) -> int:
        """Return the number of the first of these stops that has no stars, or else of the last."""
        unplayed = (stop for stop in among if not self.app.saves.stars(stop.name))
        name = next(unplayed, among[-1]).name
        return [stop.name for stop in self._stops].index(name)

    def _draw_head(self, canvas: Canvas, head: Rect, stop: Stop, won: list[int]) -> None:
        title = canvas.text(stop.title, size=theme.TITLE_SIZE, midleft=head.midleft)
        kind = title.right + _PAD, title.bottom - 1
        canvas.text(_KINDS[type(stop)], theme.NEUTRAL, bottomleft=kind)
        tally = f"{sum(won)} of {MOST_STARS * len(won)} stars"
        canvas.text(tally, theme.FAINT, midright=head.midright)

    def _draw_mouse(self, canvas: Canvas, rect: Rect, seconds: float) -> None:
        canvas.outline(rect.inflate(8, 8), theme.ACCENT)
        aim = complex(rect.left - 20, rect.centery) * canvas.scale
        at = self._mouse_at or aim
        step = (aim - at) * eased(seconds, _WALKING)
        at += step
        self._mouse_at = at
        self._stride += seconds / 2 + abs(step) / 40
        facing = step.conjugate() if abs(step) > 1 else 1
        size = round(36 * canvas.scale) + 1
        mouse = character.image_of(theme.ROBOT, facing, size, Mood.CALM, self._stride)
        canvas.surface.blit(mouse, mouse.get_rect(center=(round(at.real), round(at.imag))))

    def _draw_map(self, canvas: Canvas, area: Rect, body: Rect, won: list[int]) -> None:
        """Draw all that stays still. It takes too long to be done for every frame."""
        canvas.box(area, theme.PANEL)
        for row, chapter in enumerate(chapters()):
            look = LOOKS[chapter.look]
            band = _band(body, row)
            canvas.box(band, look.background)
            first = self._picture_rect(body, self._places.index((row, 0)))
            for x in range(first.left - 12, band.right - _PAD, 12):
                wave = 7 * math.sin(math.tau * (x - first.centerx) / _spacing(body))
                dot = [(theme.blend(look.floor, look.wall, 0.4), shapes.disc(2.2))]
                canvas.shape(dot, (x, first.centery + wave))
        for number, stop in enumerate(self._stops):
            rect = self._picture_rect(body, number)
            look = LOOKS[chapter_of(stop).look]
            _draw_picture(canvas, rect, stop, look)
            panel.stars(canvas, won[number], (rect.centerx - 14, rect.bottom + 12), 6)

    def _picture_rect(self, body: Rect, number: int) -> Rect:
        row, column = self._places[number]
        band = _band(body, row)
        spacing = _spacing(body)
        side = max(band.height - (48 if spacing >= _ROOM_FOR_A_TITLE else 30), 4)
        left = band.left + _NAMES + _PAD + column * spacing + (spacing - side) // 2
        return Rect(left, band.top + 8, side, side)


def _band(body: Rect, row: int) -> Rect:
    height = min(body.height // len(chapters()), 2 * _TALLEST)
    return Rect(body.left, body.top + row * height, body.width, height)


def _spacing(body: Rect) -> int:
    return (body.width - _NAMES - 2 * _PAD) // max(len(one.stops) for one in chapters())


def _draw_picture(canvas: Canvas, rect: Rect, stop: Stop, look: Look) -> None:
    """Draw a level as its maze, a workshop as cards, and a trap as a mouse in a ring."""
    canvas.box(rect, look.floor, 5)
    part = canvas.part(rect)
    unit = rect.height / 10
    if isinstance(stop, Level):
        part.blit(Miniature(on_its_floor(stop.maze), part.get_size(), look, 0).surface, (0, 0))
    elif isinstance(stop, Puzzle):
        rows = min(len(stop.solution), 4)
        for row in range(rows):
            card = Rect(0, 0, 7 * unit, 1.6 * unit)
            card.center = rect.centerx, round(rect.centery + 2.1 * unit * (row - (rows - 1) / 2))
            canvas.box(card, look.wall if row else theme.ACCENT, 2)
    else:
        canvas.shape([(look.wall, shapes.ring(4.3 * unit, 3.7 * unit))], rect.center)
        mouse = character.image_of(theme.RIVAL, 1j, part.get_height() * 2 // 3 + 1, Mood.DIZZY, 0)
        part.blit(mouse, mouse.get_rect(center=part.get_rect().center))
