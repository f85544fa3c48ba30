"""The settings of a run as text: one table for the command line, the launch file and `maze_sim`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from mazebot.errors import require_between
from mazebot.finish import BOUNDS_FORM, Bounds
from mazebot.parsing import number, numbers, whole_number
from mazebot.robot.profiles import CHOICES
from mazebot.sim.settings import SENSORS, SHAPE_NAMES, Settings
from mazebot.sim.simulator import FASTEST, SLOWEST
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, FOR_ROBOTS


class Option(NamedTuple):
    form: str
    meaning: str
    parse: Callable[[str, str], Any] = lambda _name, text: text


def _several(form: str, meaning: str) -> Option:
    return Option(form, meaning, partial(numbers, form=form))


OPTIONS = {
    "maze": Option(
        "MAZE", "a maze file, a map, an SDF world, an example, or suite; none: a 6x6 from the seed"
    ),
    "algorithm": Option(
        "NAME", f"{', '.join(FOR_ROBOTS)}, or a Python file; none: {DEFAULT_ALGORITHM}"
    ),
    "robot": Option("NAME", CHOICES),
    "lidar": Option("NAME", f"{', '.join(SENSORS)}; none: the robot's own"),
    "seed": Option("N", "for the maze, the noise and the choices", whole_number),
    "shape": Option("NAME", ", ".join(SHAPE_NAMES)),
    "cell_size": Option("M", "metres across the narrowest cell; none: 0.5 for a burger", number),
    "room": Option("M", "stand the maze in a room, with this much floor round it", number),
    "start": _several("X,Y,YAW", "metres from the bottom left post, and radians from east"),
    "goal": _several("X,Y", "metres from the bottom left post; none: the maze's G, or outside"),
    "bounds": Option(BOUNDS_FORM, "solved on leaving these; x is ahead at the start", Bounds.parse),
    "exit_clearance": Option("M", "outside is where no wall is this near", number),
    "max_time": Option("S", "give up after this long; none: in proportion to the maze", number),
    "from_map": Option("FILE", "a second run: drive the shortest route on an earlier run's map"),
}


def describe(name: str) -> str:
    default = getattr(Settings, name)
    return OPTIONS[name].meaning + ("" if default is None else f" (default: {default})")


def settings_from(texts: Mapping[str, str]) -> Settings:
    """An empty text stands for the default."""
    return Settings(
        **{name: OPTIONS[name].parse(name, text) for name, text in texts.items() if text}
    )


def as_arguments(texts: Mapping[str, str]) -> list[str]:
    """Those of `mazebot run` that say the same."""
    given = {name.replace("_", "-"): text for name, text in texts.items() if text}
    return [text if name == "maze" else f"--{name}={text}" for name, text in given.items()]


def pace(name: str, text: str) -> float:
    speed = number(name, text)
    require_between(name, speed, SLOWEST, FASTEST, "times real time")
    return speed
