"""The robots that Gazebo has a model of. templates/turtlebot.sdf.jinja is that model."""

from typing import NamedTuple

from mazebot.core.errors import BadInputError
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER, WAFFLE
from mazebot.sim.lidar import lidar_height_of


class ModelSpec(NamedTuple):
    """The facts about a robot that Gazebo needs and its `Profile` does not hold."""

    mass: float  # kg
    body_top: float  # m above the floor
    lidar_height: float  # m above the floor
    casters: tuple[complex, ...]  # m, in the robot's frame
    scan_rate: int  # Hz


_SPECS = {
    BURGER: ModelSpec(1.0, 0.150, lidar_height_of(BURGER), (-0.081,), 5),
    WAFFLE: ModelSpec(1.8, 0.103, lidar_height_of(WAFFLE), (-0.177 + 0.064j, -0.177 - 0.064j), 10),
}


def spec_of(robot: Profile) -> ModelSpec:
    if robot not in _SPECS:
        raise BadInputError("Gazebo has models of the burger and the waffle only")
    return _SPECS[robot]
