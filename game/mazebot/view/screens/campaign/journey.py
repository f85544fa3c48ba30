"""The campaign's map: a row of four stops for each chapter, and a row of side trips."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from mazebot.maze.cells.grid import Heading, Maze
from mazebot.play.campaign.chapters import Stop, chapters, side_trips, stops
from mazebot.play.campaign.level import Level
from mazebot.play.campaign.puzzle import Puzzle
from mazebot.play.campaign.robot_trial import RobotTrial
from mazebot.play.campaign.shelf import stored_maze
from mazebot.play.campaign.trap import Trap, is_fair
from mazebot.play.saves import MOST_STARS
from mazebot.view.grid.miniature import Miniature
from mazebot.view.screen import Action, App, Card, Screen, arrows
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.campaign.lesson_in_robot import LessonInRobot
from mazebot.view.screens.campaign.lesson_on_foot import LessonOnFoot
from mazebot.view.screens.campaign.lesson_parts import story_of
from mazebot.view.screens.campaign.puzzle_workshop import PuzzleWorkshop
from mazebot.view.screens.campaign.trap_board import TrapBoard
from mazebot.view.screens.campaign.trial_drive import TrialDrive
from mazebot.view.ui import character, icons, panel, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import LOOKS, Look
from mazebot.view.ui.sounds import Sound

_HEAD = 52
_NAMES = 128
_PAD = 12
_COLUMNS = 4
_ROOM_FOR_TITLES = 250  # the width of a stop that can show its title too
_VERBS = {Level: "Walk", Puzzle: "Build", Trap: "Break", RobotTrial: "Drive"}
_NOT_READY = "Your program must first get through this chapter's thirty mazes."


class _Row(NamedTuple):
    """A row of the map."""

    title: str
    look: Look


class Journey(Screen):
    """The screen on which a stop is chosen. No chapter is locked, so a class can begin anywhere."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._stops = stops()
        self._rows = [_Row(chapter.title, LOOKS[chapter.look]) for chapter in chapters()]
        self._rows.append(_Row("Side trips", LOOKS["hedges"]))
        unplayed = (n for n, stop in enumerate(self._stops) if not app.saves.stars(stop.name))
        self.chosen = next(unplayed, 0)
        self._pointer = app.controls.pointer  # only a mouse that moves chooses a stop
        self._map: tuple[object, pygame.Surface] | None = None

    def actions(self) -> list[Action]:
        play = Action("Enter", "play", lambda: self.play(self.chosen), "A")
        return [arrows("choose"), play, self.back_key]

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        chosen = self.chosen + across + _COLUMNS * down
        if 0 <= chosen < len(self._stops):
            self.chosen = chosen
        self.app.sounds.play(Sound.STEP)

    def play(self, number: int) -> None:
        app = self.app
        stop = self._stops[number]
        self.chosen = number
        app.back_to(self)
        setting = self._setting_of(number)
        if isinstance(stop, Level):
            screen = (LessonInRobot if stop.is_driven else LessonOnFoot)(app, stop, setting)
            app.open(screen)
            screen.show_card(story_of(stop, screen))
        elif isinstance(stop, Puzzle):
            app.open(PuzzleWorkshop(app, stop, setting, self._maze_drawn_before(number)))
        elif isinstance(stop, RobotTrial):
            app.open(TrialDrive(app, stop, setting))
        elif stop.puzzle.is_solved_by(stop.puzzle.slot.load(app.saves)):
            app.open(TrapBoard(app, stop, setting))
        else:
            close = Action("Esc", "close", self.close_card, "B")
            self.show_card(Card(stop.title, [_NOT_READY], [setting.to_the_cards, close]))

    def resume(self) -> None:
        self.close_card()
        self._pointer = self.app.controls.pointer

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        head, body = split(area, "top", _HEAD)
        won = [self.app.saves.stars(stop.name) for stop in self._stops]
        key = canvas.pixels(area).size, canvas.scale, won
        if not self._map or self._map[0] != key:
            self._draw_map(canvas, area, body, won)
            self._map = key, canvas.part(area).copy()
        canvas.surface.blit(self._map[1], (0, 0))
        for number, row in enumerate(self._rows):
            left = body.left + _PAD, self._band(body, number).centery
            canvas.text(row.title, row.look.wall, theme.HEADING_SIZE, midleft=left)
        has_moved = self.app.controls.pointer != self._pointer
        self._pointer = self.app.controls.pointer
        for number, stop in enumerate(self._stops):
            tile = self._tile(body, number)
            if canvas.clickable(tile, partial(self.play, number)) and has_moved:
                self.chosen = number
            corner = _text_left(tile), tile.centery + 1
            canvas.text(_label_of(stop, tile), size=theme.SMALL_SIZE, bottomleft=corner)
        canvas.outline(self._tile(body, self.chosen), theme.ACCENT)
        self._draw_head(canvas, head.inflate(-2 * _PAD, 0), self._stops[self.chosen], won)

    def _setting_of(self, number: int) -> Setting:
        row, _ = divmod(number, _COLUMNS)
        onward = Action("Enter", "next", partial(self.play, number + 1), "A")
        if number + 1 in (len(self._stops), _COLUMNS * len(chapters())):
            onward = Action("Enter", "the campaign", partial(self.app.back_to, self), "A")
        cards = Action("Enter", "to the cards", partial(self.play, _COLUMNS * row + 1), "A")
        return Setting(self._rows[row].look, onward, cards)

    def _maze_drawn_before(self, number: int) -> Maze | None:
        row, _ = divmod(number, _COLUMNS)
        maze = stored_maze(self.app.saves, chapters()[row - 1].trap.name) if row else None
        return maze if maze and is_fair(maze) else None

    def _draw_head(self, canvas: Canvas, head: Rect, stop: Stop, won: list[int]) -> None:
        canvas.text(stop.title, size=theme.TITLE_SIZE, midleft=head.midleft)
        tally = f"{sum(won)} of {MOST_STARS * len(won)} stars"
        if others := self.app.saves.all_stars - sum(won):
            tally += f", and {others} from older stops"
        canvas.text(tally, theme.FAINT, theme.SMALL_SIZE, midright=head.midright)

    def _draw_map(self, canvas: Canvas, area: Rect, body: Rect, won: list[int]) -> None:
        """Draw all that stays still. It takes too long to be done for every frame."""
        canvas.box(area, theme.PANEL)
        for number, row in enumerate(self._rows):
            canvas.box(self._band(body, number), row.look.background)
        for number, stop in enumerate(self._stops):
            tile = self._tile(body, number)
            look = self._rows[number // _COLUMNS].look
            canvas.box(tile, look.floor, 5)
            picture, _ = split(tile, "left", _text_left(tile) - tile.left)
            side = max(picture.width - 12, 2)
            _draw_picture(canvas, picture.inflate(-12, side - picture.height), stop, look)
            panel.stars(canvas, won[number], (_text_left(tile) + 7, tile.centery + 11), 7)

    def _band(self, body: Rect, row: int) -> Rect:
        height = body.height // len(self._rows)
        return Rect(body.left, body.top + row * height, body.width, height)

    def _tile(self, body: Rect, number: int) -> Rect:
        row, column = divmod(number, _COLUMNS)
        _, band = split(self._band(body, row), "left", _NAMES)
        width = band.width // _COLUMNS
        return Rect(band.left + column * width, band.top + 4, width - 8, band.height - 8)


def _text_left(tile: Rect) -> int:
    return tile.left + min(tile.height, tile.width // 3)


def _label_of(stop: Stop, tile: Rect) -> str:
    if any(stop is level for level in side_trips()):
        return stop.title
    verb = _VERBS[type(stop)]
    return f"{verb}: {stop.title}" if tile.width >= _ROOM_FOR_TITLES else verb


def _draw_picture(canvas: Canvas, rect: Rect, stop: Stop, look: Look) -> None:
    """Draw a level as its maze, a puzzle as cards, a trap as a dizzy mouse, and the robot."""
    part = canvas.part(rect)
    size = max(part.get_height(), 2)
    if isinstance(stop, Level):
        image = Miniature(stop.maze, part.get_size(), look, 0).surface
    elif isinstance(stop, Trap):
        image = character.image_of(theme.RIVAL, 1j, size, Mood.DIZZY, 0)
    elif isinstance(stop, RobotTrial):
        image = icons.runner(theme.ROBOT, 0.0, size)
    else:
        for row in range(3):
            card = Rect(rect.left, rect.top + row * rect.height / 3, rect.width, rect.height / 3)
            canvas.box(card.inflate(-4, -3), look.wall if row else theme.ACCENT, 2)
        return
    part.blit(image, image.get_rect(center=part.get_rect().center))
