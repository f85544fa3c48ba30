"""The one program that grows, and what players stored with the campaign of 0.6.0."""

import json
import shutil
from pathlib import Path

import pytest

import mazebot
from mazebot.play.campaign.chapters import chapters
from mazebot.play.campaign.shelf import programs_of
from mazebot.play.saves import Saves
from mazebot.play.workshop.cards import names_of, program_of

RELEASED = Path(__file__).parents[1] / "saved-by-0.6.0"
SLOTS = [chapter.puzzle.slot for chapter in chapters()]


def test_a_chapter_begins_with_the_players_last_program_or_else_with_the_last_model():
    saves = Saves(pytest.fail)
    own = program_of("left ahead right")
    assert [slot.load(saves) for slot in SLOTS[:3]] == [(), SLOTS[0].model, SLOTS[1].model]
    SLOTS[0].store(saves, own)
    assert SLOTS[1].load(saves) == own
    SLOTS[1].store(saves, ())
    assert [slot.load(saves) for slot in SLOTS[:2]] == [own, ()]
    assert programs_of(saves) == SLOTS[:1]


def test_the_stars_scores_and_programs_of_stops_that_are_gone_stay(data_folder):
    shutil.copytree(RELEASED, data_folder)
    old = json.loads((RELEASED / "progress.json").read_text())
    saves = Saves(pytest.fail)
    assert [(slot.title, names_of(slot.load(saves))) for slot in programs_of(saves)] == [
        ("Pledge", "zero-ahead zero-turn right ahead turn-left"),
        ("Three cards", "left ahead turn-right"),
    ]
    SLOTS[0].store(saves, SLOTS[0].model)
    chapters()[0].puzzle.record(saves, 3, 1)
    new = json.loads(saves.path.read_text())
    assert all(old[part].items() < new[part].items() for part in ("stars", "scores", "settings"))
    assert saves.all_stars == sum(old["stars"].values()) + 3


def test_a_program_that_it_saved_as_python_still_runs():
    maze = mazebot.load("g-trap")
    saved = mazebot.solve(maze, str(RELEASED / "programs/my_cards_1.py"))
    assert saved.walk == mazebot.solve(maze, "pledge").walk
