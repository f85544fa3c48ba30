"""Visit every screen in turn. `python -m tests.view.tour FOLDER` saves them as pictures."""

import os
import sys
import uuid
from functools import partial
from pathlib import Path

import pygame

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.play.campaign import levels
from mazebot.view.entry_points import review_of
from tests.bags.conftest import RECORDED
from tests.view.player import Player

SIZES = [(1280, 720), (800, 600)]


def menus_and_levels(player):
    player.wait(8, 0.25)
    yield "home"
    player.open_level(1)
    for number, level in enumerate(levels(), 1):
        yield f"level-{number:02}-story"
        if level.defeats:
            player.press("t", *"=" * 12)
            player.wait_for(lambda: player.screen.is_over)
            player.wait(1, 1)
            yield f"level-{number:02}-defeat"
            player.press("escape")
        player.press("return")
        if level.sight:
            player.hold("up")
            player.wait(1)
            yield f"level-{number:02}-driving"
            player.press("return", "=", "=", "=")
            player.wait(1.5)
            yield f"level-{number:02}-solver"
        else:
            player.press("space")
            player.follow_hints(most=level.par // 2)
            player.wait(12, 0.25)
            yield f"level-{number:02}-playing"
            player.press("h")
            player.follow_hints()
        player.wait_for(lambda: player.screen.card)
        yield f"level-{number:02}-end"
        player.press("return")
    yield "campaign"
    player.press("escape")


def modes(player):
    for name in ("Free play", "Race", "Watch", "Drive", "Editor"):
        player.click(name)
        yield f"setup-{name.lower().replace(' ', '-')}"
        player.press("escape")
    player.open_mode("Race", Tools="pledge", Rival="ball-of-string", Loops=0)
    player.follow_hints(most=25)
    player.wait(3)
    yield "race"
    player.press("h")
    player.follow_hints()
    player.wait_for(lambda: player.screen.card)
    yield "race-end"
    player.press("escape", "escape")
    player.open_mode("Watch", Algorithm="pledge-left", Beside="flood-fill")
    player.wait(2)
    yield "watch"
    player.press("escape", "escape")
    player.open_mode("Watch", Width=200, Height=200, Algorithm="a-star", Beside="nobody")
    player.wait(6, 0.5)
    yield "watch-large"
    player.press("z")
    player.wait(1)
    yield "watch-large-zoomed"
    player.press("escape", "escape")
    player.open_mode("Drive")
    player.press("return")
    player.wait(12, 0.25)
    for sight in ("truth", "map", "lidar"):
        player.wait(1)
        yield f"drive-{sight}"
        player.press("v")
    player.pad("x")
    yield "drive-gamepad"
    player.press("escape", "escape")
    player.open_mode("Editor", Maze="kruskal")
    player.press("right", "space")
    yield "editor"
    player.drop("missing.txt")
    yield "notice"


def replay(player):
    source = BagSource(RECORDED / "gazebo", "pledge")
    player.app.open(review_of(player.app, source, partial(Replay, source), 2))
    player.wait(8, 0.25)
    yield "replay"


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for width, height in SIZES:
        os.environ["MAZEBOT_DATA"] = str(Path(sys.argv[1]) / f"data-{uuid.uuid4()}")
        player = Player(size=(width, height))
        for part in (menus_and_levels, modes, replay):
            for name in part(player):
                picture = Path(sys.argv[1]) / f"{width}-{name}.png"
                pygame.image.save(pygame.display.get_surface(), picture)
        player.window.close()
