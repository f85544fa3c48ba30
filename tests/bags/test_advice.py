"""Every bag is compared exactly. One of another release says so, with a command that works."""

import json
import shlex

import pytest

import mazebot
from mazebot.cli.main import main
from tests.bags.conftest import (
    OF_0_3_0,
    OF_0_6_0,
    as_others_record,
    first_seconds,
    messages_in,
    on,
    tampered,
    with_settings,
    write_bag,
)
from tests.helpers import SMALL


def outdated(folder, rows, **settings):
    """The same bag, as if an older pilot had driven faster."""
    on("/cmd_vel", rows)[5][3].twist.linear.x += 0.05
    return write_bag(folder, with_settings(rows, mazebot="0.1.0", **settings))


def advice_on(bag, *algorithm):
    with pytest.raises(AssertionError, match="diverged at") as failure:
        mazebot.assert_replays(bag, *algorithm)
    return str(failure.value)


def follow(advice):
    """Run the command that ends the advice, and return the bag that it has recorded."""
    words = shlex.split(advice.rpartition(": mazebot ")[2])
    assert main(words) in (0, 1)
    return words[-1].removeprefix("--record=")


def commands_in(bag):
    return [row[3].twist for row in on("/cmd_vel", messages_in(bag))]


def test_another_version_number_alone_changes_nothing(tmp_path, recwarn):
    mazebot.assert_replays(
        write_bag(tmp_path / "same", with_settings(first_seconds(3), mazebot="0.1"))
    )
    assert "mazebot 0.1.0 recorded it" in advice_on(outdated(tmp_path / "other", first_seconds(3)))
    assert not recwarn


def test_the_command_fails_too_and_says_which_file_the_run_needs(tmp_path, capsys):
    assert main(["replay", str(outdated(tmp_path / "bag", first_seconds(3))), "--check"]) == 1
    told = capsys.readouterr().err
    assert "0.1.0 recorded it" in told
    assert "needs small.txt" in told


def test_a_bag_of_this_release_gets_no_excuse(tmp_path):
    rows = with_settings(messages_in(tampered(tmp_path / "a")), mazebot=mazebot.__version__)
    assert "recorded it" not in advice_on(write_bag(tmp_path / "b", rows))


def by_command():
    words = ["small.txt", "--seed=4", "--start", "-0.5,1,-1.5", "--max-time=2", "--headless"]
    assert main(["run", *words, "--record=made"]) == 1


def from_python_with_a_file():
    mazebot.run("small.txt", "wave", seed=4, goal=(0.25, 0.25), max_time=2, record="made")


def from_python_with_an_object():
    mazebot.run(SMALL, "pledge", shape="curved", bounds=(-1, -1, 1, 1), max_time=2, record="made")


@pytest.mark.parametrize(
    "record", [by_command, from_python_with_a_file, from_python_with_an_object]
)
def test_the_command_records_the_same_run_again_from_any_folder(classroom, monkeypatch, record):
    record()
    old = outdated(classroom / "it's $old", messages_in("made"))
    monkeypatch.chdir(classroom.parent)
    new = follow(advice_on(old))
    assert commands_in(new) == commands_in(classroom / "made")
    assert main(["run", f"--again={new}", "--headless", "--max-time=0.2"]) == 1


def test_a_bag_of_release_0_3_0_is_recorded_again_by_its_command(tmp_path):
    words = ["run", f"--again={OF_0_3_0}", "--max-time=2", "--headless"]
    assert main([*words, f"--record={tmp_path / 'new'}"]) == 1
    settings = json.loads(on("/maze/settings", messages_in(tmp_path / "new"))[0][3].data)
    assert (settings["algorithm"], settings["seed"]) == ("pledge", 1)


@pytest.mark.slow
def test_a_users_file_is_named_again_and_never_taken_from_the_bag(classroom, user_file, capsys):
    mine = user_file("def drive(scan, odom):\n    return 0.1, 0\n")
    mazebot.run(SMALL, mine, max_time=2, record="made")
    new = follow(advice_on(outdated(classroom / "old", messages_in("made")), mine))
    assert commands_in(new) == commands_in("made")
    assert main(["run", "--again=made", "--headless"]) == 2
    assert "give that file with --algorithm" in capsys.readouterr().err


def test_a_note_cannot_name_code_to_run(classroom, user_file):
    trap = user_file("open('ran', 'w')\ndef drive(scan, odom):\n    return 0, 0\n")
    note = f"mazebot run small.txt --algorithm={trap} --max-time=1 --backend=sim"
    write_bag(classroom / "bag", with_settings(first_seconds(1), note=note))
    assert main(["run", "--again=bag", "--headless"]) == 1
    assert not (classroom / "ran").exists()


def test_a_real_robots_bag_gets_the_command_that_records_its_replay(tmp_path, capsys):
    old = outdated(tmp_path / "old", first_seconds(3), note="robot:=burger")
    mazebot.assert_replays(follow(advice_on(old)))
    assert main(["run", f"--again={old}", "--headless"]) == 2
    assert "does not hold the options of a simulated run" in capsys.readouterr().err


def test_another_programs_bag_gets_that_command_too(tmp_path):
    rows = as_others_record(seconds=3)
    on("/cmd_vel", rows)[5][3].twist.linear.x += 0.05
    advice = advice_on(write_bag(tmp_path / "theirs", rows))
    assert "mazebot did not record this bag" in advice
    mazebot.assert_replays(follow(advice))


@pytest.mark.parametrize("bag", [OF_0_3_0, pytest.param(OF_0_6_0, marks=pytest.mark.slow)])
def test_an_old_bag_opens_whole_and_its_run_has_no_cause(bag):
    result = mazebot.replay(bag)
    assert (result.scans, result.recorded_outcome) == (len(on("/scan", messages_in(bag))), "solved")
    assert [(run.outcome, run.cause) for run in result.runs] == [("solved", "unstated")]
