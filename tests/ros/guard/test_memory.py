"""What the guard keeps on disk, and how it checks an emergency stop. No node runs here."""

import logging
import math

import pytest

from mazebot.core.geometry import Pose
from mazebot_ros.common.recording import BackgroundRecording
from mazebot_ros.guard.emergency_stop import EmergencyStop
from mazebot_ros.guard.memory import Fact, Memory

pytestmark = pytest.mark.quick

LOGGER = logging.getLogger("guard")


class Motors:
    def __init__(self, *, exists=True, obeys=True):
        self.exists = exists
        self.is_off = False
        self.requests = []
        self._obeys = exists and obeys

    def turn(self, *, power):
        self.requests.append(power)
        self.is_off = self._obeys and not power

    def update(self):
        pass


def memory_of(domain=7, namespace="/", *, is_kept=True):
    return Memory(domain, namespace, LOGGER, is_kept=is_kept)


def stop_of(motors=None, **robot):
    return EmergencyStop(motors or Motors(), memory_of(**robot), LOGGER)


def test_an_emergency_stop_is_kept_for_that_robot_alone_until_its_release():
    stop_of(is_kept=False).engage(0)
    assert not stop_of().was_left_on()
    stop_of().engage(0)
    assert stop_of().was_left_on()
    for another in (stop_of(domain=8), stop_of(namespace="/tb3"), stop_of(is_kept=False)):
        assert not another.was_left_on()
    stop_of().release()
    assert not stop_of().was_left_on()


def test_the_emergency_stops_that_release_0_6_0_left_are_on(data_folder):
    (data_folder / "emergency-stops").mkdir(parents=True)
    for name in ("7", "8%2Ftb3"):
        (data_folder / "emergency-stops" / name).touch()
    assert stop_of().was_left_on()
    assert stop_of(domain=8, namespace="/tb3").was_left_on()


def test_a_guard_that_cannot_keep_an_emergency_stop_starts_with_one(data_folder, caplog):
    data_folder.write_text("a file, where the folder should be")
    stop = stop_of()
    assert stop.was_left_on()
    assert "cannot know if an emergency stop was left on" in caplog.text
    stop.engage(0)
    assert stop.has_motors_off


def test_a_speed_limit_is_kept_and_a_damaged_one_is_ignored(data_folder):
    memory_of().keep_speed_limit(0.05)
    assert memory_of().speed_limit() == 0.05
    assert (data_folder / "speed-limits/7").read_text() == '{"version": 1, "max_speed": 0.05}'
    memory_of().keep(Fact.SPEED_LOWERED, "[")
    assert memory_of().speed_limit() == math.inf


@pytest.mark.parametrize(
    ("base", "warning"),
    [
        ({}, ""),
        ({"exists": False}, "nav2 sends commands too, and the base has no motor switch"),
        ({"obeys": False}, "nav2 sends commands too, and the base does not turn its motors off"),
    ],
)
def test_beside_a_rival_only_the_motor_switch_holds_the_robot(base, warning):
    stop = stop_of(Motors(**base))
    stop.engage(0)
    stop.update(Pose(), "nav2", 1.0)
    assert stop.warning == warning
    stop.release()
    assert stop.warning == ""


@pytest.mark.parametrize("moved", [Pose(0.52), Pose(0.5, 0, 0.05)])
def test_a_robot_that_moves_after_it_has_braked_is_reported_and_turned_off_again(moved):
    motors = Motors()
    stop = stop_of(motors)
    stop.engage(0)
    for time, pose in ((0.1, Pose()), (0.9, Pose(0.3)), (1.0, Pose(0.5)), (1.5, Pose(0.505))):
        stop.update(pose, "", time)
        assert (stop.warning, motors.requests) == ("", [False])
    stop.update(moved, "", 2.0)
    assert (stop.warning, motors.requests) == ("it is still moving", [False, False])


def test_a_guard_that_is_started_again_records_beside_its_first_bag(tmp_path, caplog):
    (tmp_path / "bag").mkdir()
    (tmp_path / "bag/bag.mcap").write_text("precious")
    BackgroundRecording(str(tmp_path / "bag"), "", "", LOGGER).close()
    assert (tmp_path / "bag-2").is_dir()
    assert (tmp_path / "bag/bag.mcap").read_text() == "precious"
    BackgroundRecording(str(tmp_path / "bag/bag.mcap/inside"), "", "", LOGGER).close()
    assert "going on without a recording" in caplog.text
