"""Play the game for the README's animation, and the debugger for its picture.

`python -m tests.view.trailer FOLDER` saves both there.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from mazebot import load
from mazebot.algorithms.registry import algorithm_named
from mazebot.play.campaign.chapters import chapters
from mazebot.play.workshop.cards import CARDS
from mazebot.view.screens.debugger.watch import Watch
from tests.helpers import HANDED_IN
from tests.view.player import Player

SIZE = (960, 600)  # pixels
FRAME = 0.08  # s


class Camera:
    """A recorder of the player's window. Each shot has a palette of its own."""

    def __init__(self, player):
        self.player = player
        self.frames = []
        self._shot = []

    def film(self, seconds, speed=1):
        for _ in range(max(1, round(seconds / FRAME))):
            self.player.wait(FRAME * speed, FRAME * speed)
            pixels = pygame.image.tostring(pygame.display.get_surface(), "RGB")
            self._shot.append(Image.frombytes("RGB", SIZE, pixels))

    def film_until(self, condition, speed=1):
        while not condition():
            self.film(FRAME, speed)

    def cut(self):
        samples = self._shot[:: max(1, len(self._shot) // 6)] + self._shot[-1:]
        strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
        for number, sample in enumerate(samples):
            strip.paste(sample, (0, number * SIZE[1]))
        palette = strip.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
        self.frames += [frame.quantize(palette=palette, dither=0) for frame in self._shot]
        self._shot = []
        self.player.app.back_to(self.player.app.screens[0])
        self.player.wait(0)


def a_program_is_built(player, camera):
    player.open_stop("cellars/build")
    player.wait(1)
    wall = player.screen.wall
    camera.film(0.6)
    player.click_at(player.middle_of(CARDS["back"]))
    camera.film(0.5)
    here = player.middle_of(CARDS["right"])
    there = player.middle_of(CARDS["ahead"]) - 12j
    player.mouse(pygame.MOUSEBUTTONDOWN, here)
    for step in range(1, 7):
        player.mouse(pygame.MOUSEMOTION, here + (there - here) * step / 6)
        camera.film(FRAME)
    player.mouse(pygame.MOUSEBUTTONUP, there)
    player.press("space")
    camera.film_until(lambda: wall.is_over, 1.5)
    camera.film(1)


def it_is_broken(player, camera):
    player.open_stop("cellars/break")
    camera.film(2, 2)
    player.draw_walls(player.screen.answer)
    camera.film(2.5, 2)
    player.press("return")
    camera.film(2)


def it_drives_the_robot(player, camera):
    slot = chapters()[3].puzzle.slot
    slot.store(player.app.saves, slot.model)
    player.open_stop("spirals/drive")
    player.press("return")
    camera.film_until(lambda: player.screen.is_over, 4)
    camera.film(0.6)


def save_animation(path):
    random.seed(4)
    player = Player(size=SIZE)
    camera = Camera(player)
    for shot in (a_program_is_built, it_is_broken, it_drives_the_robot):
        shot(player, camera)
        camera.cut()
    first, *others = camera.frames
    first.save(path, save_all=True, append_images=others, duration=round(1000 * FRAME), loop=0)
    player.window.close()


def save_debugger(path):
    entry = load("island"), algorithm_named(str(HANDED_IN / "tremaux.py"))
    player = Player(lambda app: Watch(app, [entry]), (1280, 720))
    player.press("space", *["right"] * 24)
    player.wait(1)
    pygame.image.save(pygame.display.get_surface(), path)
    player.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MAZEBOT_DATA"]:
        save_animation(Path(sys.argv[1]) / "game.gif")
        save_debugger(Path(sys.argv[1]) / "debugger.png")
