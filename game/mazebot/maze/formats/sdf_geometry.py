"""Work out where an SDF model's solids stand on the floor."""

from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from scipy.spatial import ConvexHull, QhullError
from scipy.spatial.transform import Rotation

from mazebot.errors import BadInputError
from mazebot.geometry import Floats, Points, rectangle

_IN_THE_WAY = (0.011, 0.19)  # m above the floor: from a caster's height to a Burger's
_RING = np.exp(2j * np.pi * np.arange(24) / 24)
_LARGEST = 1e4  # m


class Placement(NamedTuple):
    """A pose in three dimensions: a rotation matrix and an origin."""

    rotation: Floats = np.eye(3)
    origin: Floats = np.zeros(3)

    def then(self, inner: "Placement") -> "Placement":
        """Return where `inner` is, if it is given in this placement's own frame."""
        return Placement(self.rotation @ inner.rotation, self.apply(inner.origin))

    def apply(self, points: Floats) -> Floats:
        return points @ self.rotation.T + self.origin


def placement(element: Element, frames: Mapping[str, Element], parent: Placement) -> Placement:
    """Return an element's pose in its model's frame.

    `frames` holds the elements that the model names. A pose that names no frame is relative to
    `parent`.
    """
    placed = Placement()
    for _ in range(len(frames) + 1):
        pose = element.find("pose")
        placed = _pose(pose).then(placed)
        name = ("" if pose is None else pose.get("relative_to")) or element.get("attached_to")
        if not name:
            return parent.then(placed)
        if name in ("__model__", "world"):
            return placed
        if name not in frames:
            raise BadInputError(f"a pose is relative to {name!r}, which is not in its model")
        element, parent = frames[name], Placement()
    raise BadInputError("its poses are relative to each other in a circle")


def _pose(pose: Element | None) -> Placement:
    if pose is None or not (pose.text or "").strip():
        return Placement()
    if pose.get("rotation_format") == "quat_xyzw":
        values = _numbers(pose, 7)
        turn = Rotation.from_quat(values[3:] if values[3:].any() else (0, 0, 0, 1))
    else:
        values = _numbers(pose, 6)
        turn = Rotation.from_euler("xyz", values[3:], degrees=pose.get("degrees") in ("true", "1"))
    return Placement(turn.as_matrix(), values[:3])


def _numbers(element: Element, count: int) -> Floats:
    words = (element.text or "").split()
    try:
        values = np.array(words, float)
    except ValueError:
        values = np.empty(0)
    if len(values) != count or not (np.abs(values) < _LARGEST).all():
        wanted = f"{count} numbers with spaces between" if count > 1 else "a number"
        raise BadInputError(f"<{element.tag}> must hold {wanted}, not {' '.join(words)[:60]!r}")
    return values


def corners(shape: Element) -> Floats | None:
    """Return the corners of a box, or of a prism that approximates a cylinder or a sphere.

    Return None for any other shape.
    """

    def size(tag: str, count: int = 1) -> Floats:
        found = shape.find(tag)
        return np.ones(count) if found is None else _numbers(found, count)

    if shape.tag == "box":
        x, y, z = size("size", 3) / 2
        ring = rectangle(x, y)
    elif shape.tag in ("cylinder", "sphere"):
        (radius,) = size("radius")
        ring, z = radius * _RING, size("length")[0] / 2 if shape.tag == "cylinder" else radius
    else:
        return None
    return np.array([(point.real, point.imag, level) for point in ring for level in (-z, z)])


def floor_outline(points: Floats) -> Points | None:
    """Return a solid's outline as seen from above, anticlockwise.

    Return None if a robot passes over or under the solid.
    """
    if points[:, 2].max() < _IN_THE_WAY[0] or points[:, 2].min() > _IN_THE_WAY[1]:
        return None
    flat = np.round(points[:, :2], 4)
    try:
        x, y = flat[ConvexHull(flat).vertices].T
    except QhullError:
        return None
    return x + 1j * y
