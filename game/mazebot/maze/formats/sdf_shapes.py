"""Turn an SDF `<geometry>` into a solid."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Points, area_in, as_columns, rectangle, winding_round
from mazebot.maze.floor.solids import Convex, Mesh, Solid
from mazebot.maze.formats import meshes
from mazebot.maze.formats.images import read_pixels
from mazebot.maze.formats.sdf_files import uri_of
from mazebot.maze.formats.sdf_geometry import Placement, numbers_in
from mazebot.maze.limits import MAX_BLOCKS

_RING = np.exp(2j * np.pi * np.arange(24) / 24)
_HALF_A_BALL = np.exp(0.5j * np.pi * np.arange(7) / 6)  # from its equator up: radius + height j


class UnreadError(BadInputError):
    """The error for a shape that we cannot read, though Gazebo perhaps can."""


def solid_of(geometry: Element, placed: Placement) -> Solid | None:
    """Return the solid in the world's frame. A plane is none."""
    shape = next(iter(geometry), None)
    if shape is None or shape.tag in ("plane", "empty"):
        return None
    if shape.tag == "polyline":
        mesh = _of_polylines(geometry.findall("polyline"))
    elif shape.tag in _IN_A_FILE:
        mesh = _of_file(shape)
    else:
        return Convex(placed.apply(_corners_of(shape)))
    return mesh._replace(points=meshes.transformed(mesh.points, *placed))


def _numbers(shape: Element, tag: str, *default: float) -> Floats:
    found = shape.find(tag)
    return np.array(default, float) if found is None else numbers_in(found, len(default))


def _corners_of(shape: Element) -> Floats:
    if shape.tag == "box":
        x, y, z = _numbers(shape, "size", 1, 1, 1) / 2
        return _stacked([(rectangle(x, y), -z), (rectangle(x, y), z)])
    radius = _numbers(shape, "radius", 0.5 if shape.tag in ("capsule", "cone") else 1)[0]
    half = _numbers(shape, "length", 1)[0] / 2
    if shape.tag == "cylinder":
        return _stacked([(radius * _RING, -half), (radius * _RING, half)])
    if shape.tag == "cone":
        return _stacked([(radius * _RING, -half), (0 * _RING[:1], half)])
    if shape.tag == "capsule":
        return _ball(radius, stretch=half)
    if shape.tag == "sphere":
        return _ball(radius)
    if shape.tag == "ellipsoid":
        return _ball(1) * _numbers(shape, "radii", 1, 1, 1)
    raise UnreadError(f"<{shape.tag}> is no shape that mazebot knows")


def _ball(radius: float, stretch: float = 0.0) -> Floats:
    """Return points on a ball whose two halves are each moved `stretch` from the middle."""
    return _stacked(
        [
            (point.real * _RING, side * (point.imag + stretch))
            for point in radius * _HALF_A_BALL
            for side in (-1, 1)
        ]
    )


def _stacked(rings: list[tuple[Points, float]]) -> Floats:
    return np.concatenate([_at(ring, height) for ring, height in rings])


def _at(ring: Points, height: float) -> Floats:
    return np.column_stack([as_columns(ring), np.full(len(ring), height)])


def _of_polylines(polylines: list[Element]) -> Mesh:
    """A ring inside another is a hole, whichever way round it goes."""
    rings = [
        np.array([complex(*numbers_in(point, 2)) for point in polyline.findall("point")])
        for polyline in polylines
    ]
    if min(map(len, rings)) < 2:
        raise BadInputError("a <polyline> needs at least two points")
    outlines = []
    for ring in rings:
        round_it = sum(abs(winding_round(ring[0], other)) for other in rings if other is not ring)
        is_anticlockwise = area_in(ring) > 0
        outlines.append(ring if is_anticlockwise == (round_it % 2 == 0) else ring[::-1])
    return _extruded(outlines, _numbers(polylines[0], "height", 1)[0])


def _extruded(outlines: list[Points], height: float) -> Mesh:
    starts = np.concatenate(outlines)
    ends = np.concatenate([np.roll(outline, -1) for outline in outlines])
    lower = np.stack([_at(starts, 0), _at(ends, 0), _at(ends, height)], axis=1)
    upper = np.stack([_at(starts, 0), _at(ends, height), _at(starts, height)], axis=1)
    return Mesh(np.concatenate([lower, upper]), has_lid=True)


def _of_file(shape: Element) -> Mesh:
    """`IncludeReader` has put in the full path of each file that it has found."""
    uri = uri_of(shape)
    if not (os.path.isabs(uri) and os.path.isfile(uri)):
        raise UnreadError(f"cannot find {uri!r}; add its folder to GZ_SIM_RESOURCE_PATH")
    try:
        return _IN_A_FILE[shape.tag](shape, Path(uri))
    except BadInputError as error:
        raise UnreadError(str(error)) from None


def _of_mesh(shape: Element, file: Path) -> Mesh:
    triangles = meshes.triangles_in(file, shape.findtext("submesh/name", "").strip())
    if shape.findtext("submesh/center", "").strip().lower() in ("true", "1"):
        triangles = triangles - (triangles.min(axis=(0, 1)) + triangles.max(axis=(0, 1))) / 2
    scale = np.diag(_numbers(shape, "scale", 1, 1, 1))
    return Mesh(meshes.transformed(triangles, scale))


def _greys_in(file: Path) -> Floats:
    """Return an array [x, y], with y from the bottom."""
    return read_pixels(file, max_side=MAX_BLOCKS).mean(axis=2)[::-1].T


def _of_heightmap(shape: Element, file: Path) -> Mesh:
    """Its lightest pixel has the whole height."""
    greys = _greys_in(file)
    meshes.require_few_faces(2 * (greys.shape[0] - 1) * (greys.shape[1] - 1))
    x, y = np.meshgrid(*(np.linspace(-0.5, 0.5, side) for side in greys.shape), indexing="ij")
    grid = np.stack([x, y, greys / max(greys.max(), 1)], axis=-1)
    grid = grid * _numbers(shape, "size", 1, 1, 1) + _numbers(shape, "pos", 0, 0, 0)
    lower = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:]], axis=2)
    upper = np.stack([grid[:-1, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2)
    return Mesh(np.concatenate([lower, upper]).reshape(-1, 3, 3))


def _of_image(shape: Element, file: Path) -> Mesh:
    """Gazebo Classic stands a box on each dark pixel, from the bottom left corner on."""
    from skimage.measure import find_contours

    is_dark = np.pad(_greys_in(file) <= _numbers(shape, "threshold", 200)[0], 1)
    rings = find_contours(is_dark, 0.5, fully_connected="high", positive_orientation="high")
    if not rings:
        raise BadInputError(f"{file.name} has no dark pixel")
    scale = _numbers(shape, "scale", 1)[0]
    outlines = [(ring[:-1] - 0.5) @ np.array([scale, scale * 1j]) for ring in rings]
    return _extruded(outlines, _numbers(shape, "height", 1)[0])


_IN_A_FILE = {"mesh": _of_mesh, "heightmap": _of_heightmap, "image": _of_image}
