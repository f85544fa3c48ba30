import json
import os

import pytest

from mazebot.play.saves import Saves

VERSION_1 = """{"version": 1, "stars": {"mouse": 3}, "scores": {"mouse": 9, "marsh": 29.5},
 "settings": {"muted": true, "race.width": 21, "race.rival": "pledge"}}"""


@pytest.fixture
def file(data_folder):
    data_folder.mkdir()
    return data_folder / "progress.json"


def test_it_keeps_the_lowest_score_and_the_most_stars():
    saves = Saves(pytest.fail)
    for score, stars in ((30, 1), (12, 2), (20, 3), (40, 1)):
        saves.record("mouse", score, stars)
    again = Saves(pytest.fail)
    assert (again.best("mouse"), again.stars("mouse"), again.best("wave")) == (12, 3, None)


def test_version_1_opens_whole_and_is_kept_whole(file):
    file.write_text(VERSION_1)
    saves = Saves(pytest.fail)
    assert (saves.stars("mouse"), saves.best("marsh")) == (3, 29.5)
    assert (saves.setting("muted", False), saves.setting("race.width", 15)) == (True, 21)
    saves.remember({})
    assert json.loads(file.read_text()) == json.loads(VERSION_1)


def test_two_windows_do_not_lose_each_others_stars():
    one = Saves(pytest.fail)
    other = Saves(pytest.fail)
    one.record("mouse", 9, 3)
    other.record("wave", 55, 2)
    assert [Saves(pytest.fail).stars(name) for name in ("mouse", "wave")] == [3, 2]


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        VERSION_1[:50].encode(),
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b"[1]",
        VERSION_1.replace("3", '"three"').encode(),
        VERSION_1.replace("3", "7").encode(),
        VERSION_1.replace("29.5", "NaN").encode(),
    ],
    ids=range(8),
)
def test_a_damaged_file_is_set_aside_each_time(file, damage):
    told = []
    for _ in range(2):
        file.write_bytes(damage)
        Saves(told.append).record("wave", 55, 3)
    kept = sorted(file.parent.glob("progress.damaged-*.json"))
    assert [path.read_bytes() for path in kept] == [damage] * 2
    assert str(kept[0]) in told[0]
    assert Saves(pytest.fail).stars("wave") == 3


def test_a_file_from_a_later_release_is_left_alone(file):
    file.write_text(later := '{"version": 2, "medals": []}')
    saves = Saves((told := []).append)
    saves.record("wave", 55, 3)
    assert (file.read_text(), saves.stars("wave"), len(told)) == (later, 3, 1)
    assert "newer" in told[0]


def test_a_file_that_cannot_be_read_is_not_taken_for_damaged(file):
    file.mkdir()
    Saves((told := []).append).record("wave", 55, 3)
    assert (list(file.parent.iterdir()), len(told)) == ([file], 1)


def test_a_failed_write_leaves_the_old_file_and_the_game_goes_on(file, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    file.write_text(VERSION_1)
    monkeypatch.setattr(os, "replace", full)
    saves = Saves((told := []).append)
    saves.record("wave", 55, 3)
    assert (file.read_text(), list(file.parent.iterdir())) == (VERSION_1, [file])
    assert "No space" in told[0]
    monkeypatch.undo()
    saves.record("marsh", 29, 2)
    assert json.loads(file.read_text())["stars"] == {"mouse": 3, "wave": 3, "marsh": 2}
