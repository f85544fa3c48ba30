"""Visit every screen in turn. `python -m tests.view.tour FOLDER` saves them as pictures."""

import os
import random
import sys
import uuid
from functools import partial
from itertools import islice, product
from pathlib import Path

import pygame

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.maze.formats.wall_code import code_of
from mazebot.play.campaign.chapters import chapters, stops
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import Level
from mazebot.play.campaign.puzzle import Puzzle
from mazebot.play.campaign.robot_trial import RobotTrial
from mazebot.play.campaign.trap import Trap
from mazebot.view.entry_points import review_of
from mazebot.view.screens.workshop.step_through import StepThrough
from tests.bags.conftest import RECORDED
from tests.play.campaign.pupils import acts_of, follow_the_rule, way_on
from tests.view.player import Player

SIZES = [(1280, 720), (800, 600)]


def a_level_on_foot(player, level):
    attempt = player.screen.attempt
    follow_the_rule(attempt, islice(acts_of(level, attempt.runner.maze), 4), player.act)
    player.press("h")
    player.wait(0.3)
    yield "hint"
    while not attempt.lesson.is_over:
        allowed = attempt.lesson.allowed()
        wrong = [Act(Work.MOVE, move) for move in attempt.runner.ways().values()]
        if attempt.lesson.due is Work.PICK:
            wrong = [Act(Work.PICK, attempt.runner.cell)]
        wrong = [act for act in wrong if act not in allowed]
        if attempt.lesson.is_shown:
            player.wait(0.5, 0.5)
        elif wrong and not attempt.slips:
            player.act(wrong[0])
            player.wait(0.3)
            yield "slip"
        else:
            player.act(way_on(attempt))


def a_level_in_the_robot(player):
    yield "waiting"
    player.hold("up")
    player.wait(0.8)
    player.release("up")
    player.press("h")
    yield "driving"
    player.press("g", "=", "=", "=")
    player.wait(2)
    yield "solver"


def a_level(player, level):
    yield "story"
    player.press("t", *"=" * 12)
    player.wait_for(lambda: player.screen.is_over)
    player.wait(1, 1)
    yield "demonstration"
    player.press("escape", "return")
    if level.is_driven:
        yield from a_level_in_the_robot(player)
    else:
        yield from a_level_on_foot(player, level)
    player.wait_for_result()
    player.wait(3, 1)
    yield "result"


def a_puzzle(player, puzzle):
    player.wait(1.2)
    yield "first"
    player.build(player.screen.program or puzzle.slot.model[:1])
    player.press("space")
    player.wait_for(lambda: isinstance(player.screen, StepThrough), 0.5)
    player.press("e")
    player.wait(0.5, 0.25)
    yield "beaten"
    player.press("escape")
    for number in range(len(puzzle.hints) + len(puzzle.slot.model)):
        player.press("h")
        if number < len(puzzle.hints):
            yield f"hint-{number}"
    yield "answer"
    player.mouse(pygame.MOUSEBUTTONDOWN, player.middle_of(player.screen.rack.draft.spare[0]))
    player.mouse(pygame.MOUSEMOTION, player.middle_of(player.screen.program[0]) + 12j)
    yield "dragging"
    player.mouse(pygame.MOUSEBUTTONUP, 0j)
    player.build(puzzle.slot.model)
    player.run_the_wall()
    player.press("h")
    yield "star-hint"
    player.run_the_wall()
    yield "solved"


def a_trap(player, _trap):
    player.wait(1, 0.5)
    yield "first"
    player.press("h")
    yield "hint"
    player.press("h")
    yield "marked"
    player.draw_walls(player.screen.answer)
    player.wait(2, 0.5)
    yield "beaten"
    player.press("return")
    yield "prize"


def a_trial(player, trial):
    yield "brief"
    player.press("return")
    player.wait(6, 0.5)
    yield "driving"
    player.wait_for_card()
    yield "result"
    if trial.clock:
        player.press("return")
        player.wait(4, 0.5)
        yield "speed-run"
        player.wait_for_card()
        yield "contest"
        player.press("s")
        yield "saved"
        player.press("return", "escape", "right")


def the_campaign(player):
    """Play every stop, with one program that grows."""
    random.seed(1)
    player.wait(8, 0.25)
    yield "home"
    player.open_stop("mouse")
    for number, stop in enumerate(stops(), 1):
        visit = {Level: a_level, Puzzle: a_puzzle, Trap: a_trap, RobotTrial: a_trial}[type(stop)]
        assert stop.title in player.text
        for name in visit(player, stop):
            yield f"{number:02}-{stop.name.replace('/', '-')}-{name}"
        player.press("return")
    player.wait(1)
    yield "journey"
    player.press("escape")


def friends(player):
    has_large_text = player.window.canvas.has_large_text
    player.click("Challenge a friend")
    player.wait(1, 0.5)
    yield "challenge"
    player.press("c")
    yield "challenge-codes"
    player.press("escape", "v")
    player.type(code_of(chapters()[3].trial.maze))
    yield "challenge-paste"
    player.press("return")
    yield "challenge-friends-maze"
    player.press("e")
    yield "challenge-cards"
    player.press("escape", "escape", "escape")
    player.click("Players")
    player.press("n")
    player.type("Wilhelmina Mwangi-Ng")
    player.press("return")
    if has_large_text:
        player.press("f3")
    yield "home-as-another"
    player.click("Players")
    yield "players"
    player.press("up", "return")


def modes(player):
    player.click("Maze of the day")
    yield "maze-of-the-day"
    player.press("escape")
    for name in ("Free play", "Race", "Watch", "Drive", "Editor"):
        player.click(name)
        if name == "Race":
            yield "race-at-once"
            player.press("escape")
        yield f"setup-{name.lower().replace(' ', '-')}"
        player.press("escape")
    player.open_mode("Race", Tools="pledge", Rival="ball-of-string", Loops=0, Seed=1)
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
    player.press("c")
    yield "editor-code"
    player.press("escape")
    player.drop("missing.txt")
    yield "notice"


def replay(player):
    source = BagSource(RECORDED / "gazebo", "pledge")
    player.app.open(review_of(player.app, source, partial(Replay, source), 2))
    player.wait(8, 0.25)
    yield "replay"


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for (width, height), text in product(SIZES, ("usual", "large")):
        os.environ["MAZEBOT_DATA"] = str(Path(sys.argv[1]) / f"data-{uuid.uuid4()}")
        player = Player(size=(width, height))
        if text == "large":
            player.press("f3")
        for part in (the_campaign, friends, modes, replay):
            for name in part(player):
                picture = Path(sys.argv[1]) / f"{width}-{text}-{name}.png"
                pygame.image.save(pygame.display.get_surface(), picture)
        player.window.close()
