"""Apply the `<state>` that Gazebo Classic saves in a world, which says where its models now are.

The models themselves are changed, because today's Gazebo does not read a state.
"""

from xml.etree.ElementTree import Element, SubElement

import numpy as np

from mazebot.core.geometry import Floats
from mazebot.maze.formats.sdf_geometry import Placement, name_of, numbers_in, pose_of


def apply_state(world: Element) -> list[str]:
    """Change the world as its states say. Return the name of each thing that was left out."""
    warnings = []
    for state in world.findall("state"):
        gone = {(name.text or "").strip() for name in state.findall("deletions/name")}
        world[:] = [child for child in world if name_of(child) not in gone]
        world.extend(state.findall("insertions/model"))
        warnings += _move_all_in(world, state, Placement())
    return warnings


def _move_all_in(scope: Element, state: Element, placed: Placement) -> list[str]:
    """Move each model and link to its saved pose, which is given in the world's frame."""
    children = {name_of(child): child for child in scope}
    warnings = []
    for saved in state:
        name = saved.get("name", "").rpartition("::")[2]
        child = children.get(name)
        pose = saved.find("pose")
        if saved.tag not in ("model", "link") or child is None or pose is None:
            continue
        _set_pose(child, placed.inverse().then(pose_of(pose)))
        scale = saved.find("scale")
        factors = np.ones(3) if scale is None else numbers_in(scale, 3)
        if not np.allclose(factors, 1):
            if child.tag == "include":
                warnings.append(f"the saved scale of {name!r}")
            _scale(child, factors)
        warnings += _move_all_in(child, saved, pose_of(pose))
    return warnings


def _set_pose(element: Element, placed: Placement) -> None:
    from scipy.spatial.transform import Rotation

    element[:] = [child for child in element if child.tag not in ("pose", "placement_frame")]
    element.attrib.pop("placement_frame", None)
    x, y, z, w = Rotation.from_matrix(placed.rotation).as_quat()
    # SciPy's own conversion warns about a wall that stands on its end.
    roll = np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
    pitch = np.arcsin(np.clip(2 * (w * y - z * x), -1, 1))
    yaw = np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    if abs(np.cos(pitch)) < 1e-6:
        roll = 0.0
        yaw = 2 * np.arctan2(z, w)
    SubElement(element, "pose").text = _words([*placed.origin, roll, pitch, yaw])


def _scale(model: Element, factors: Floats) -> None:
    by_path = {
        "box/size": factors,
        "mesh/scale": factors,
        "cylinder/radius": factors[:2].max(keepdims=True),
        "cylinder/length": factors[2:],
        "sphere/radius": factors.max(keepdims=True),
    }
    for mesh in model.findall("link/*/geometry/mesh"):
        if mesh.find("scale") is None:
            SubElement(mesh, "scale").text = "1 1 1"
    for path, factor in by_path.items():
        for size in model.findall(f"link/*/geometry/{path}"):
            size.text = _words(numbers_in(size, len(factor)) * factor)


def _words(values: list[float] | Floats) -> str:
    return " ".join(f"{value:.9g}" for value in values)
