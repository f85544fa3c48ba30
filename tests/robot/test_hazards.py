import math
from types import SimpleNamespace

import pytest

from mazebot.robot.hazards import BaseMonitor, HazardKind
from mazebot.robot.holds import DOCKED, LIFTED, WHEELS_OFF
from tests.create3 import (
    BACKUP_LIMIT,
    BUMP,
    CLIFF,
    IN_THE_AIR,
    PROXIMITY,
    WHEEL_DROP,
    hazard_message,
)


def felt(monitor, time, detections):
    monitor.on_hazards(hazard_message(time, detections))
    return monitor.new_hazards()


@pytest.mark.parametrize(
    ("detection", "kind", "degrees"),
    [
        ((BUMP, "bump_front_center"), HazardKind.BUMP, (-18, 18)),
        ((BUMP, "left_robot/bump_right"), HazardKind.BUMP, (-90, -54)),
        ((BUMP, "base_link"), HazardKind.BUMP, (-54, 54)),
        ((CLIFF, "cliff_front_left"), HazardKind.EDGE, (0, 45)),
        ((CLIFF, "cliff_side_right"), HazardKind.EDGE, (-90, -45)),
        ((WHEEL_DROP, "wheel_drop_left"), HazardKind.EDGE, (45, 90)),
    ],
)
def test_a_sensors_frame_says_where_the_hazard_lies(detection, kind, degrees):
    (hazard,) = felt(BaseMonitor(), 5, [detection])
    assert hazard == (5, kind, *map(math.radians, degrees))


def test_a_backup_limit_or_something_near_is_no_hazard():
    monitor = BaseMonitor()
    assert felt(monitor, 5, [(BACKUP_LIMIT, "base_link"), (PROXIMITY, "ir_intensity_left")]) == []
    assert monitor.hold is None


def test_a_short_touch_is_given_once_with_its_first_stamp():
    monitor = BaseMonitor()
    for time in (1.0, 1.5):
        monitor.on_hazards(hazard_message(time, [(BUMP, "bump_left")]))
    assert [hazard.stamp for hazard in felt(monitor, 2, [])] == [1.0]
    assert felt(monitor, 3, []) == []


def test_the_floor_that_a_lifted_robot_misses_is_no_edge():
    monitor = BaseMonitor()
    assert [hazard.kind for hazard in felt(monitor, 1, IN_THE_AIR)] == [HazardKind.LIFT]
    assert monitor.hold == LIFTED
    assert felt(monitor, 1.5, [(CLIFF, "cliff_front_left")]) == []
    assert monitor.hold is None
    assert len(felt(monitor, 3, [(CLIFF, "cliff_front_left")])) == 1


def test_the_dock_and_wheels_that_are_off_hold_the_robot():
    monitor = BaseMonitor()
    monitor.on_wheels(SimpleNamespace(wheels_enabled=False))
    assert monitor.hold == WHEELS_OFF
    monitor.on_dock(SimpleNamespace(is_docked=True))
    assert monitor.hold == DOCKED
