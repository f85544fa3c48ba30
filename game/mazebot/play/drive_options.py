"""A go in the simulated robot."""

from enum import Enum
from typing import NamedTuple

from mazebot.sim.settings import Settings


class Sight(Enum):
    """How much its driver is shown."""

    TRUTH = "true maze"
    MAP = "own map"
    LIDAR = "lidar only"


class DriveOptions(NamedTuple):
    settings: Settings
    sight: Sight = Sight.TRUTH
