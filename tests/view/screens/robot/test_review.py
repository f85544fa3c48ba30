from functools import partial

import pytest

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.pilot.slam.occupancy_grid import UNKNOWN
from mazebot.view.entry_points import review_of
from mazebot.view.ui import theme
from tests.bags.conftest import RECORDED, tampered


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
    assert (round(frame.time, 2), frame.recorded != frame.replayed) == (4.35, True)
    for label, command in (("Recorded", frame.recorded), ("Replayed", frame.replayed)):
        assert f"{label} {command.turn_rate:.3f} {command.speed:.3f}" in player.text
