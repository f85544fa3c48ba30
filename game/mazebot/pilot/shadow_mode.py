"""Shadow mode: the pilot says what it would do, while someone else drives, as in a recording."""

from collections.abc import Iterable

from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE
from mazebot.pilot.pilot import Pilot
from mazebot.robot.signals import Command, Driver, Odometry, Scan


def step_in_shadow(
    pilot: Pilot, scan: Scan, odometry: Iterable[Odometry], driver: Driver
) -> Command:
    """Take one step, and restart the pilot if need be, since nobody is there to reset it."""
    pilot.drop_command()
    command = pilot.step(scan, odometry, driver)
    verdict = pilot.verdict
    waypoint = pilot.waypoint
    if pilot.slam.is_carried() or (verdict and pilot.is_lost):
        pilot.forget_map()
    if verdict or (waypoint and abs(waypoint - pilot.pose.position) > 2 * WAYPOINT_RANGE):
        pilot.start_afresh()  # the robot goes on, and somewhere else
    return command
