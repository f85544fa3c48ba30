"""The drive that ends a chapter, and the whole campaign."""

import pytest

from mazebot.play.campaign.chapters import chapters
from mazebot.play.campaign.shelf import programs_of
from mazebot.play.saves import Saves
from mazebot.play.workshop.cards import program_of
from mazebot.view.ui import theme
from tests.view import tour


def drive(player, number, program):
    trial = chapters()[number].trial
    trial.slot.store(player.app.saves, program)
    player.open_stop(trial.name)
    player.press("return")
    return trial


def test_a_robot_that_no_card_fits_says_so_plainly_and_wins_nothing(player):
    trial = drive(player, 0, program_of("left"))
    assert player.wait_for_card().title == "Not this time"
    assert "No card fits here, so it stands still." in player.text
    assert Saves(pytest.fail).stars(trial.name) == 0
    player.press("escape", "return", "return")  # a look at the maze, and the card again
    assert player.screen.puzzle.slot == trial.slot


@pytest.mark.slow
@pytest.mark.parametrize(("number", "tool"), [(3, "Turn counter"), (4, "Marked once")])
def test_the_card_that_fired_is_lit_and_the_counter_or_the_chalk_is_live(player, number, tool):
    program = chapters()[number].puzzle.slot.model
    drive(player, number, program)
    lit = set()
    readings = set()
    while not player.screen.card:
        player.wait(0.5, 0.5)
        texts = dict(player.window.canvas.texts)
        if tool in texts:
            readings.add(player.text.partition(tool)[2].split()[0])
            lit |= {one for one in program if player.pixels_of(theme.ACCENT, texts[f"{one.when}:"])}
    assert (len(lit) >= 2, len(readings) >= 3, player.screen.card.stars) == (True, True, 3)


@pytest.mark.slow
def test_the_whole_campaign_is_played_with_one_program_that_grows(player):
    player.press("f3")  # at its smallest, every text must still fit
    taken_along = []
    for name in tour.the_campaign(player):
        player.assert_text_fits(name)
        if name.endswith("build-first"):
            taken_along.append(player.screen.program)
        if name.endswith("drive-contest"):
            search = player.screen._search
            assert player.screen.source.result.sim_time < 0.6 * search.sim_time
    saves = Saves(pytest.fail)
    models = [chapter.puzzle.slot.model for chapter in chapters()]
    assert taken_along == [(), *models[:-1]]
    assert programs_of(saves)[0].load(saves) == models[-1]
    assert all(saves.stars(stop.name) for chapter in chapters() for stop in chapter.stops)
