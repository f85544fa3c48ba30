"""The profiles of the built-in robots."""

import math
import os
from dataclasses import replace
from pathlib import Path

from mazebot.core.errors import look_up
from mazebot.core.geometry import Pose
from mazebot.robot.footprint import Box, Disc
from mazebot.robot.profile import Profile
from mazebot.robot.profile_file import read_profile

# From ROBOTIS's turtlebot3_description and OpenCR firmware: the body, then the pair of wheels.
BURGER = Profile(
    footprint=(Box(-0.032, 0.070, 0.070), Box(0.0, 0.033, 0.089)),
    lidar_mount=Pose(-0.032, 0.0, 0.0),
    wheel_separation=0.160,
    wheel_speed=0.20,
    wheel_cutoff=0.2097,
    command_step=0.01,
)
WAFFLE = Profile(
    footprint=(Box(-0.064, 0.133, 0.133), Box(0.0, 0.033, 0.153)),
    lidar_mount=Pose(-0.064, 0.0, 0.0),
    wheel_separation=0.287,
    wheel_speed=0.26,
    turn_rate=1.82,
    wheel_cutoff=0.266,
    command_step=0.01,
)

# From Clearpath's turtlebot4_description and iRobot's Create 3 manual.
TURTLEBOT4 = Profile(
    footprint=(Disc(0.171),),
    lidar_mount=Pose(-0.040, 0.0, math.pi / 2),
    wheel_separation=0.233,
    wheel_speed=0.30,
    wheel_acceleration=0.9,
    turn_rate=1.9,
)

ROBOTS = {
    "burger": BURGER,
    "burger-cam": BURGER,
    "waffle": WAFFLE,
    "waffle-pi": WAFFLE,
    "turtlebot4": TURTLEBOT4,
    "turtlebot4-lite": replace(TURTLEBOT4, lidar_mount=Pose(0.004, 0.0, math.pi / 2)),
}


EXAMPLES = {path.stem: path for path in sorted(Path(__file__).with_name("examples").glob("*.yaml"))}


def profile_named(name: str) -> Profile:
    """Return a built-in robot's profile, or read one if `name` is the path of a YAML file."""
    if name.lower().endswith((".yaml", ".yml")):
        return read_profile(os.path.expanduser(name))
    if name in EXAMPLES:
        return read_profile(str(EXAMPLES[name]))
    return look_up("robot", name, ROBOTS)
