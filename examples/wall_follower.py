"""Keep a wall on the right, by the lidar: mazebot run plain --algorithm examples/wall_follower.py

It circles an island for ever. Can you count its turns with `odom.yaw`, as Pledge does?
"""

from typing import Any

import numpy as np

HEADINGS = np.radians(np.arange(-90, 181, 10))  # from the right, past ahead and left, to behind
HALF_WIDTH = 0.17  # m of free floor that the robot needs on each side of its centre
LOOK_AHEAD = 0.28  # m of free floor that it needs in front of its centre
NEAR = 0.45  # m; it does not follow a wall that is farther away
SPEED = 0.15  # m/s


def has_room(scan: Any, heading: float) -> bool:
    """Whether the robot can drive a little way in that direction."""
    is_close = scan.ranges < 1
    ranges = scan.ranges[is_close]
    angles = scan.angles[is_close] - heading
    along = ranges * np.cos(angles)
    across = ranges * np.sin(angles)
    is_in_the_way = (along > 0) & (along < LOOK_AHEAD) & (abs(across) < HALF_WIDTH)
    return not is_in_the_way.any()


def drive(scan: Any, odom: Any) -> tuple[float, float]:
    """Steer for the rightmost heading in which there is room."""
    ahead_or_right = scan.ranges[scan.angles < 0.5]
    if not (ahead_or_right < NEAR).any():
        return SPEED, 0.0  # there is no wall to follow yet
    for heading in HEADINGS:
        if has_room(scan, heading):
            break
    speed = SPEED * max(0.0, 1 - abs(heading))  # slower in a sharp turn
    turn_rate = np.clip(2 * heading, -1, 1)
    return speed, turn_rate
