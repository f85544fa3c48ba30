"""Save the map that the pilot has built in a run or in a replay."""

import os
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.formats import ros_map
from mazebot.maze.formats.images import encoded
from mazebot.pilot.slam.occupancy_grid import FREE, UNKNOWN, WALL, MapImage, OccupancyGrid
from mazebot.system.text_files import FilePath, require_writable, suffix_of, write, write_all

_PICTURES = (".png", ".pgm")
_SNAPSHOT_EVERY = 2.0  # s that may pass before the pilot notices that the robot was lifted
_MARGIN = 8  # cells of unknown floor round a saved map
_FARTHEST_GOAL = 40.0  # m from the start; a farther goal would make the picture too large to open


class RunMap(NamedTuple):
    """The map that a run has made, with that run's finish and start in the map's own frame."""

    image: MapImage | None
    finish: Finish = Finish()
    is_solved: bool = False
    start: Pose = Pose()  # a second run keeps the frame of the first, but may begin elsewhere
    entrance: Opening | None = None


class BestMap:
    """A tracker of the best map in a replay, which is the one built from the most scans.

    A replay can have several maps, because a new one begins when the robot is reset or carried.
    """

    def __init__(self) -> None:
        self._earlier = RunMap(None)  # the best of the maps that have been replaced
        self._earlier_scans = 0
        self._grid: OccupancyGrid | None = None
        self._scans = 0
        self._finish = Finish()
        self._start = Pose()
        self._snapshots: deque[MapImage] = deque(maxlen=2)
        self._snapshot_time = 0.0  # s

    @property
    def best(self) -> RunMap:
        if self._grid and self._scans >= self._earlier_scans:
            return RunMap(self._grid.image(), self._finish, start=self._start)
        return self._earlier

    def watch(self, time: float, grid: OccupancyGrid, finish: Finish, start: Pose) -> None:
        """Note the pilot's map after a control cycle.

        If the map was replaced, the old one is kept as it was shortly before, because its last
        scans may have been taken in the air.
        """
        if grid is not self._grid:
            if self._snapshots and self._scans > self._earlier_scans:
                self._earlier = RunMap(self._snapshots[0], self._finish, start=self._start)
                self._earlier_scans = self._scans
            self._grid = grid
            self._scans = 0
            self._snapshots.clear()
        self._scans += 1
        self._finish = finish
        self._start = start
        if not self._snapshots or time - self._snapshot_time > _SNAPSHOT_EVERY:
            self._snapshots.append(grid.image())
            self._snapshot_time = time


def require_map_name(path: FilePath, *inputs: object) -> None:
    """Check that a map can be saved at `path`, and would not replace one of the run's `inputs`.

    Call it before the run, which may take a while.
    """
    if suffix_of(path) not in (*ros_map.SUFFIXES, *_PICTURES):
        raise BadInputError("a map's name must end in .yaml, or in .png for a picture of it")
    written = [path, ros_map.image_of(path)] if ros_map.is_map(path) else [path]
    files = [given for given in inputs if isinstance(given, str | Path)]
    images = [ros_map.image_named_in(file) for file in files if ros_map.is_map(file)]
    for given in filter(None, files + images):
        if os.path.realpath(given) in map(os.path.realpath, written):
            raise BadInputError(f"the map would replace {given}, which the run reads")
    if Path(path).name.lower() == "metadata.yaml":
        raise BadInputError("metadata.yaml is the name of a bag's own file; choose another")
    for file in written:
        require_writable(file)


def as_plan(image: MapImage, finish: Finish | None = None, start: Pose | None = None) -> FloorPlan:
    """Turn the pilot's map into a floor plan, cropped to the known area and a small margin."""
    finish = finish or Finish()
    start = start or Pose()
    goal = finish.goal
    bounds = finish.to_local(start).bounds  # a floor plan has them in the frame of its start
    if goal is not None and abs(goal) > _FARTHEST_GOAL:
        goal = None
    if goal is not None:
        image = _with_floor_at(goal, image)  # a map cannot be loaded if its goal is off the floor
    known = np.argwhere(image.cells != UNKNOWN)
    low = np.maximum(known.min(axis=0) - _MARGIN, 0)
    high = known.max(axis=0) + _MARGIN + 1
    cells = image.cells[low[0] : high[0], low[1] : high[1]].T[::-1]
    corner = Pose.at(image.corner + complex(*low) * image.resolution, 0)
    return FloorPlan(
        blocked=cells == WALL,
        resolution=image.resolution,
        corner=corner,
        start=start,
        goal=goal,
        unknown=cells == UNKNOWN,
        bounds=bounds,
    )


def _with_floor_at(point: complex, image: MapImage) -> MapImage:
    """Mark the four cells nearest to a point as free, as rounding may put it in any of them."""
    offset = (point - image.corner) / image.resolution
    index = np.rint([offset.real, offset.imag]).astype(int)
    before = np.maximum(1 - index, 0)
    after = np.maximum(index + 1 - image.cells.shape, 0)
    cells = np.pad(image.cells, np.c_[before, after], constant_values=UNKNOWN)
    x, y = index + before
    cells[x - 1 : x + 1, y - 1 : y + 1] = FREE
    return MapImage(image.corner - complex(*before) * image.resolution, image.resolution, cells)


def save_map(made: RunMap, path: FilePath, tell: Callable[[str], object]) -> None:
    """Save a run's map.

    An unsolved run's map never replaces a solved one: it is saved beside it.
    """
    if made.image is None or (made.image.cells == UNKNOWN).all():
        raise BadInputError(f"the pilot mapped nothing, so {path} is not written")
    floor_plan = as_plan(made.image, made.finish, made.start)
    if not made.is_solved and ros_map.is_of_a_solved_run(path):
        tell(f"{path} is a solved run's map and this one is not, so it is left as it is")
        path = Path(path).with_stem(f"{Path(path).stem}-unsolved")
    if suffix_of(path) in _PICTURES:
        write(path, encoded(ros_map.pixels_of(floor_plan), suffix_of(path)))
    else:
        write_all(ros_map.render(floor_plan, path, is_solved=made.is_solved))
    tell(f"saved the map as {path}")
