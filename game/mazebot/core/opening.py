"""An opening in a maze's outer wall, such as its entrance. Lengths are in metres."""

from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, Pose, cross, dot


class Opening(NamedTuple):
    """The gap between two ends of walls. Its left and right are those of someone who goes in."""

    left: complex
    right: complex

    @property
    def middle(self) -> complex:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return abs(self.left - self.right)

    @property
    def inward(self) -> complex:
        """The direction into the maze, as a unit vector."""
        return -1j * (self.left - self.right) / self.width

    def depth_of(self, points: Points | complex) -> Floats:
        """Return how far each point is past the opening's line. Outside, it is negative."""
        return dot(np.array(self.inward), np.asarray(points - self.middle))

    def offset_of(self, points: Points | complex) -> Floats:
        """Return how far each point is to the left of the opening's middle."""
        return cross(np.array(self.inward), np.asarray(points - self.middle))

    def is_crossed_by(self, way: Points) -> Mask:
        """Return which steps of a way pass through the opening, in either direction."""
        depths = self.depth_of(way)
        changes_side = (depths[:-1] > 0) != (depths[1:] > 0)
        share = depths[:-1] / np.where(changes_side, depths[:-1] - depths[1:], 1)
        crossings = way[:-1] + share * np.diff(way)
        return changes_side & (np.abs(self.offset_of(crossings)) < self.width / 2)

    def to_world(self, frame: Pose) -> "Opening":
        """Convert it from the pose's own frame to the frame that the pose is given in."""
        return Opening(frame.to_world(self.left), frame.to_world(self.right))

    def to_local(self, frame: Pose) -> "Opening":
        return Opening(frame.to_local(self.left), frame.to_local(self.right))
