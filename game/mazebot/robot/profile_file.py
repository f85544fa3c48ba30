"""A YAML profile, for any differential-drive robot. docs/robots.md has the format."""

import math
from collections.abc import Mapping

import yaml

from mazebot.errors import BadInputError, look_up, require_between
from mazebot.geometry import Pose
from mazebot.parsing import number, switch
from mazebot.robot.footprint import Box, Disc, Part
from mazebot.robot.profile import Profile
from mazebot.text_files import reading

_VERSION = 1
_MAX_FILE_SIZE = 100_000  # characters
_BOX = ("front", "back", "width")
_LIMITS = {
    "radius": (0.03, 0.4, "m"),
    "front": (0.01, 0.4, "m"),
    "back": (0.01, 0.4, "m"),
    "width": (0.05, 0.6, "m"),
    "wheel-separation": (0.03, 0.8, "m"),
    "wheel-speed": (0.05, 0.5, "m/s"),
    "wheel-acceleration": (0.2, 10, "m/s²"),
    "turn-rate": (0.5, 20, "rad/s"),
    "lidar-x": (-0.4, 0.4, "m"),
    "lidar-y": (-0.4, 0.4, "m"),
    "lidar-yaw": (-math.tau, math.tau, "radians"),
}
_KEYS = {key: key for key in ("version", *_LIMITS, "lidar-upside-down")}


def read_profile(path: str) -> Profile:
    with reading("robot profile", path, _MAX_FILE_SIZE) as text:
        settings = _settings(text)
        if number("version", settings.pop("version", str(_VERSION))) != _VERSION:
            raise BadInputError(f"this mazebot reads version {_VERSION} of the format; upgrade it")
        upside_down = switch("lidar_upside_down", settings.pop("lidar-upside-down", "false"))
        values = {key: _value(key, text) for key, text in settings.items()}
        for key in ("wheel-separation", "wheel-speed"):
            if key not in values:
                raise BadInputError(f"{_spelt(key)} is missing")
        return Profile(
            footprint=(_body(values),),
            lidar_mount=Pose(*(values.get(f"lidar-{part}", 0.0) for part in Pose._fields)),
            wheel_separation=values["wheel-separation"],
            wheel_speed=values["wheel-speed"],
            wheel_acceleration=values.get("wheel-acceleration", Profile.wheel_acceleration),
            turn_rate=values.get("turn-rate", Profile.turn_rate),
            lidar_is_upside_down=upside_down,
        )


def _settings(text: str) -> dict[str, str]:
    """From the document's nodes, which keep their line numbers and a setting given twice."""
    try:
        document = yaml.compose(text.expandtabs(), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"line {mark.line + 1}: " if mark else ""
        raise BadInputError(f"{where}not YAML; write 'name: value', and # before a title") from None
    if not isinstance(document, yaml.MappingNode):
        raise BadInputError("expected lines such as 'wheel_separation: 0.16'")
    settings: dict[str, str] = {}
    for name, value in document.value:
        line = f"line {name.start_mark.line + 1}"
        if not (isinstance(name, yaml.ScalarNode) and isinstance(value, yaml.ScalarNode)):
            raise BadInputError(f"{line}: a setting takes one value")
        try:
            key = look_up("setting", name.value, _KEYS)
        except BadInputError as error:
            raise BadInputError(f"{line}: {_spelt(str(error))}") from None
        if key in settings:
            raise BadInputError(f"{line}: {_spelt(key)} is given twice")
        settings[key] = value.value
    return settings


def _value(key: str, text: str) -> float:
    value = number(_spelt(key), text)
    require_between(_spelt(key), value, *_LIMITS[key])
    return value


def _body(values: Mapping[str, float]) -> Part:
    given = tuple(key for key in ("radius", *_BOX) if key in values)
    if given == ("radius",):
        return Disc(values["radius"])
    if given != _BOX:
        raise BadInputError("give the robot's size as radius, or as front, back and width")
    front, back, width = (values[key] for key in _BOX)
    return Box((front - back) / 2, (front + back) / 2, width / 2)


def _spelt(key: str) -> str:
    return key.replace("-", "_")
