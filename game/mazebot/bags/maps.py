"""Save a map that the pilot has built: a run's, or the best of a replay's."""

from collections import deque
from pathlib import Path

import numpy as np

from mazebot.errors import BadInputError
from mazebot.geometry import Pose
from mazebot.maze.formats import ros_map
from mazebot.maze.formats.images import encoded
from mazebot.maze.plan import FloorPlan
from mazebot.pilot.occupancy import UNKNOWN, WALL, MapImage, OccupancyMap
from mazebot.text_files import FilePath, suffix_of, write, write_all

SAVE_MAP_MEANING = "save the map that it builds, as .yaml, or as a picture in .png"

_PICTURES = (".png", ".pgm")
_SPOILT = 2.0  # s that a robot may have been in the air before that shows
_MARGIN = 8  # cells of unknown floor round a saved map


class Atlas:
    """A robot that is reset or carried off begins a new map. The best took the most scans."""

    def __init__(self) -> None:
        self._best: tuple[int, MapImage | None] = 0, None
        self._map: OccupancyMap | None = None
        self._scans = 0
        self._recent: deque[tuple[float, MapImage]] = deque(maxlen=2)

    @property
    def best(self) -> MapImage | None:
        return self._map.image() if self._map and self._scans >= self._best[0] else self._best[1]

    def watch(self, time: float, world: OccupancyMap) -> None:
        if world is not self._map:
            if self._recent and self._scans > self._best[0]:
                self._best = self._scans, self._recent[0][1]
            self._map, self._scans = world, 0
            self._recent.clear()
        self._scans += 1
        if not self._recent or time - self._recent[-1][0] > _SPOILT:
            self._recent.append((time, world.image()))


def require_map_name(path: FilePath, *inputs: object) -> None:
    """Before the work, which may take a while. It must not replace a file that the run reads."""
    if suffix_of(path) not in (*ros_map.SUFFIXES, *_PICTURES):
        raise BadInputError("a map's name must end in .yaml, or in .png for a picture of it")
    written = Path(path).resolve(), Path(path).resolve().with_suffix(".pgm")
    for given in inputs:
        if isinstance(given, str | Path) and Path(given).resolve() in written:
            raise BadInputError(f"the map would replace {given}, which the run reads")
    if Path(path).name.lower() == "metadata.yaml":
        raise BadInputError("metadata.yaml is the name of a bag's own file; choose another")
    if not Path(path).absolute().parent.is_dir():
        raise BadInputError(f"cannot write {path}: there is no such folder")


def as_plan(image: MapImage) -> FloorPlan:
    known = np.argwhere(image.cells != UNKNOWN)
    low, high = np.maximum(known.min(axis=0) - _MARGIN, 0), known.max(axis=0) + _MARGIN + 1
    cells = image.cells[low[0] : high[0], low[1] : high[1]].T[::-1]
    corner = Pose.at(image.corner + complex(*low) * image.resolution, 0)
    return FloorPlan(cells == WALL, image.resolution, corner, Pose(), unknown=cells == UNKNOWN)


def save_map(image: MapImage | None, path: FilePath) -> None:
    if image is None or (image.cells == UNKNOWN).all():
        raise BadInputError(f"the pilot mapped nothing, so {path} is not written")
    plan = as_plan(image)
    if suffix_of(path) in _PICTURES:
        write(path, encoded(ros_map.pixels_of(plan), suffix_of(path)))
    else:
        write_all(ros_map.render(plan, path))
