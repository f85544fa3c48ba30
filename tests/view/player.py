"""A simulated user for tests, who only sends Pygame's events and reads the screen."""

import cmath
from itertools import combinations, pairwise

import numpy as np
import pygame

from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.lessons.lesson import Work
from mazebot.play.runner import move_between
from mazebot.view.grid.sprites import middle_of
from mazebot.view.screen import App
from mazebot.view.screens.free_play.result import Result
from mazebot.view.screens.menus.home import Home
from mazebot.view.window import Window

KEY_FOR_MOVE = {
    (0, -1, 0): "up",
    (1, 0, 0): "right",
    (0, 1, 0): "down",
    (-1, 0, 0): "left",
    (0, 0, 1): "u",
    (0, 0, -1): "d",
}


def keys_along(cells):
    return [KEY_FOR_MOVE[move_between(*pair)] for pair in pairwise(cells)]


class Player:
    """A simulated user at a window that has no display."""

    def __init__(self, first_screen=Home, size=(800, 600), own_algorithm=None):
        self.app = App(in_real_time=False, own_algorithm=own_algorithm)
        self.app.open(first_screen(self.app))
        self.window = Window(self.app, size)
        self.is_open = self.window.frame(0)

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def text(self):
        return " ".join(text for text, _ in self.window.canvas.texts)

    def wait(self, seconds, step=0.1):
        for _ in range(max(1, round(seconds / step))):
            self.is_open = self.window.frame(step if seconds else 0)

    def wait_for(self, condition, step=0.1, most=3000):
        for _ in range(most):
            if condition():
                return
            self.wait(step, step)
        raise AssertionError(f"it never came; the screen says: {self.text}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, **fields))

    def send(self, kind, **fields):
        self.post(kind, **fields)
        self.wait(0)

    def hold(self, name):
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(name))

    def release(self, name):
        self.send(pygame.KEYUP, key=pygame.key.key_code(name))

    def press(self, *names):
        for name in names:
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(name))
            self.release(name)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def press_to_move(self, steps, forwards, backwards):
        """Press one of two keys so many times, all within one frame."""
        key = pygame.key.key_code(forwards if steps > 0 else backwards)
        for _ in range(abs(steps)):
            self.post(pygame.KEYDOWN, key=key)
        self.send(pygame.KEYUP, key=key)

    def pad(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
            self.post(pygame.CONTROLLERBUTTONDOWN, button=button)
            self.send(pygame.CONTROLLERBUTTONUP, button=button)

    def stick(self, east, north):
        for axis, value in enumerate((east, -north)):
            self.send(pygame.CONTROLLERAXISMOTION, axis=axis, value=round(value * 32767))

    def mouse(self, kind, pixel):
        pos = round(pixel.real), round(pixel.imag)
        before = self.app.controls.pointer or pos
        self.send(kind, pos=pos, rel=np.subtract(pos, before), button=pygame.BUTTON_LEFT)

    def click_at(self, pixel):
        self.mouse(pygame.MOUSEBUTTONDOWN, pixel)
        self.mouse(pygame.MOUSEBUTTONUP, pixel)

    def click(self, label, nth=0):
        canvas = self.window.canvas
        rects = [rect for text, rect in canvas.texts if text == label]
        assert rects, f"no {label!r} in: {self.text}"
        self.click_at(complex(*canvas.pixels(rects[nth]).center))

    def drag(self, *pixels):
        self.mouse(pygame.MOUSEBUTTONDOWN, pixels[0])
        for pixel in pixels[1:]:
            self.mouse(pygame.MOUSEMOTION, pixel)
        self.mouse(pygame.MOUSEBUTTONUP, pixels[-1])

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def choose(self, label, value):
        """Set the row `label` of a form to `value`."""
        while self.screen.rows[self.screen.focus].label != label:
            self.press("down")
        if isinstance(value, int):
            self.press(*str(value))
        for _ in range(50):
            if self.screen[label] == value:
                return
            self.press("right")
        raise AssertionError(f"{label} has no {value}")

    def open_mode(self, name, **choices):
        self.click(name)
        if name == "Race":  # it has begun, and its form is behind it
            self.press("escape")
        for label, value in choices.items():
            self.choose(label.replace("_", " "), value)
        self.press("return")

    def open_stop(self, name):
        """From the main menu, open a stop of the campaign."""
        self.click("Campaign")
        number = [stop.name for stop in stops()].index(name)
        steps = number - self.screen.chosen
        self.press_to_move(steps, "right", "left")
        self.press("return")

    def wait_for_result(self):
        self.wait_for(lambda: isinstance(self.screen, Result))
        return self.screen.outcome

    def act(self, act):
        """Move, or pick a cell, in a level on foot."""
        if act.work is Work.PICK:
            layers = self.screen.attempt.runner.layers
            self.click_at(self.screen._tiles.pixel(middle_of(layers, act.what)))
        else:
            self.press(KEY_FOR_MOVE[act.what])

    def drive_through(self, spots):
        """Steer the robot with the arrows. It stops early if the screen changes."""
        screen = self.screen
        held = "up"
        for spot in spots:
            for _ in range(1000):
                ahead = screen.source.scene.pose.to_local(spot)
                if abs(ahead) < 0.1 or self.screen is not screen:
                    break
                bearing = cmath.phase(ahead)
                self.post(pygame.KEYUP, key=pygame.key.key_code(held))
                turn = "left" if bearing > 0 else "right"
                held = "up" if abs(bearing) < 0.2 else turn
                self.post(pygame.KEYDOWN, key=pygame.key.key_code(held))
                self.wait(0.05, 0.05)
            self.release(held)

    def middle_of(self, card):
        """The pixel in the middle of a card's first words."""
        canvas = self.window.canvas
        (rect,) = [
            rect
            for (text, rect), (following, _) in pairwise(canvas.texts)
            if (text, following) == (f"{card.when}:", card.then)
        ]
        return complex(*canvas.pixels(rect).center)

    def build(self, program):
        """In the workshop, drag cards until this is the program. The others go among the spare."""
        canvas = self.window.canvas
        for row, card in enumerate(program):
            have = self.screen.program
            if row >= len(have):
                self.click_at(self.middle_of(card))
            elif have[row] != card:
                self.drag(self.middle_of(card), self.middle_of(have[row]) - 5j * canvas.scale)
        for card in self.screen.program[len(program) :]:
            cross = canvas.surface.get_width() - 30 * canvas.scale
            self.click_at(complex(cross, self.middle_of(card).imag))
        assert self.screen.program == program

    def run_the_wall(self):
        wall = self.screen.wall
        self.press("space")
        self.wait_for(lambda: wall.is_over, 0.5)

    def wait_for_card(self, step=1):
        self.wait_for(lambda: self.screen.card, step)
        return self.screen.card

    def draw_walls(self, walls):
        """On a drawing board, click each wall: a cell and its side."""
        for (column, row), side in walls:
            middle = complex(column + 0.5, -row - 0.5) + side.direction / 2
            self.click_at(self.screen._tiles.pixel(middle))

    def walk(self, cells):
        self.press(*keys_along(cells))

    def follow_hints(self, most=2000):
        game = self.screen.game
        self.press("h")
        while game.hint and game.hint.move and game.player.moves < most:
            assert self.text.count(str(game.hint)[:20]) == 1
            self.press(KEY_FOR_MOVE[game.hint.move])

    def assert_text_fits(self, where=""):
        """No text is cut short, lies outside the window, or covers another."""
        canvas = self.window.canvas
        for text, rect in canvas.texts:
            assert canvas.rect.contains(rect), (where, text)
            assert "\N{HORIZONTAL ELLIPSIS}" not in text, (where, text)
        for (one, here), (other, there) in combinations(canvas.texts, 2):
            assert not here.colliderect(there), (where, one, other)

    def pixels_of(self, colour, area=None):
        surface = pygame.display.get_surface()
        part = surface.subsurface(area) if area else surface
        alike = pygame.mask.from_threshold(part, colour, (5, 5, 5))  # smoothing rounds down
        return alike.count()
