"""Convert a briefing or a mission to and from a bag's JSON. The manual gives the format."""

import json
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from mazebot.briefing.prior_maps import require_small_map
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose, as_columns
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.robot.footprint import Box, Disc
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.version import __version__

VERSION = 1
_FARTHEST_HINT = 1e4  # m

# The keys that hold a number, or null for no limit. They follow from the classes' own fields.
_ROBOT = tuple(field.name for field in fields(Profile) if field.type is float)
_MISSION = tuple(name for name, option in options_of(Mission).items() if option.limits)
_PILOT = tuple(options_of(PilotConfig))


class Provenance(NamedTuple):
    """How a bag was made: by which release of mazebot, and with which options."""

    release: str
    note: str


def as_json(briefing: Briefing, note: str) -> str:
    robot = briefing.robot
    prior_map = briefing.prior_map
    settings = {
        "version": VERSION,
        "mazebot": __version__,
        "note": note,
        "algorithm": briefing.algorithm,
        "seed": briefing.seed,
        "sonar": briefing.has_sonar,
        "obeyed": not briefing.in_shadow,
        "robot": {
            "footprint": [part._asdict() for part in robot.footprint],
            "lidar_mount": robot.lidar_mount,
            "lidar_upside_down": robot.lidar_is_upside_down,
            **_limits_of(robot, _ROBOT),
        },
        "mission": _fields_of(briefing.mission),
        "pilot": _limits_of(briefing.config, _PILOT),
        "chart": prior_map
        and {name: as_columns(part).tolist() for name, part in prior_map._asdict().items()},
    }
    return json.dumps(settings)


def from_json(text: str) -> tuple[Briefing, Provenance]:
    """Return the briefing in the JSON, and how it was recorded."""
    with _reading(text) as settings:
        made_by = Provenance(str(settings["mazebot"]), str(settings.get("note", "")))
        return _briefing(settings), made_by


def mission_as_json(mission: Mission) -> str:
    return json.dumps({"version": VERSION, **_fields_of(mission)})


def mission_from_json(text: str) -> Mission:
    with _reading(text) as values:
        return _mission(values)


def put_down_as_json(cycle: ControlCycle) -> str:
    return json.dumps({"version": VERSION, "was_carried": cycle.was_put_down, "hint": cycle.hint})


def with_put_down(cycle: ControlCycle, text: str) -> ControlCycle:
    with _reading(text) as values:
        hint = Pose(*map(float, values["hint"])) if values["hint"] else None
        if hint and not max(map(abs, hint)) < _FARTHEST_HINT:
            raise ValueError("no map reaches that pose")
        return cycle._replace(was_put_down=bool(values["was_carried"]), hint=hint)


def hazards_as_json(hazards: Iterable[Hazard]) -> str:
    return json.dumps({"version": VERSION, "hazards": [hazard._asdict() for hazard in hazards]})


def hazards_from_json(text: str) -> list[Hazard]:
    with _reading(text) as values:
        return [_hazard(one) for one in values["hazards"]]


def _hazard(values: Any) -> Hazard:
    rightmost = float(values["rightmost"])
    leftmost = float(values["leftmost"])
    if not -math.pi <= rightmost <= leftmost <= math.pi:
        raise ValueError("no sensor has those bearings")
    return Hazard(float(values["stamp"]), HazardKind(values["kind"]), rightmost, leftmost)


@contextmanager
def _reading(text: str) -> Iterator[Any]:
    try:
        values = json.loads(text)
        if values["version"] != VERSION:
            raise BadInputError("a newer mazebot recorded it; upgrade this one")
        yield values
    except BadInputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise BadInputError(f"the settings in it are damaged ({error!r})") from None


def _fields_of(mission: Mission) -> dict[str, Any]:
    goal, bounds = mission.finish
    return {
        "goal": None if goal is None else [goal.real, goal.imag],
        "bounds": bounds and bounds[:4],
        "bounds_yaw": bounds and bounds.yaw,
        "entrance": mission.entrance,
        **_limits_of(mission, _MISSION),
    }


def _mission(values: Any) -> Mission:
    goal = values["goal"]
    bounds = values["bounds"]
    entrance = values.get("entrance")
    return Mission(
        goal and complex(*goal),
        bounds and Bounds(*bounds)._replace(yaw=float(values.get("bounds_yaw") or 0)),
        entrance=None if entrance is None else bool(entrance),
        **_limits_in({"goal_radius": Mission.goal_radius} | values, _MISSION),
    )


def _briefing(settings: Any) -> Briefing:
    robot = settings["robot"]
    prior_map = settings["chart"]
    profile = Profile(
        tuple(Disc(**part) if "radius" in part else Box(**part) for part in robot["footprint"]),
        Pose(*map(float, robot["lidar_mount"])),
        lidar_is_upside_down=bool(robot["lidar_upside_down"]),
        **_limits_in(robot, _ROBOT),
    )
    if not (0 < profile.swept_radius < 1 and min(_limits_in(robot, _ROBOT).values()) > 0):
        raise ValueError("no robot has such measures")
    mission = _mission(settings["mission"])
    return Briefing(
        str(settings["algorithm"]),
        profile,
        mission,
        int(settings["seed"]),
        prior_map and _prior_map(prior_map, mission),
        bool(settings["sonar"]),
        not settings["obeyed"],
        _config(settings.get("pilot", {})),
    )


def _prior_map(values: Any, mission: Mission) -> PriorMap:
    parts = [np.array([complex(*xy) for xy in values[name]], complex) for name in PriorMap._fields]
    require_small_map(np.concatenate(parts), mission)
    return PriorMap(*parts)


def _config(values: Any) -> PilotConfig:
    """Read the pilot's configuration.

    A value that an older version did not store has its default.
    """
    return PilotConfig(**_limits_in(values, tuple(name for name in _PILOT if name in values)))


def _limits_of(owner: object, names: tuple[str, ...]) -> dict[str, float | None]:
    values = {name: getattr(owner, name) for name in names}
    return {name: None if value == math.inf else value for name, value in values.items()}


def _limits_in(values: Any, names: tuple[str, ...]) -> dict[str, float]:
    return {name: math.inf if values[name] is None else float(values[name]) for name in names}
