"""Save a map that the pilot has built: a run's, or the best of a replay's."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazebot.errors import BadInputError
from mazebot.finish import Finish
from mazebot.geometry import Pose
from mazebot.maze.formats import ros_map
from mazebot.maze.formats.images import encoded
from mazebot.maze.plan import FloorPlan
from mazebot.pilot.slam.occupancy_grid import FREE, UNKNOWN, WALL, MapImage, OccupancyGrid
from mazebot.text_files import FilePath, require_writable, suffix_of, write, write_all

_PICTURES = (".png", ".pgm")
_SPOILT = 2.0  # s that a robot may have been in the air before that shows
_MARGIN = 8  # cells of unknown floor round a saved map
_FARTHEST_GOAL = 40.0  # m from the start; the picture would be too large to open


class RunMap(NamedTuple):
    """The map that a run has made, with the finish that it had, in the frame of its start."""

    image: MapImage | None
    finish: Finish = Finish()
    is_solved: bool = False


class BestMap:
    """A robot that is reset or carried off begins a new map. The best took the most scans."""

    def __init__(self) -> None:
        self._best = 0, RunMap(None)
        self._finish = Finish()
        self._map: OccupancyGrid | None = None
        self._scans = 0
        self._recent: deque[tuple[float, MapImage]] = deque(maxlen=2)

    @property
    def best(self) -> RunMap:
        if self._map and self._scans >= self._best[0]:
            return RunMap(self._map.image(), self._finish)
        return self._best[1]

    def watch(self, time: float, world: OccupancyGrid, finish: Finish) -> None:
        if world is not self._map:
            if self._recent and self._scans > self._best[0]:
                self._best = self._scans, RunMap(self._recent[0][1], self._finish)
            self._map, self._scans = world, 0
            self._recent.clear()
        self._scans, self._finish = self._scans + 1, finish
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
    require_writable(path)


def as_plan(image: MapImage, finish: Finish | None = None) -> FloorPlan:
    goal, bounds = finish or Finish()
    if goal is not None and abs(goal) > _FARTHEST_GOAL:
        goal = None
    if goal is not None:
        image = _with_floor_at(goal, image)  # a map whose goal is off its floor does not open
    known = np.argwhere(image.cells != UNKNOWN)
    low, high = np.maximum(known.min(axis=0) - _MARGIN, 0), known.max(axis=0) + _MARGIN + 1
    cells = image.cells[low[0] : high[0], low[1] : high[1]].T[::-1]
    corner = Pose.at(image.corner + complex(*low) * image.resolution, 0)
    return FloorPlan(
        cells == WALL, image.resolution, corner, Pose(), goal, cells == UNKNOWN, bounds=bounds
    )


def _with_floor_at(point: complex, image: MapImage) -> MapImage:
    """The four cells that meet nearest to it, as rounding may put it in any of them."""
    offset = (point - image.corner) / image.resolution
    index = np.rint([offset.real, offset.imag]).astype(int)
    before, after = np.maximum(1 - index, 0), np.maximum(index + 1 - image.cells.shape, 0)
    cells = np.pad(image.cells, np.c_[before, after], constant_values=UNKNOWN)
    x, y = index + before
    cells[x - 1 : x + 1, y - 1 : y + 1] = FREE
    return MapImage(image.corner - complex(*before) * image.resolution, image.resolution, cells)


def save_map(made: RunMap, path: FilePath, tell: Callable[[str], object]) -> None:
    """If the file holds a solved run's map and this one is not, it is saved beside that."""
    if made.image is None or (made.image.cells == UNKNOWN).all():
        raise BadInputError(f"the pilot mapped nothing, so {path} is not written")
    plan = as_plan(made.image, made.finish)
    if not made.is_solved and ros_map.is_of_a_solved_run(path):
        tell(f"{path} is a solved run's map and this one is not, so it is left as it is")
        path = Path(path).with_stem(f"{Path(path).stem}-unsolved")
    if suffix_of(path) in _PICTURES:
        write(path, encoded(ros_map.pixels_of(plan), suffix_of(path)))
    else:
        write_all(ros_map.render(plan, path, is_solved=made.is_solved))
    tell(f"saved the map as {path}")
