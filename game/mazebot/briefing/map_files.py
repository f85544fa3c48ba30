"""Save the map that the pilot has built in a run or in a replay."""

import os
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.finish import USUAL_GOAL_RADIUS, Finish
from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.formats import ros_map
from mazebot.maze.formats.images import Pixels, encoded
from mazebot.pilot.slam.occupancy_grid import FREE, UNKNOWN, WALL, MapImage, OccupancyGrid
from mazebot.system.text_files import FilePath, require_writable, suffix_of, write, write_all

_PICTURES = (".png", ".pgm")
_ENTRANCE_COLOUR = (0, 170, 60)
_SNAPSHOT_EVERY = 2.0  # s that may pass before the pilot notices that the robot was lifted
_MARGIN = 8  # cells of unknown floor round a saved map
_FARTHEST_GOAL = 40.0  # m from the start; a farther goal would make the picture too large to open


class RunMap(NamedTuple):
    """The map that a run has made, with its finish, start and entrance in the map's own frame."""

    image: MapImage | None
    finish: Finish = Finish()
    is_solved: bool = False
    start: Pose = Pose()  # a second run keeps the frame of the first, but may begin elsewhere
    entrance: Opening | None = None
    goal_radius: float = USUAL_GOAL_RADIUS  # m


class BestMap:
    """A tracker of the best map in a replay, which is the one built from the most scans.

    A replay can have several maps. A new one begins when the robot is reset. One that is carried
    has a new map too, until it finds itself on the old one.
    """

    def __init__(self) -> None:
        self._earlier = RunMap(None)  # the best of the maps that have been replaced
        self._earlier_scans = 0
        self._grid: OccupancyGrid | None = None
        self._scans: WeakKeyDictionary[OccupancyGrid, int] = WeakKeyDictionary()
        self._marks = RunMap(None)  # all but the image of the present map
        self._snapshots: deque[MapImage] = deque(maxlen=2)
        self._snapshot_time = 0.0  # s

    @property
    def best(self) -> RunMap:
        if self._grid and self._scans[self._grid] >= self._earlier_scans:
            return self._marks._replace(image=self._grid.image())
        return self._earlier

    def watch(
        self,
        time: float,
        grid: OccupancyGrid,
        finish: Finish,
        start: Pose,
        entrance: Opening | None = None,
    ) -> None:
        """Note the pilot's map after a control cycle.

        If the map was replaced, the old one is kept as it was shortly before, because its last
        scans may have been taken in the air.
        """
        if grid is not self._grid:
            if self._grid and self._scans[self._grid] > self._earlier_scans:
                self._earlier = self._marks._replace(image=self._snapshots[0])
                self._earlier_scans = self._scans[self._grid]
            self._grid = grid
            self._snapshots.clear()
        self._scans[grid] = self._scans.get(grid, 0) + 1
        self._marks = RunMap(None, finish, start=start, entrance=entrance)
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


def _picture_of(floor_plan: FloorPlan) -> Pixels:
    """Draw the map for people. The entrance is a green line, with a wedge that points in."""
    from PIL import Image, ImageDraw

    pixels = ros_map.pixels_of(floor_plan)
    entrance = floor_plan.entrance
    if entrance is None:
        return pixels
    picture = Image.fromarray(pixels).convert("RGB")
    size = entrance.width / 4
    tip = entrance.middle + size * entrance.inward
    wedge = [tip, *(entrance.middle + side * size * entrance.inward for side in (1j, -1j))]
    pen = ImageDraw.Draw(picture)
    pen.line([floor_plan.cell_at(end) for end in entrance], _ENTRANCE_COLOUR, width=2)
    pen.polygon([floor_plan.cell_at(corner) for corner in wedge], _ENTRANCE_COLOUR)
    return np.where(floor_plan.blocked[..., None], pixels[..., None], np.asarray(picture))


def save_map(made: RunMap, path: FilePath, tell: Callable[[str], object]) -> None:
    """Save a run's map.

    An unsolved run's map never replaces a solved one: it is saved beside it.
    """
    if made.image is None or (made.image.cells == UNKNOWN).all():
        raise BadInputError(f"the pilot mapped nothing, so {path} is not written")
    floor_plan = as_plan(made.image, made.finish, made.start)
    floor_plan = replace(floor_plan, entrance=made.entrance, goal_radius=made.goal_radius)
    if not made.is_solved and ros_map.is_of_a_solved_run(path):
        tell(f"{path} is a solved run's map and this one is not, so it is left as it is")
        path = Path(path).with_stem(f"{Path(path).stem}-unsolved")
    if suffix_of(path) == ".png":
        write(path, encoded(_picture_of(floor_plan), ".png"))
    elif suffix_of(path) == ".pgm":  # it has only greys, and a program would take one for a wall
        write(path, encoded(ros_map.pixels_of(floor_plan), ".pgm"))
    else:
        write_all(ros_map.render(floor_plan, path, is_solved=made.is_solved))
    tell(f"saved the map as {path}")
