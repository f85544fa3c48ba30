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
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import levels
from mazebot.play.workshop.cards import CARDS
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.workshop.step_through import StepThrough
from tests.helpers import HANDED_IN
from tests.play.campaign.pupils import acts_of
from tests.play.workshop.test_workshop import PUZZLES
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


def a_program_fails_and_is_mended(player, camera):
    player.open_stop("workshop/tremaux")
    player.wait(1)
    workshop = player.screen
    camera.film(0.5)
    for card in PUZZLES["chalk"].solution:
        player.click(f"{card.when}:")
        camera.film(0.4)
    player.press("space")
    camera.film_until(lambda: isinstance(player.screen, StepThrough), 1.5)
    camera.film_until(lambda: player.screen.is_paused, 4)
    camera.film(1)
    player.press("return")
    player.click(f"{CARDS['old-chalk'].when}:")
    camera.film(0.4)
    player.press("right", "down", "down", "-", "-")
    camera.film(0.5)
    player.press("space")
    camera.film_until(lambda: workshop.wall.is_over, 1.5)
    camera.film(1.2)


def it_drives_the_robot(player, camera):
    player.open_stop("workshop/robot")
    player.build(PUZZLES["tremaux"].solution)
    player.press("d")
    camera.film_until(lambda: player.screen.is_over, 3)
    camera.film(0.6)


def the_player_is_the_algorithm(player, camera):
    player.open_stop("right-hand")
    player.press("return")
    attempt = player.screen.attempt
    acts = acts_of(levels()[1], attempt.runner.maze)
    for act in [act for act in acts if act.work is Work.MOVE]:
        wrong = sorted(set(attempt.runner.ways().values()) - {act.what})
        if attempt.runner.moves > 5 and wrong[1:] and not attempt.slips:
            player.act(Act(Work.MOVE, wrong[0]))
            camera.film(1.5)
            player.press("backspace")
        player.act(act)
        camera.film(0.16)
    camera.film(4)


def save_animation(path):
    random.seed(4)
    player = Player(size=SIZE)
    camera = Camera(player)
    for shot in (a_program_fails_and_is_mended, it_drives_the_robot, the_player_is_the_algorithm):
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
