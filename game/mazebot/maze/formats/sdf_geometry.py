"""Work out an SDF model's poses, which may be given in each other's frames."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats

MERGED = "merged"  # an attribute of a model whose parts count as those of its parent

_LARGEST = 1e4  # m
_LONGEST_CHAIN = 300  # of poses that are relative to each other


class Placement(NamedTuple):
    """A pose in three dimensions: a rotation matrix and an origin."""

    rotation: Floats = np.eye(3)
    origin: Floats = np.zeros(3)

    def then(self, inner: "Placement") -> "Placement":
        """Return where `inner` is, if it is given in this placement's own frame."""
        return Placement(self.rotation @ inner.rotation, self.apply(inner.origin))

    def inverse(self) -> "Placement":
        return Placement(self.rotation.T, -self.origin @ self.rotation)

    def apply(self, points: Floats) -> Floats:
        return points @ self.rotation.T + self.origin


def name_of(element: Element) -> str | None:
    if element.tag == "include":  # without a name, it has its model's, which is mostly its folder's
        folder = element.findtext("uri", "").strip().rstrip("/").rpartition("/")[2]
        return element.findtext("name", "").strip() or folder
    return element.get("name") if element.tag in ("link", "joint", "model", "frame") else None


class SdfFrames:
    """The named frames of a world or a model, and where each is in it."""

    def __init__(self, scope: Element) -> None:
        self._named = {name: child for child in scope if (name := name_of(child))}
        self._merged = [child for child in scope.findall("model") if child.get(MERGED)]

    def placement(
        self, element: Element, parent: Placement | None = None, depth: int = 0
    ) -> Placement:
        """Return an element's pose. One that names no frame is relative to `parent`, if given."""
        if depth > min(len(self._named) + 2, _LONGEST_CHAIN):
            raise BadInputError("its poses are relative to each other in a circle")
        name = _relative_to(element)
        base = parent or Placement()
        if name:
            base = self.frame(name, depth + 1)
        placed = base.then(pose_of(element.find("pose")))
        if anchor := element.get("placement_frame"):  # the pose is that frame's, not the model's
            placed = placed.then(SdfFrames(element).frame(anchor).inverse())
        return placed

    def frame(self, name: str, depth: int = 0) -> Placement:
        """Return where a frame is. `model::link` names a frame within a model."""
        if name in ("__model__", "world"):
            return Placement()
        if name in self._named:
            return self.placement(self._named[name], depth=depth)
        outer, _, inner = name.partition("::")
        for model in self._merged:
            if any(name_of(part) == outer for part in model.iter()):
                return self.placement(model, depth=depth).then(SdfFrames(model).frame(name))
        if outer not in self._named or not inner:
            raise BadInputError(f"a pose is relative to {name!r}, which is not in its model")
        return self.frame(outer, depth).then(SdfFrames(self._named[outer]).frame(inner))


def _relative_to(element: Element) -> str | None:
    """Return the name of the frame that an element's pose is given in, if it names one."""
    pose = element.find("pose")
    name = None if pose is None else pose.get("relative_to")
    name = name or element.get("attached_to")
    if not name and element.tag == "joint":
        return element.findtext("child", "").strip()
    return name


def pose_of(pose: Element | None) -> Placement:
    from scipy.spatial.transform import Rotation

    if pose is None or not (pose.text or "").strip():
        return Placement()
    if pose.get("rotation_format") == "quat_xyzw":
        values = numbers_in(pose, 7)
        turn = Rotation.from_quat(values[3:] if values[3:].any() else (0, 0, 0, 1))
    else:
        values = numbers_in(pose, 6)
        turn = Rotation.from_euler("xyz", values[3:], degrees=pose.get("degrees") in ("true", "1"))
    return Placement(turn.as_matrix(), values[:3])


def numbers_in(element: Element, count: int) -> Floats:
    words = (element.text or "").split()
    try:
        values = np.array(words, float)
    except ValueError:
        values = np.empty(0)
    if len(values) != count or not (np.abs(values) < _LARGEST).all():
        wanted = f"{count} numbers with spaces between" if count > 1 else "a number"
        raise BadInputError(f"<{element.tag}> must hold {wanted}, not {' '.join(words)[:60]!r}")
    return values


def is_upright_plane(shape: Element, placed: Placement) -> bool:
    normal = shape.find("normal")
    upwards = np.array([0, 0, 1]) if normal is None else numbers_in(normal, 3)
    is_upright = abs((placed.rotation @ upwards)[2]) < np.linalg.norm(upwards) / 2
    return shape.tag == "plane" and bool(is_upright)
