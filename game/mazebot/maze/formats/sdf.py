"""Read a user's SDF world or model: the parts for Gazebo, and their walls for the referee."""

import math
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Points, Pose, cross
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls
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
MAX_FILE_SIZE = 10_000_000  # characters
START_FRAME = "mazebot_start"
GOAL_FRAME = "mazebot_goal"
MAX_PARTS = 5000  # models and solids
OUTLINE_THICKNESS = 0.002  # m; the thickness of the boards that a solid is outlined with

_MAX_DEPTH = 10  # models within models
_SCENERY = ("model", "include", "frame")
_NOT_READ = ("population", "actor", "link")  # in a world
_SKIPPED = re.compile(r"<!--.*?(-->|\Z)|<\?ignore.*?(\?>|\Z)", re.DOTALL)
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
    left_out: list[str] = field(default_factory=list)  # what could be a wall
    _parts: int = 0

    @property
    def walls(self) -> Walls:
        return Walls.along(
            [np.append(outline, outline[0]) for outline in self.outlines], OUTLINE_THICKNESS
        )

    @property
    def floor_plan(self) -> FloorPlan:
        if self.unread:
            raise BadInputError("it has meshes or fetched models, whose shape only Gazebo knows")
        marks = [self.goal, self.start and self.start.position]
        floor_plan = FloorPlan.of_outlines(
            self.outlines, [mark for mark in marks if mark is not None]
        )
        return replace(floor_plan, boards=self.walls, start=self.start, goal=self.goal)

    def is_solid_at(self, point: complex) -> bool:
        return any(
            (cross(np.roll(outline, -1) - outline, point - outline) > 0).all()
            for outline in self.outlines
        )

    @property
    def warnings(self) -> dict[str, str]:
        """What was left out and could be a wall, as `Maze.assumed` holds it."""
        some = "; ".join(self.left_out[:3])
        more = f"; and {len(self.left_out) - 3} more" * (len(self.left_out) > 3)
        return {"left_out": f"left out: {some}{more}"} if some else {}

    def with_includes(self, scope: Element, folder: Path, depth: int = 0) -> Element:
        """Return a copy of a world or a model, with each `<include>` replaced by its model."""
        self._parts += 1 + len(scope.findall("link/collision"))
        if self._parts > MAX_PARTS or depth > _MAX_DEPTH:
            raise BadInputError(f"it has over {MAX_PARTS} parts, or a model that includes itself")
        whole = Element(scope.tag, scope.attrib)
        for child in scope:
            if child.tag == "model":
                whole.append(self.with_includes(child, folder, depth + 1))
            elif child.tag == "include" and (file := self._included_file(child, folder)):
                with reading("model", file, MAX_FILE_SIZE) as text:
                    models = _parse(text).findall("model")
                for model in models:
                    whole.append(
                        _as_included(self.with_includes(model, file.parent, depth + 1), child)
                    )
            else:
                whole.append(child)
        return whole

    def add_all_in(self, scope: Element, placed: Placement, *, is_static: bool = False) -> None:
        """Add the outline of every solid in a world or a model."""
        frames = SdfFrames(scope)
        is_static |= scope.findtext("static", "").strip().lower() in ("true", "1")
        for model in scope.findall("model"):
            self.add_all_in(model, placed.then(frames.placement(model)), is_static=is_static)
        for link in scope.findall("link"):
            at = frames.placement(link)
            before = (len(self.outlines), self.unread)
            solids = {
                tag: [
                    (shape, placed.then(frames.placement(part, at)))
                    for part in link.findall(tag)
                    for shape in part.findall("geometry/*")
                ]
                for tag in ("collision", "visual")
            }
            for shape, where in solids["collision"]:
                self._add_solid(shape, where)
            is_left_out = before == (len(self.outlines), self.unread)
            if is_left_out and (
                why := _why_a_wall(
                    solids, may_fall=not is_static and len(scope.findall("link")) == 1
                )
            ):
                self.left_out.append(f"{scope.get('name')}::{link.get('name')}, which {why}")

    def _add_solid(self, shape: Element, placed: Placement) -> None:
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
            for file in (
                path,
                *_named_in_config(path),
                path / "model.sdf",
                *sorted(path.glob("*.sdf")),
            ):
                if os.path.isfile(file):
                    return file
        raise BadInputError(f"cannot find {uri!r}; add its parent folder to GZ_SIM_RESOURCE_PATH")


def _named_in_config(folder: Path) -> list[Path]:
    """Return the files that the folder's `model.config` names, the newest version of SDF first."""
    if not os.path.isfile(folder / "model.config"):
        return []
    with reading("model", folder / "model.config", MAX_FILE_SIZE) as text:
        entries = _parse(text, "model").findall("sdf")
    entries.sort(
        key=lambda entry: [-int(n) for n in re.findall(r"\d{1,9}", entry.get("version", "0"))]
    )
    return [folder / (entry.text or "").strip() for entry in entries]


def _as_included(model: Element, include: Element) -> Element:
    """Give the model whatever its `<include>` overrides."""
    for tag in ("name", "placement_frame"):
        if text := include.findtext(tag, "").strip():
            model.set(tag, text)
    for override in (child for child in include if child.tag in ("pose", "static")):
        model[:] = [override, *(child for child in model if child.tag != override.tag)]
    return model


def _why_a_wall(solids: dict[str, list[tuple[Element, Placement]]], *, may_fall: bool) -> str:
    """Return why a link with no solid in a robot's way may still be a wall."""
    for shape, placed in solids["collision"]:
        if is_upright_plane(shape, placed):
            return "is an upright plane"
        if (
            may_fall
            and (points := corners(shape)) is not None
            and placed.apply(points)[:, 2].min() > 0.1
        ):
            return "is loose, and above the floor"
    for shape, placed in solids["visual"]:
        points = corners(shape)
        is_seen = (
            shape.tag == "mesh"
            if points is None
            else floor_outline(placed.apply(points)) is not None
        )
        if is_seen:
            return "can be seen and has no <collision>"
    return ""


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
        root = _parse(text)
        top = next(iter(root.findall("world")), root)
        left_out = apply_state(top)
        left_out += [
            f"the <{child.tag}> {child.get('name')!r}" for child in top if child.tag in _NOT_READ
        ]
        left_out += [f"the world {other.get('name')!r}" for other in root.findall("world")[1:]]
        everything = [*top]
        top[:] = [child for child in top if child.tag in _SCENERY and not _is_provided(child)]
        if not len(top):
            raise BadInputError("it holds no model that could be the maze")
        world = SdfWorld(root.get("version", ""), _model_folders(folder), list(top))
        world.left_out, whole = left_out, world.with_includes(top, folder)
        provided = [child for child in everything if _is_provided(child)]
        marks = _marks_in([*whole, *provided])
        world.start = marks.get(START_FRAME)
        world.goal = marks[GOAL_FRAME].position if GOAL_FRAME in marks else None
        if not re.fullmatch(r"1\.\d\d?", world.version):
            raise BadInputError('<sdf> needs a version, such as version="1.8"')
        world.add_all_in(whole, Placement())
        if not (world.outlines or world.unread):
            raise BadInputError("it has no <collision> that stands in a robot's way")
    for uri in top.iter("uri"):  # Gazebo will read them from another folder
        name = (uri.text or "").strip().removeprefix("file://")
        if "://" not in name and os.path.exists(folder / name):
            uri.text = str(folder / name)
    return world


def _parse(text: str, top: str = "sdf") -> Element:
    """Parse the XML as Gazebo does: with undeclared prefixes, and without what it skips."""
    text = _SKIPPED.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(re.sub(r"<\?xml[^>\n]*>", "", text, count=1), True)
    except expat.ExpatError as error:
        raise BadInputError(f"line {error.lineno}: {expat.ErrorString(error.code)}") from None
    root = builder.close()
    if root.tag != top:
        raise BadInputError(f"it begins with <{root.tag}>, not <{top}>")
    return root


def _marks_in(top: list[Element]) -> dict[str, Pose]:
    """Return the start and goal poses, by their frames' names.

    If the world has a robot, its pose is the start, even if there is a start frame.
    """
    (scope := Element("world")).extend(top)
    marked = {name: child for child in top if (name := name_of(child)) in (START_FRAME, GOAL_FRAME)}
    if (robot := next(filter(_is_robot, top), None)) is not None:
        marked[START_FRAME] = robot
    poses = {}
    for name, element in marked.items():
        rotation, (x, y, _) = SdfFrames(scope).placement(element)
        poses[name] = Pose(float(x), float(y), math.atan2(rotation[1, 0], rotation[0, 0]))
    return poses


def _is_robot(element: Element) -> bool:
    plugins = " ".join(plugin.get("filename", "") for plugin in element.iter("plugin"))
    uri = element.findtext("uri", "").strip().lower()
    return bool(re.search("diff.drive", plugins) or _TURTLEBOT.search(uri))


def _is_provided(element: Element) -> bool:
    """Return whether this is a ground, a sun, a robot or a mark. mazebot adds those itself."""
    shapes = {shape.tag for shape in element.findall(".//geometry/*")}
    is_level = not any(
        is_upright_plane(plane, pose_of(element.find("pose"))) for plane in element.iter("plane")
    )
    is_backdrop = (shapes == {"plane"} and is_level) or _BACKDROP.search(
        element.findtext("uri", "").strip().lower()
    )
    return bool(is_backdrop) or _is_robot(element) or name_of(element) in (START_FRAME, GOAL_FRAME)


def _model_folders(folder: Path) -> list[Path]:
    named = (os.environ.get(name, "") for name in ("GZ_SIM_RESOURCE_PATH", "GAZEBO_MODEL_PATH"))
    listed = [Path(entry) for paths in named for entry in paths.split(os.pathsep) if entry]
    return [*listed, folder, folder / "models", folder.parent, folder.parent / "models"]
