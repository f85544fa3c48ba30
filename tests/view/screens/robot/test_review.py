from functools import partial

import pygame
import pytest

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.core.opening import Opening
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.occupancy_grid import UNKNOWN
from mazebot.view.entry_points import review_of
from mazebot.view.ui import theme
from tests.bags.conftest import RECORDED, tampered
from tests.bags.test_events import record_a_push_at_a_wall


@pytest.fixture
def review(open_window):
    def opened(bag):
        source = BagSource(bag)
        return open_window(lambda app: review_of(app, source, partial(Replay, source), 1))

    return opened


@pytest.mark.slow
def test_scrubbing_back_shrinks_the_map_the_trail_and_the_marks(review):
    player = review(RECORDED / "gazebo")
    playback = player.screen.playback
    y = player.window.canvas.rect.height - 120

    def grown_at(x):
        player.click_at(complex(x, y))
        scene = playback.scene
        return (scene.map.cells != UNKNOWN).sum(), len(scene.trail), len(scene.notes.marks)

    late = grown_at(700)
    early = grown_at(200)
    assert all(less < more for less, more in zip(early, late, strict=True))
    assert grown_at(700) == late
    player.drag(complex(700, y), complex(2000, y))
    assert "Solved" in player.text
    assert player.pixels_of(theme.TWICE) > 500 < player.pixels_of(theme.PATH)


@pytest.mark.slow
def test_it_plays_pauses_and_steps_by_one_scan(review):
    player = review(RECORDED / "pledge")
    scene = player.screen.playback.scene
    player.wait(2)
    player.press("space")
    player.wait(1)
    assert scene.time == pytest.approx(2)
    player.press("right", "right", "left")
    assert scene.time == pytest.approx(2.15)
    player.press("up")
    assert scene.time == pytest.approx(7.15)


@pytest.mark.slow
def test_a_key_leads_to_the_divergence_where_both_commands_stand(review, tmp_path):
    player = review(tampered(tmp_path / "bag"))
    player.press("d")
    frame = player.screen.playback.frame
    assert (round(frame.time, 2), frame.recorded != frame.replayed) == (4.15, True)
    for label, command in (("Recorded", frame.recorded), ("Replayed", frame.replayed)):
        assert f"{label} {command.turn_rate:.3f} {command.speed:.3f}" in player.text


def test_the_window_alone_tells_the_verdict_the_events_before_it_and_their_places(review, tmp_path):
    result = record_a_push_at_a_wall(tmp_path / "bag")
    player = review(tmp_path / "bag")
    playback = player.screen.playback
    *_, hold, verdict = playback.events
    player.press("space")
    assert "guard" not in player.text
    player.press("e")
    assert "Fault False solved" in player.text
    assert result.reason[1:40] in player.text
    player.press("p")
    assert (playback.scene.time, playback.scene.events[-1]) == (hold.time, hold)
    assert hold.text[1:] in player.text
    assert "Fault" not in player.text
    player.wait(1)
    place = player.screen.floor.lens.camera.on_screen(hold.place)
    assert player.pixels_of(theme.BAD, (place.real - 16, place.imag - 16, 32, 32)) > 10
    player.press("n")
    assert playback.scene.time == verdict.time


def test_the_mouse_on_a_mark_shows_its_words_and_a_click_goes_there(review, tmp_path):
    record_a_push_at_a_wall(tmp_path / "bag")
    player = review(tmp_path / "bag")
    playback = player.screen.playback
    hold = playback.events[-2]
    ((_, mark),) = player.screen._marks_on_timeline([hold])
    player.mouse(pygame.MOUSEMOTION, mark + 3)
    assert hold.text[1:] in player.text
    assert playback.scene.time == 0
    player.click_at(mark + 3)
    assert (playback.scene.time, playback.scene.is_paused) == (hold.time, True)


def test_it_shows_the_entrance(review, tmp_path, monkeypatch):
    record_a_push_at_a_wall(tmp_path / "bag")
    monkeypatch.setattr(Pilot, "entrance", Opening(0.25j, -0.25j))
    assert review(tmp_path / "bag").pixels_of(theme.ENTRANCE) > 100
