import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Odometry
from tests.helpers import boards, box
from tests.pilot.scenes import scan_of

ROOM = boards(box(-1, -0.8, 1.5, 1.1), [0.9 + 0.5j, 1.5 + 0.5j])


@pytest.mark.parametrize(("moved_at", "is_carried"), [(2.1, False), (4.1, True)])
def test_a_move_as_the_wheels_stop_is_a_skid_and_a_later_one_a_carry(moved_at, is_carried):
    slam = Frontend(BURGER, DEFAULT_CONFIG)
    seems_carried = []
    for step in range(30):
        time = 0.2 * step
        wheels = Pose(0.2 * min(max(time - 1, 0), 1), 0, 1e-5 * step)
        true = wheels.then(Pose(0.2, 0, 0.44)) if time > moved_at else wheels
        scan = scan_of(ROOM, true.then(BURGER.lidar_mount), time)
        slam.update(scan, [Odometry(time, wheels)], 0.2, STOP)
        seems_carried.append(slam.is_carried())
    assert slam.pose == pytest.approx(true, abs=0.03)
    assert any(seems_carried) == is_carried
