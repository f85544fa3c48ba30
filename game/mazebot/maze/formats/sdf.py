"""Read a user's SDF world or model: the parts for Gazebo, and their walls for the referee."""

import math
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np

from mazebot.errors import BadInputError
from mazebot.geometry import Points, Pose, cross
from mazebot.maze.formats.sdf_geometry import Placement, corners, floor_outline, placement
from mazebot.maze.plan import FloorPlan
from mazebot.maze.walls import Walls
from mazebot.text_files import FilePath, reading

SUFFIXES = (".sdf", ".world")
MAX_FILE_SIZE = 10_000_000  # characters
START_FRAME, GOAL_FRAME = "mazebot_start", "mazebot_goal"
MAX_PARTS = 5000  # models and solids
OUTLINE_THICKNESS = 0.002  # m; the thickness of the boards that a solid is outlined with

_MAX_DEPTH = 10  # models within models
_SCENERY = ("model", "include", "frame")
_BACKDROP = re.compile(r"/(ground[ _]plane|ground%20plane|sun)/?$")
_TURTLEBOT = re.compile(r"/turtlebot3_(burger|waffle)\w*/?$")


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
    _parts: int = 0

    @property
    def walls(self) -> Walls:
        return Walls.along(
            [np.append(outline, outline[0]) for outline in self.outlines], OUTLINE_THICKNESS
        )

    @property
    def plan(self) -> FloorPlan:
        if self.unread:
            raise BadInputError("it has meshes or fetched models, whose shape only Gazebo knows")
        marks = [self.goal, self.start and self.start.position]
        plan = FloorPlan.of_outlines(self.outlines, [mark for mark in marks if mark is not None])
        return replace(plan, boards=self.walls, start=self.start, goal=self.goal)

    def is_solid_at(self, point: complex) -> bool:
        return any(
            (cross(np.roll(outline, -1) - outline, point - outline) > 0).all()
            for outline in self.outlines
        )

    def add_all_in(self, scope: Element, placed: Placement, folder: Path, depth: int = 0) -> None:
        """Add the outline of every solid in a world or a model."""
        self._parts += 1 + len(scope.findall("link/collision"))
        if self._parts > MAX_PARTS or depth > _MAX_DEPTH:
            raise BadInputError(f"it has over {MAX_PARTS} parts, or a model that includes itself")
        frames = {name: child for child in scope if (name := _name_of(child))}
        for child in scope:
            if child.tag == "link":
                link = placement(child, frames, Placement())
                for collision in child.findall("collision"):
                    self._add_solid(collision, placed.then(placement(collision, frames, link)))
            elif child.tag == "model":
                inner = placed.then(placement(child, frames, Placement()))
                self.add_all_in(child, inner, folder, depth + 1)
            elif child.tag == "include" and (file := self._included_file(child, folder)):
                with reading("model", file, MAX_FILE_SIZE) as text:
                    models = _parse(text).findall("model")
                for model in models:
                    posed = model if child.find("pose") is None else child
                    inner = placed.then(placement(posed, frames, Placement()))
                    self.add_all_in(model, inner, file.parent, depth + 1)

    def _add_solid(self, collision: Element, placed: Placement) -> None:
        for shape in collision.findall("geometry/*"):
            points = corners(shape)
            if points is None:
                self.unread += shape.tag not in ("plane", "empty")
            elif (outline := floor_outline(placed.apply(points))) is not None:
                self.outlines.append(outline)

    def _included_file(self, include: Element, folder: Path) -> Path | None:
        uri = include.findtext("uri", "").strip()
        if uri.startswith(("http://", "https://")):
            self.unread += 1
            return None
        name = re.sub("^(model|file)://", "", uri)
        for path in (base / name for base in (folder, *self.model_folders)):
            for file in (path, path / "model.sdf", *sorted(path.glob("*.sdf"))):
                if os.path.isfile(file):
                    return file
        raise BadInputError(f"cannot find {uri!r}; add its parent folder to GZ_SIM_RESOURCE_PATH")


def is_sdf(path: object) -> bool:
    is_path = isinstance(path, str | os.PathLike)
    return is_path and str(path).lower().endswith(SUFFIXES)


def read(path: FilePath) -> SdfWorld:
    folder = Path(path).absolute().parent
    with reading("world", path, MAX_FILE_SIZE) as text:
        root = _parse(text)
        top = next(iter(root.findall("world")), root)
        marks = _marks_in(top)
        top[:] = [child for child in top if child.tag in _SCENERY and not _is_provided(child)]
        if not len(top):
            raise BadInputError("it holds no model that could be the maze")
        world = SdfWorld(root.get("version", ""), _model_folders(folder), list(top))
        world.start = marks.get(START_FRAME)
        world.goal = marks[GOAL_FRAME].position if GOAL_FRAME in marks else None
        if not re.fullmatch(r"1\.\d\d?", world.version):
            raise BadInputError('<sdf> needs a version, such as version="1.8"')
        world.add_all_in(top, Placement(), folder)
        if not (world.outlines or world.unread):
            raise BadInputError("it has no <collision> that stands in a robot's way")
    for uri in top.iter("uri"):  # Gazebo will read them from another folder
        name = (uri.text or "").strip().removeprefix("file://")
        if "://" not in name and os.path.exists(folder / name):
            uri.text = str(folder / name)
    return world


def _parse(text: str) -> Element:
    """Parse the XML without namespaces, as Gazebo does: its worlds use undeclared prefixes."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(re.sub(r"<\?xml[^>\n]*>", "", text, count=1), True)
    except expat.ExpatError as error:
        raise BadInputError(f"line {error.lineno}: {expat.ErrorString(error.code)}") from None
    root = builder.close()
    if root.tag != "sdf":
        raise BadInputError(f"it begins with <{root.tag}>, not <sdf>")
    return root


def _name_of(element: Element) -> str | None:
    if element.tag == "include":
        return element.findtext("name", "").strip()
    return element.get("name") if element.tag in ("link", "joint", *_SCENERY) else None


def _marks_in(top: Element) -> dict[str, Pose]:
    """Return the start and goal poses, by their frames' names.

    If the world has a robot, its pose is the start, even if there is a start frame.
    """
    frames = {name: child for child in top if (name := _name_of(child))}
    marked = {name: frames[name] for name in (START_FRAME, GOAL_FRAME) if name in frames}
    if (robot := next(filter(_is_robot, top), None)) is not None:
        marked[START_FRAME] = robot
    poses = {}
    for name, element in marked.items():
        rotation, (x, y, _) = placement(element, frames, Placement())
        poses[name] = Pose(float(x), float(y), math.atan2(rotation[1, 0], rotation[0, 0]))
    return poses


def _is_robot(element: Element) -> bool:
    plugins = " ".join(plugin.get("filename", "") for plugin in element.iter("plugin"))
    uri = element.findtext("uri", "").strip().lower()
    return bool(re.search("diff.drive", plugins) or _TURTLEBOT.search(uri))


def _is_provided(element: Element) -> bool:
    """Return whether this is a ground, a sun, a robot or a mark. mazebot adds those itself."""
    shapes = {shape.tag for shape in element.findall(".//geometry/*")}
    is_backdrop = shapes == {"plane"} or _BACKDROP.search(
        element.findtext("uri", "").strip().lower()
    )
    return bool(is_backdrop) or _is_robot(element) or _name_of(element) in (START_FRAME, GOAL_FRAME)


def _model_folders(folder: Path) -> list[Path]:
    named = (os.environ.get(name, "") for name in ("GZ_SIM_RESOURCE_PATH", "GAZEBO_MODEL_PATH"))
    listed = [Path(entry) for paths in named for entry in paths.split(os.pathsep) if entry]
    return [*listed, folder, folder / "models", folder.parent, folder.parent / "models"]
