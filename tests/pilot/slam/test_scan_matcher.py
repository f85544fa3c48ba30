from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.slam.line_features import extract_features
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.scan_matcher import ScanMatcher
from mazebot.robot.signals import Odometry
from tests.helpers import boards, box
from tests.pilot.scenes import ANGLES, filtered_scan

ROOM = boards(box(-1, -0.8, 1.6, 1.1), [0.9 + 0.5j, 1.6 + 0.5j])
PERIOD = 0.2  # s


def matched(truth, odometry, scans, walls=ROOM, sweep_time=0.0):
    """Both poses are functions of time. Gives the matcher, and each scan's result."""
    buffer = OdometryBuffer()
    results = []
    matcher = ScanMatcher(buffer, Pose())
    for stamp in PERIOD * np.arange(scans):
        times = stamp + np.linspace(-0.1, 0.1, 5)
        buffer.record(Odometry(time, odometry(time)) for time in times)
        beams = stamp + sweep_time * (ANGLES / (2 * np.pi) - 0.5)
        poses = np.array([truth(time) for time in beams]).T
        results.append(matcher.match(filtered_scan(walls, poses, stamp)))
        matcher.learn()
    return matcher, results


def moving(speed=0.0, turn_rate=0.0, since=1.0, until=np.inf):
    def pose_at(time):
        seconds = np.clip(time, since, until) - since
        return Pose(speed * seconds, 0, turn_rate * seconds)

    return pose_at


def test_its_frame_begins_at_the_robot_wherever_the_odometry_does():
    matcher, _ = matched(moving(), lambda _: Pose(4, -2, 1), 5)
    assert matcher.pose == pytest.approx((0, 0, 0), abs=1e-3)


def test_it_corrects_odometry_that_overstates_the_distance():
    matcher, _ = matched(moving(0.2, until=5), moving(0.22, until=5), 30)
    assert matcher.pose == pytest.approx((0.8, 0, 0), abs=0.01)


def test_it_corrects_a_gyro_that_drifts():
    matcher, _ = matched(moving(), moving(turn_rate=0.01), 60)
    assert matcher.pose.yaw == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("slip", [Pose(0.1, 0, 0), Pose(0, 0, 0.35)], ids=["slide", "turn"])
def test_it_overrules_odometry_that_has_missed_a_slip(slip):
    matcher, _ = matched(lambda time: slip if time > 1.1 else Pose(), moving(), 10)
    assert matcher.pose == pytest.approx(slip, abs=0.015)


@pytest.mark.parametrize("sweep_time", [0.0, PERIOD, -PERIOD])
def test_it_learns_to_deskew_whichever_way_the_lidar_sweeps(sweep_time):
    turning = moving(turn_rate=1.0)
    _, results = matched(turning, turning, 40, sweep_time=sweep_time)
    hits = results[-1].hits
    off_the_walls = np.abs(hits[:, None] - ROOM.points(0.005)).min(axis=1)
    assert np.percentile(off_the_walls, 90) < 0.025  # 0.2 rad of skew would make it 0.1 m


def test_a_scan_from_somewhere_else_is_refused_and_leaves_the_pose():
    matcher, results = matched(lambda t: Pose(0.9, -0.4, 2.2) if t > 1.1 else Pose(), moving(), 9)
    assert [result is None for result in results] == [False] * 6 + [True] * 3
    assert matcher.pose == pytest.approx((0, 0, 0), abs=0.005)


@pytest.mark.parametrize("skid", [Pose(0.2, 0, 0.44), Pose(-0.25, 0.25, -0.6), Pose(0.3, -0.3, 0)])
def test_after_a_skid_it_finds_itself_on_the_map_that_it_has(skid):
    matcher, results = matched(lambda time: skid if time > 1.1 else Pose(), moving(), 10)
    assert matcher.pose == pytest.approx(skid, abs=0.02)
    assert results[-1] is not None


def test_walls_that_may_be_floor_at_first_still_hold_the_heading_of_the_start():
    buffer = OdometryBuffer()
    matcher = ScanMatcher(buffer, Pose())
    for step in range(15):
        stamp = PERIOD * step
        buffer.record([Odometry(stamp, Pose(yaw=0.005 * min(step, 8)))])  # the robot stands still
        scan = filtered_scan(ROOM, Pose(), stamp)
        matcher.match(replace(scan, may_be_floor=np.full_like(scan.may_be_floor, step < 10)))
        matcher.learn()
    assert matcher.pose.yaw == pytest.approx(0, abs=0.005)


def test_along_a_featureless_corridor_it_believes_the_odometry():
    corridor = boards([-30 + 0.3j, 30 + 0.3j], [-30 - 0.3j, 30 - 0.3j])
    matcher, _ = matched(moving(0.2, until=5), moving(0.21, until=5), 30, corridor)
    assert matcher.pose == pytest.approx((0.84, 0, 0), abs=0.015)


def test_a_wall_at_a_slant_whose_beams_land_far_apart_counts_for_little():
    returns = filtered_scan(boards([0.5j, 4 + 0.5j], [-3 - 1j, -3 + 1j]), Pose()).returns
    features, _ = extract_features(returns, returns.points, 0j)
    slanted, head_on = (np.abs(features.points - spot).argmin() for spot in (2 + 0.5j, -3))
    assert features.variance[slanted] > 10 * features.variance[head_on]


def test_it_may_turn_faster_once_it_has_learnt_the_lidars_timing():
    turning = moving(turn_rate=1.0)
    before, after = (matched(turning, turning, scans)[0].trusted_turn_rate for scans in (4, 30))
    assert before < 1 < 2 < after


def test_a_scan_whose_sides_fit_and_whose_ends_have_moved_is_refused():
    room = boards(box(-1, -0.8, 1.6, 0.8))
    _, results = matched(lambda t: Pose(0.6) if t > 1.1 else Pose(), moving(), 7, room)
    assert [result is None for result in results[-2:]] == [False, True]
