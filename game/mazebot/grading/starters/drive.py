"""My controller. It runs unchanged in the simulator, in Gazebo and on a robot."""

from typing import Any


def drive(scan: Any, odom: Any) -> tuple[float, float]:
    """Return (speed, turn_rate), in m/s forwards and rad/s to the left. It is called for each scan.

    scan.ranges  a NumPy array of metres; infinite where a beam hit nothing
    scan.angles  the beams' angles, from -pi to pi: 0 is ahead, and pi/2 left
    scan.time    seconds since the start
    odom.x, odom.y, odom.yaw  where the wheels say that the robot is, from its start
    """
    ahead = scan.ranges[abs(scan.angles) < 0.6].min()  # m to the nearest wall in front
    # This only bounces off the walls. Do better.
    if ahead < 0.3:
        return 0.0, 0.8
    return 0.12, 0.0
