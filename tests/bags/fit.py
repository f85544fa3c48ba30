"""How well a replayed bag's scans lie on the map: `python -m tests.bags.fit BAG...`."""

import sys
from collections import defaultdict
from contextlib import closing
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose, as_columns
from mazebot.pilot.slam.occupancy_grid import WALL_CELL

# The returns that count, in metres
NEAREST = 0.2
FARTHEST = 2.5


class Fit(NamedTuple):
    scans: int
    share_of_limits: float  # of the fastest command
    by_pilot: float  # m, the median from a return to the nearest mapped wall
    by_odometry: float


def fit_of(bag, robot=None):
    """Over the longest stretch on one map. The odometry starts at the pilot's first pose."""
    stretches = defaultdict(list)
    odometry = None
    fastest = 0
    with closing(Replay(BagSource(bag, robot=robot), lambda _: None)) as replay:
        profile = replay.briefing.robot
        for old, new in replay:
            wheels = np.abs(profile.wheels(new.command)) / profile.wheel_speed
            fastest = max(fastest, *wheels, abs(new.command.turn_rate) / profile.turn_rate)
            odometry = old.odometry[-1].pose if old.odometry else odometry
            if old.scan and odometry:
                stretches[replay.map_number].append((old.scan, replay.pilot.pose, odometry))
            replay.best_map.watch(old.time, replay.pilot.map, Finish(), Pose())
    image = replay.best_map.best.image
    walls = cKDTree((np.argwhere(image.cells > 0) + 0.5) * WALL_CELL + as_columns(image.corner))
    stretch = max(stretches.values(), key=len)
    gaps = []
    _, first_pose, first_odometry = stretch[0]
    for scan, pose, odometry in stretch:
        counts = (scan.ranges > NEAREST) & (scan.ranges < FARTHEST)
        points = profile.lidar_mount.to_world(
            scan.ranges[counts] * np.exp(1j * scan.angles[counts])
        )
        poses = pose, first_pose.then(first_odometry.move_to(odometry))
        gaps.append([walls.query(as_columns(one.to_world(points)))[0] for one in poses])
    return Fit(replay.result.scans, fastest, *np.median(np.concatenate(gaps, axis=1), axis=1))


if __name__ == "__main__":
    for bag in sys.argv[1:]:
        *_, by_pilot, by_odometry = fit_of(bag)
        print(f"{bag}: {1000 * by_pilot:.1f} mm by the pilot, {1000 * by_odometry:.1f} by odometry")
