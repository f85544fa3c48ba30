"""Keep a wall on the right, by the lidar: mazebot run plain --algorithm examples/wall_follower.py

It circles an island for ever. Can you count its turns with `odom.yaw`, as Pledge does?
"""

from typing import Any

import numpy as np

HEADINGS = np.radians(np.arange(-90, 181, 10))  # from its right, round to behind
HALF_WIDTH, LOOK_AHEAD = 0.17, 0.28  # m


def drive(scan: Any, odom: Any) -> tuple[float, float]:
    """Steer for the rightmost heading in which there is room."""
    if not (scan.ranges[scan.angles < 0.5] < 0.45).any():
        return 0.15, 0.0  # no wall to follow yet
    near = scan.ranges < 1
    ranges, angles = scan.ranges[near], scan.angles[near]
    for heading in HEADINGS:
        along, across = ranges * np.cos(angles - heading), ranges * np.sin(angles - heading)
        if not ((along > 0) & (along < LOOK_AHEAD) & (abs(across) < HALF_WIDTH)).any():
            break
    return 0.15 * max(0.0, 1 - abs(heading)), np.clip(2 * heading, -1, 1)
