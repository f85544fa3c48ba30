"""The options of a game in which the player drives the simulated robot."""

from enum import Enum
from typing import NamedTuple

from mazebot.sim.run_settings import RunSettings


class Sight(Enum):
    """How much the driver of the robot is shown."""

    TRUTH = "true maze"
    MAP = "own map"
    LIDAR = "lidar only"


class DriveOptions(NamedTuple):
    """The simulation's settings for one drive, and how much the driver is shown."""

    settings: RunSettings
    sight: Sight = Sight.TRUTH
