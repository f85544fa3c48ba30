"""Read a mesh's triangles as Gazebo does.

Gazebo applies a COLLADA file's unit, and every file's own transforms. It turns no file upright:
z is up, whatever a COLLADA file's `up_axis` says, and in glTF too.
"""

import logging
import os
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats
from mazebot.system.text_files import head_of, note_input, suffix_of

MAX_FACES = 2_000_000  # in all the meshes of a world
MAX_FILE_SIZE = 120_000_000  # bytes

_TYPES = {".stl": "stl", ".stla": "stl", ".stlb": "stl", ".obj": "obj", ".dae": "dae"}
_TYPES |= {".gltf": "gltf", ".glb": "glb"}


def triangles_in(path: Path, submesh: str = "") -> Floats:
    """Return an array [triangle, corner, xyz], in metres. `submesh` names a node or an object."""
    note_input(path)
    kind = _TYPES.get(suffix_of(path))
    if kind is None:
        raise BadInputError(f"{path.name} is no STL, OBJ, COLLADA or glTF file")
    if head_of(path).startswith(b"version https://git-lfs"):
        raise BadInputError(f"{path.name} is a Git LFS pointer; run git lfs pull")
    status = os.stat(path)
    if status.st_size > MAX_FILE_SIZE:
        raise BadInputError(f"{path.name} is larger than {MAX_FILE_SIZE // 10**6} MB")
    return _read(path, kind, submesh, status.st_mtime_ns)


@lru_cache(maxsize=16)  # a world uses one mesh many times, and a run reads its world twice
def _read(path: Path, kind: str, submesh: str, _last_change: int) -> Floats:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if kind == "dae":
                parts = _parts_of_collada(path, submesh)
            else:
                parts = _parts_of(path, kind, submesh)
    except ImportError as error:
        raise BadInputError(
            f"reading {path.name} needs {error.name}: pip install trimesh pycollada"
        ) from None
    except BadInputError:
        raise
    except Exception as error:  # these libraries raise whatever a damaged file leads to
        raise BadInputError(f"{path.name} is damaged ({error!s:.80})") from None
    if submesh and not parts:
        raise BadInputError(f"mazebot finds no <submesh> called {submesh!r} in {path.name}")
    triangles = np.concatenate([np.empty((0, 3, 3)), *parts])
    triangles = triangles[np.isfinite(triangles).all(axis=(1, 2))]
    if not len(triangles):
        raise BadInputError(f"{path.name} has no faces, or is cut off")
    return triangles


def _parts_of(path: Path, kind: str, submesh: str) -> list[Floats]:
    import trimesh

    logging.getLogger("trimesh").addHandler(logging.NullHandler())
    scene = trimesh.load(
        str(path),
        kind,
        force="scene",
        process=False,
        skip_materials=True,
        split_objects=bool(submesh),
    )
    assert isinstance(scene, trimesh.Scene)
    placed = [scene.graph[node] for node in scene.graph.nodes_geometry if submesh in ("", node)]
    meshes = [(matrix, scene.geometry[name]) for matrix, name in placed]
    meshes = [(matrix, mesh) for matrix, mesh in meshes if isinstance(mesh, trimesh.Trimesh)]
    require_few_faces(sum(len(mesh.faces) for _, mesh in meshes))
    return [
        transformed(
            np.asarray(mesh.vertices)[np.asarray(mesh.faces)], matrix[:3, :3], matrix[:3, 3]
        )
        for matrix, mesh in meshes
    ]


def _parts_of_collada(path: Path, submesh: str) -> list[Floats]:
    """trimesh would read the materials too, which are often broken."""
    import collada

    document = collada.Collada(str(path), ignore=[collada.DaeError])
    scene = document.scene or document.scenes[0]
    unit = np.eye(3) * (document.assetInfo.unitmeter or 1)
    parts = []
    faces = 0
    for name, matrix, geometry in _geometries_in(scene.nodes, "", np.eye(4)):
        for primitive in geometry.primitives if submesh in ("", name) else ():
            if isinstance(primitive, collada.polylist.Polylist) and len(primitive):
                primitive = primitive.triangleset()
            if isinstance(primitive, collada.triangleset.TriangleSet) and len(primitive):
                faces += len(primitive)
                require_few_faces(faces)
                triangles = primitive.vertex[primitive.vertex_index]
                parts.append(transformed(triangles, unit @ matrix[:3, :3], unit @ matrix[:3, 3]))
    return parts


def _geometries_in(
    nodes: list[Any], name: str, matrix: Floats
) -> Iterator[tuple[str, Floats, Any]]:
    """Yield each COLLADA geometry, after the name of its nearest named node and its transform."""
    for node in nodes:
        if hasattr(node, "geometry"):
            yield name, matrix, node.geometry
        elif hasattr(node, "children"):
            own_name = node.xmlnode.get("name", name)
            yield from _geometries_in(node.children, own_name, matrix @ node.matrix)


def require_few_faces(count: int) -> None:
    if count > MAX_FACES:
        raise BadInputError(f"it has over {MAX_FACES // 10**6} million faces; simplify its meshes")


def transformed(triangles: Floats, matrix: Floats, shift: Floats | float = 0.0) -> Floats:
    """A mirror would turn the faces inside out, so their corners then change order."""
    moved = (triangles.reshape(-1, 3) @ matrix.T + shift).reshape(-1, 3, 3)
    return moved[:, ::-1] if np.linalg.det(matrix) < 0 else moved
