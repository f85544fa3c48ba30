"""Read a user's SDF world or model: the parts for Gazebo, and their walls for the referee."""

import math
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Points, Pose, cross
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.sdf_files import (
    MAX_FILE_SIZE,
    IncludeReader,
    model_folders,
    parse_xml,
    uri_of,
)
from mazebot.maze.formats.sdf_geometry import (
    Placement,
    SdfFrames,
    corners,
    floor_outline,
    is_upright_plane,
    name_of,
    pose_of,
)
from mazebot.maze.formats.sdf_state import apply_state
from mazebot.system.text_files import FilePath, head_of, reading

SUFFIXES = (".sdf", ".world")
START_FRAME = "mazebot_start"
GOAL_FRAME = "mazebot_goal"
OUTLINE_THICKNESS = 0.002  # m; the thickness of the boards that a solid is outlined with

_SCENERY = ("model", "include", "frame")
_NOT_READ = ("population", "actor", "link")  # in a world
_MOST_NAMED = 3  # things that the warning of what was left out names
_BACKDROP = re.compile(r"/(ground[ _]plane|ground%20plane|sun)/?$")
_TURTLEBOT = re.compile(r"/turtlebot3_(burger|waffle)\w*/?$")

_Shapes = list[tuple[Element, Placement]]  # each shape, such as a <box>, and where it is


@dataclass
class SdfWorld:
    """A world that was read from an SDF file: its models, and their outlines on the floor."""

    version: str
    model_folders: list[Path]  # the folders that are searched for `model://`
    scenery: list[Element] = field(default_factory=list)
    outlines: list[Points] = field(default_factory=list)
    unread: int = 0  # the number of meshes, and of models that only Gazebo can fetch
    start: Pose | None = None  # where its TurtleBot or its start frame stands
    goal: complex | None = None
    left_out: list[str] = field(default_factory=list)  # what was not read, but could be a wall

    @property
    def walls(self) -> Walls:
        closed = [np.append(outline, outline[0]) for outline in self.outlines]
        return Walls.along(closed, OUTLINE_THICKNESS)

    @property
    def floor_plan(self) -> FloorPlan:
        if self.unread:
            raise BadInputError("it has meshes or fetched models, whose shape only Gazebo knows")
        ends = []
        if self.start is not None:
            ends.append(self.start.position)
        if self.goal is not None:
            ends.append(self.goal)
        floor_plan = FloorPlan.of_outlines(self.outlines, ends)
        return replace(floor_plan, boards=self.walls, start=self.start, goal=self.goal)

    def is_solid_at(self, point: complex) -> bool:
        return any(
            (cross(np.roll(outline, -1) - outline, point - outline) > 0).all()
            for outline in self.outlines
        )

    @property
    def warnings(self) -> dict[str, str]:
        """What was left out and could be a wall, as `Maze.assumed` holds it."""
        if not self.left_out:
            return {}
        named = self.left_out[:_MOST_NAMED]
        if len(self.left_out) > _MOST_NAMED:
            named.append(f"and {len(self.left_out) - _MOST_NAMED} more")
        return {"left_out": "left out: " + "; ".join(named)}

    def add_all_in(self, scope: Element, placed: Placement, *, is_static: bool = False) -> None:
        """Add the outline of every solid in a world or a model."""
        frames = SdfFrames(scope)
        is_static = is_static or scope.findtext("static", "").strip().lower() in ("true", "1")
        for model in scope.findall("model"):
            self.add_all_in(model, placed.then(frames.placement(model)), is_static=is_static)
        links = scope.findall("link")
        may_fall = not is_static and len(links) == 1
        for link in links:
            collisions = _shapes_in(link, "collision", frames, placed)
            visuals = _shapes_in(link, "visual", frames, placed)
            counted = [self._add_solid(shape, where) for shape, where in collisions]
            if any(counted):
                continue
            why = _why_a_wall(collisions, visuals, may_fall=may_fall)
            if why is not None:
                self.left_out.append(f"{scope.get('name')}::{link.get('name')}, which {why}")

    def _add_solid(self, shape: Element, placed: Placement) -> bool:
        """Add a solid as an outline, or count it as unread. Return whether it was either."""
        if shape.tag in ("plane", "empty"):
            return False
        points = corners(shape)
        if points is None:
            self.unread += 1
            return True
        outline = floor_outline(placed.apply(points))
        if outline is None:
            return False
        self.outlines.append(outline)
        return True


def is_sdf(path: object) -> bool:
    """Whether it is a file that holds SDF, or is named so and holds no drawing of a maze."""
    if not isinstance(path, str | os.PathLike):
        return False
    head = head_of(path)
    is_named = str(path).lower().endswith(SUFFIXES) and not head.startswith((b"o---o", b"o   o"))
    return is_named or bool(re.search(rb"<sdf\s+version", head))


def read(path: FilePath) -> SdfWorld:
    folder = Path(path).absolute().parent
    with reading("world", path, MAX_FILE_SIZE) as text:
        world = _world_of(parse_xml(text), folder)
    for element in world.scenery:
        _make_paths_absolute(element, folder)
    return world


def _world_of(root: Element, folder: Path) -> SdfWorld:
    worlds = root.findall("world")
    top = worlds[0] if worlds else root
    left_out = apply_state(top)
    for child in top:
        if child.tag in _NOT_READ:
            left_out.append(f"the <{child.tag}> {child.get('name')!r}")
    left_out += [f"the world {other.get('name')!r}" for other in worlds[1:]]

    provided = [child for child in top if _is_provided(child)]
    scenery = [child for child in top if child.tag in _SCENERY and not _is_provided(child)]
    if not scenery:
        raise BadInputError("it holds no model that could be the maze")
    top[:] = scenery
    world = SdfWorld(root.get("version", ""), model_folders(folder), scenery, left_out=left_out)
    includes = IncludeReader(world.model_folders)
    whole = includes.expanded(top, folder)
    world.unread = includes.online

    ends = _ends_in(list(whole) + provided)
    world.start = ends.get(START_FRAME)
    world.goal = ends[GOAL_FRAME].position if GOAL_FRAME in ends else None
    if not re.fullmatch(r"1\.\d\d?", world.version):
        raise BadInputError('<sdf> needs a version, such as version="1.8"')
    world.add_all_in(whole, Placement())
    if not (world.outlines or world.unread):
        raise BadInputError("it has no <collision> that stands in a robot's way")
    return world


def _make_paths_absolute(element: Element, folder: Path) -> None:
    """Gazebo will read the world from another folder, where a relative path leads nowhere."""
    for uri in element.iter("uri"):
        name = (uri.text or "").strip().removeprefix("file://")
        if "://" not in name and os.path.exists(folder / name):
            uri.text = str(folder / name)


def _shapes_in(link: Element, tag: str, frames: SdfFrames, placed: Placement) -> _Shapes:
    """Return the shapes of a link's collisions, or of its visuals. `placed` is its model's pose."""
    link_placed = frames.placement(link)
    shapes = []
    for part in link.findall(tag):
        for shape in part.findall("geometry/*"):
            shapes.append((shape, placed.then(frames.placement(part, link_placed))))
    return shapes


def _why_a_wall(collisions: _Shapes, visuals: _Shapes, *, may_fall: bool) -> str | None:
    """Return why a link with no solid in a robot's way may still be a wall, or None."""
    for shape, placed in collisions:
        if is_upright_plane(shape, placed):
            return "is an upright plane"
        points = corners(shape)
        if may_fall and points is not None and placed.apply(points)[:, 2].min() > 0.1:
            return "is loose, and above the floor"
    for shape, placed in visuals:
        points = corners(shape)
        is_in_the_way = points is not None and floor_outline(placed.apply(points)) is not None
        if is_in_the_way or shape.tag == "mesh":
            return "can be seen and has no <collision>"
    return None


def _ends_in(top: list[Element]) -> dict[str, Pose]:
    """Return the start and goal poses, by their frames' names.

    If the world has a robot, its pose is the start, even if there is a start frame.
    """
    scope = Element("world")
    scope.extend(top)
    ends = {}
    for child in top:
        name = name_of(child)
        if name in (START_FRAME, GOAL_FRAME):
            ends[name] = child
    robots = [child for child in top if _is_robot(child)]
    if robots:
        ends[START_FRAME] = robots[0]
    poses = {}
    for name, element in ends.items():
        rotation, (x, y, _) = SdfFrames(scope).placement(element)
        poses[name] = Pose(float(x), float(y), math.atan2(rotation[1, 0], rotation[0, 0]))
    return poses


def _is_robot(element: Element) -> bool:
    plugins = " ".join(plugin.get("filename", "") for plugin in element.iter("plugin"))
    return bool(re.search("diff.drive", plugins) or _TURTLEBOT.search(uri_of(element).lower()))


def _is_provided(element: Element) -> bool:
    """Whether this is a ground, a sun, a robot, a start or a goal. mazebot adds those itself."""
    shapes = {shape.tag for shape in element.findall(".//geometry/*")}
    is_level = not any(
        is_upright_plane(plane, pose_of(element.find("pose"))) for plane in element.iter("plane")
    )
    is_ground = shapes == {"plane"} and is_level
    is_backdrop = bool(_BACKDROP.search(uri_of(element).lower()))
    is_an_end = name_of(element) in (START_FRAME, GOAL_FRAME)
    return is_ground or is_backdrop or is_an_end or _is_robot(element)
