"""Read a user's SDF world or model."""

import math
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.maze.floor.solids import Mesh
from mazebot.maze.formats.meshes import require_few_faces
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
    is_upright_plane,
    name_of,
    pose_of,
)
from mazebot.maze.formats.sdf_shapes import UnreadError, solid_of
from mazebot.maze.formats.sdf_state import apply_state
from mazebot.maze.formats.sdf_world import Link, SdfWorld
from mazebot.system.text_files import FilePath, head_of, reading

SUFFIXES = (".sdf", ".world")
START_FRAME = "mazebot_start"
GOAL_FRAME = "mazebot_goal"

_SMALLEST = 0.4  # m from corner to corner; no robot fits into less
_SCENERY = ("model", "include", "frame")
_NOT_READ = ("population", "actor", "link")  # in a world
_BACKDROP = re.compile(r"/(ground[ _]plane|ground%20plane|sun)/?$")
_TURTLEBOT = re.compile(r"/turtlebot3_(burger|waffle)\w*/?$")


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
    world = SdfWorld(root.get("version", ""), model_folders(folder), scenery, left_out=[*left_out])
    includes = IncludeReader(world.model_folders)
    whole = includes.expanded(top, folder)
    for robot in [model for model in whole if model in includes.sources and _is_robot(model)]:
        whole.remove(robot)
        provided.append(robot)
        scenery[:] = [child for child in scenery if child is not includes.sources[robot]]
    world.unread = [f"the model {uri!r} is not on this computer" for uri in includes.online]
    if not re.fullmatch(r"1\.\d\d?", world.version):
        raise BadInputError('<sdf> needs a version, such as version="1.8"')

    ends = _ends_in(list(whole) + provided)
    start = ends.get(START_FRAME)
    world.start = start and _on_the_floor(start)
    world.goal = _on_the_floor(ends[GOAL_FRAME]).position if GOAL_FRAME in ends else None
    links = []
    faces = 0
    for link in _links_in(whole, Placement(), world.unread):
        faces += sum(len(solid.points) for solid in link.collisions if isinstance(solid, Mesh))
        require_few_faces(faces)
        links.append(link)
    # People mark a place with a frame at height 0, but they stand a robot on its floor.
    has_height = start and (start.origin[2] != 0 or any(map(_is_robot, provided)))
    stands_at = start.origin if start and has_height else None
    world.stand_on_its_floor(links, stands_at)
    if not (world.outlines or world.unread):
        world = replace(world, left_out=left_out, is_only_seen=True)
        world.stand_on_its_floor([one._replace(collisions=one.seen()) for one in links], stands_at)
    if not (world.outlines or world.unread):
        problem = "nothing in it stands in a robot's way"
        raise BadInputError("; ".join([problem, *world.warnings.values()]))
    low, high = (0, _SMALLEST) if world.unread else world.walls.extent
    if abs(high - low) < _SMALLEST:
        raise BadInputError(f"it is only {abs(high - low):.2g} m across; is a <scale> wrong?")
    return world


def _make_paths_absolute(element: Element, folder: Path) -> None:
    """Gazebo will read the world from another folder, where a relative path leads nowhere."""
    for uri in element.iter("uri"):
        name = (uri.text or "").strip().removeprefix("file://")
        if "://" not in name and os.path.exists(folder / name):
            uri.text = str(folder / name)


def _links_in(
    scope: Element, placed: Placement, unread: list[str], *, is_static: bool = False
) -> Iterator[Link]:
    """Yield every link of a world or a model. Add to `unread` why a shape cannot be read."""
    frames = SdfFrames(scope)
    is_static = is_static or scope.findtext("static", "").strip().lower() in ("true", "1")
    for model in scope.findall("model"):
        its_place = placed.then(frames.placement(model))
        yield from _links_in(model, its_place, unread, is_static=is_static)
    links = scope.findall("link")
    for link in links:
        collisions = _geometries_in(link, "collision", frames, placed)
        solids = []
        for geometry, where in collisions:
            try:
                solids.append(solid_of(geometry, where))
            except UnreadError as error:
                unread.append(str(error))
        yield Link(
            name=f"{scope.get('name')}::{link.get('name')}",
            collisions=[solid for solid in solids if solid],
            visuals=_geometries_in(link, "visual", frames, placed),
            is_upright_plane=any(
                is_upright_plane(shape, where)
                for geometry, where in collisions
                for shape in geometry
            ),
            may_fall=not is_static and len(links) == 1,
        )


def _geometries_in(
    link: Element, tag: str, frames: SdfFrames, placed: Placement
) -> list[tuple[Element, Placement]]:
    """Return those of a link's collisions, or of its visuals. `placed` is its model's pose."""
    link_placed = frames.placement(link)
    return [
        (geometry, placed.then(frames.placement(part, link_placed)))
        for part in link.findall(tag)
        for geometry in part.findall("geometry")
    ]


def _ends_in(top: list[Element]) -> dict[str, Placement]:
    """Return the start and the goal, by their frames' names.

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
    return {name: SdfFrames(scope).placement(element) for name, element in ends.items()}


def _on_the_floor(placed: Placement) -> Pose:
    rotation, (x, y, _) = placed
    return Pose(float(x), float(y), math.atan2(rotation[1, 0], rotation[0, 0]))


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
