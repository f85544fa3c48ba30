"""Visit every screen in turn. `python -m tests.view.tour FOLDER` saves them as pictures."""

import os
import random
import sys
import uuid
from functools import partial
from pathlib import Path

import pygame

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import Level
from mazebot.play.campaign.traps import Trap
from mazebot.play.workshop.puzzles import Puzzle
from mazebot.view.entry_points import review_of
from mazebot.view.screens.workshop.step_through import StepThrough
from tests.bags.conftest import RECORDED
from tests.play.campaign.pupils import acts_of, follow_the_rule
from tests.play.campaign.test_traps import SOLUTIONS
from tests.view.player import Player

SIZES = [(1280, 720), (800, 600)]


def a_level_on_foot(player, level):
    attempt = player.screen.attempt
    acts = [*acts_of(level, attempt.runner.maze)]
    part = min(len(acts) // 2, 5)
    follow_the_rule(attempt, acts[:part], player.act)
    player.press("h")
    player.wait(0.3)
    yield "hint"
    wrong = [Act(Work.MOVE, move) for move in attempt.runner.ways().values()]
    if attempt.lesson.due is Work.PICK:
        wrong = [Act(Work.PICK, attempt.runner.cell)]
    for act in [act for act in wrong if act not in attempt.lesson.allowed()][:1]:
        player.act(act)
        player.wait(0.3)
        yield "slip"
    player.press("backspace")
    follow_the_rule(attempt, acts[part:], player.act)


def a_level_in_the_robot(player):
    yield "waiting"
    player.hold("up")
    player.wait(0.8)
    player.release("up")
    player.press("h")
    yield "driving"
    player.press("g", "=", "=", "=")


def a_level(player, level):
    yield "story"
    player.press("t", *"=" * 12)
    player.wait_for(lambda: player.screen.is_over)
    player.wait(1, 1)
    yield "demonstration"
    player.press("escape", "return")
    if level.sight:
        yield from a_level_in_the_robot(player)
    else:
        yield from a_level_on_foot(player, level)
    player.wait_for_result()
    player.wait(3, 1)
    yield "result"


def a_puzzle(player, puzzle):
    player.wait(1)
    yield "empty"
    player.build(puzzle.tempting[0])
    player.press("space")
    player.wait_for(lambda: isinstance(player.screen, StepThrough), 0.25)
    player.press("e")
    player.wait(0.5, 0.25)
    yield "beaten"
    player.press("escape")
    yield "failed"
    player.build(puzzle.solution)
    player.press("space")
    player.wait_for(lambda: player.screen.wall.is_over, 0.25)
    yield "solved"
    if puzzle.is_finale:
        player.press("d", "=")
        player.wait(2, 0.25)
        yield "driving"
        player.wait_for(lambda: player.screen.card, 0.25)
        yield "out"
        player.press("return")
        yield "saved"
        player.press("return", "escape")


def a_trap(player, trap):
    yield "empty"
    player.draw_walls(SOLUTIONS[trap.name.partition("/")[2]])
    player.wait(1, 0.5)
    yield "drawn"
    player.press("return")
    player.wait(3, 1)
    yield "result"


def the_campaign(player):
    random.seed(1)
    player.wait(8, 0.25)
    yield "home"
    player.open_stop("mouse")
    for number, stop in enumerate(stops(), 1):
        visit = {Level: a_level, Puzzle: a_puzzle, Trap: a_trap}[type(stop)]
        for name in visit(player, stop):
            yield f"{number:02}-{stop.name.replace('/', '-')}-{name}"
        player.press("escape" if stop is stops()[-1] else "return")
    player.wait(1)
    yield "journey"
    player.press("escape")


def modes(player):
    player.click("Maze of the day")
    yield "maze-of-the-day"
    player.press("escape")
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
    player.wait_for_result()
    player.wait(3, 1)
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
        for part in (the_campaign, modes, replay):
            for name in part(player):
                picture = Path(sys.argv[1]) / f"{width}-{name}.png"
                pygame.image.save(pygame.display.get_surface(), picture)
        player.window.close()
