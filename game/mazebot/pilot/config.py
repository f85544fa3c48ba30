"""The values of the pilot and the guard that depend on the hardware. See docs/robot/hardware.md."""

import os
from dataclasses import dataclass
from typing import Annotated

from mazebot.config.options import check_limits, options_of, quantity, values_for
from mazebot.config.settings_file import reading_settings
from mazebot.system.text_files import FilePath

WIDE_MARGINS = "a large blind_zone or extra_margin can make an opening look closed"

_VERSION = 1


@dataclass(frozen=True)
class PilotConfig:
    """The pilot's configuration. The defaults suit a TurtleBot with the lidar it was sold with."""

    # Delays
    latency: Annotated[
        float, quantity("s", 0, 0.5, "from the newest odometry until a command moves the wheels")
    ] = 0.1
    reaction_time: Annotated[
        float, quantity("s", 0.2, 1.5, "from seeing an obstacle until the robot begins to brake")
    ] = 0.4

    # Time-outs. The first two have the robot braking within half a second.
    scan_timeout: Annotated[
        float, quantity("s", 0.1, 2, "stop after this long without a usable scan")
    ] = 0.44  # a 5 Hz lidar may lose one scan
    command_timeout: Annotated[
        float, quantity("s", 0.1, 2, "the guard stops the robot after this long without a command")
    ] = 0.4
    odometry_timeout: Annotated[
        float, quantity("s", 0.1, 2, "stop after this long without new odometry")
    ] = 0.5
    stall_timeout: Annotated[
        float, quantity("s", 1, 8, "back off when the wheels turn this long and the robot stays")
    ] = 2.0

    # Patience
    sensor_patience: Annotated[
        float, quantity("s", 1, 3600, "wait this long for a sensor that has failed")
    ] = 30.0
    lost_patience: Annotated[
        float, quantity("s", 1, 60, "wait this long for the scans to fit the map again")
    ] = 4.0  # enough for someone to walk past; after a longer carry, a wrong place might fit
    person_patience: Annotated[
        float, quantity("s", 0, 5, "wait this long for a person before going round")
    ] = 2.0
    blocked_patience: Annotated[
        float, quantity("s", 5, 120, "wait this long at a blocked route before giving it up")
    ] = 10.0

    # The lidar
    blind_zone: Annotated[
        float, quantity("m", 0.05, 0.4, "the lidar may miss what is nearer to it than this")
    ] = 0.18
    max_range: Annotated[
        float, quantity("m", 3.5, 50, "ignore longer ranges, which cheap lidars make up")
    ] = 12.0
    search_distance: Annotated[
        float, quantity("m", 0, 100, "drive this far, slowly, if the lidar has never seen anything")
    ] = 15.0

    # Margins
    stop_margin: Annotated[
        float, quantity("m", 0.01, 0.05, "stop before the footprint is this near to an obstacle")
    ] = 0.02
    extra_margin: Annotated[
        float, quantity("m", 0, 0.3, "keep this much farther from walls; narrow gaps then close")
    ] = 0.0

    # Steering
    lookahead: Annotated[
        float, quantity("m", 0.1, 0.3, "steer towards the point this far along the path")
    ] = 0.18
    max_turn_rate: Annotated[float, quantity("rad/s", 0.4, 3, "turn no faster than this")] = 1.8

    def __post_init__(self) -> None:
        check_limits(self)

    @property
    def has_wide_margins(self) -> bool:
        return self.extra_margin > 0 or self.blind_zone > PilotConfig.blind_zone

    @classmethod
    def read(cls, path: FilePath | None) -> "PilotConfig":
        """The configuration in a YAML file. With no file, it has the defaults."""
        if not path:
            return cls()
        path = os.path.expanduser(path)
        names = options_of(cls)
        with reading_settings("pilot configuration", path, names, _VERSION) as texts:
            return cls(**values_for(cls, texts))


DEFAULT_CONFIG = PilotConfig()

# The options that the guard uses. It is a node of its own, so it is given its own copy of them.
GUARD_OPTIONS = tuple(
    options_of(PilotConfig)[name]
    for name in (
        "reaction_time",
        "scan_timeout",
        "command_timeout",
        "blind_zone",
        "max_range",
        "search_distance",
        "stop_margin",
    )
)
