"""Read a YAML profile, for any differential-drive robot. docs/robot/hardware.md has the format."""

import math
from collections.abc import Mapping

from mazebot.config.settings_file import reading_settings
from mazebot.core.errors import BadInputError, require_between
from mazebot.core.geometry import Pose
from mazebot.core.parsing import number, switch
from mazebot.robot.footprint import Box, Disc, Part
from mazebot.robot.profile import Profile

_VERSION = 1
_BOX = ("front", "back", "width")
_LIMITS = {
    "radius": (0.03, 0.4, "m"),
    "front": (0.01, 0.4, "m"),
    "back": (0.01, 0.4, "m"),
    "width": (0.05, 0.6, "m"),
    "wheel_separation": (0.03, 0.8, "m"),
    "wheel_speed": (0.05, 0.5, "m/s"),
    "wheel_acceleration": (0.2, 10, "m/s²"),
    "turn_rate": (0.5, 20, "rad/s"),
    "lidar_x": (-0.4, 0.4, "m"),
    "lidar_y": (-0.4, 0.4, "m"),
    "lidar_yaw": (-math.tau, math.tau, "radians"),
}
_UPSIDE_DOWN = "lidar_upside_down"


def read_profile(path: str) -> Profile:
    with reading_settings("robot profile", path, [*_LIMITS, _UPSIDE_DOWN], _VERSION) as settings:
        upside_down = switch(_UPSIDE_DOWN, settings.pop(_UPSIDE_DOWN, "false"))
        values = {name: _value(name, text) for name, text in settings.items()}
        for name in ("wheel_separation", "wheel_speed"):
            if name not in values:
                raise BadInputError(f"{name} is missing")
        return Profile(
            footprint=(_body(values),),
            lidar_mount=Pose(*(values.get(f"lidar_{part}", 0.0) for part in Pose._fields)),
            wheel_separation=values["wheel_separation"],
            wheel_speed=values["wheel_speed"],
            wheel_acceleration=values.get("wheel_acceleration", Profile.wheel_acceleration),
            turn_rate=values.get("turn_rate", Profile.turn_rate),
            lidar_is_upside_down=upside_down,
        )


def _value(name: str, text: str) -> float:
    value = number(name, text)
    require_between(name, value, *_LIMITS[name])
    return value


def _body(values: Mapping[str, float]) -> Part:
    given = tuple(name for name in ("radius", *_BOX) if name in values)
    if given == ("radius",):
        return Disc(values["radius"])
    if given != _BOX:
        raise BadInputError("give the robot's size as radius, or as front, back and width")
    front, back, width = (values[name] for name in _BOX)
    return Box((front - back) / 2, (front + back) / 2, width / 2)
