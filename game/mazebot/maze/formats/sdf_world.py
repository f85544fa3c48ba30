"""A user's SDF world once it is read: its parts for Gazebo, and its walls for all the rest."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Points, Pose, winding_round
from mazebot.maze.floor.floor_height import floor_among, in_the_way
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.solids import Solid
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.sdf_geometry import Placement
from mazebot.maze.formats.sdf_shapes import solid_of

OUTLINE_THICKNESS = 0.002  # m; the thickness of the boards that a solid is outlined with

_MOST_NAMED = 3  # things that the warning of what was left out names
_UNDER_THE_LIDAR = 0.5  # if more than this share of the walls is, the lidar is let see them


class Link(NamedTuple):
    """A rigid part of a model: what stops a robot, and what its lidar sees."""

    name: str
    collisions: list[Solid]
    visuals: list[tuple[Element, Placement]]  # each <geometry>; it is read only if it is needed
    is_upright_plane: bool
    may_fall: bool

    def seen(self) -> list[Solid]:
        """Return its visuals or, if it has none that can be read, its collisions."""
        try:
            solids = [solid_of(*visual) for visual in self.visuals]
        except BadInputError:
            solids = []
        return [solid for solid in solids if solid] or self.collisions

    def why_a_wall(self, floor: float) -> str | None:
        """Return why it may be a wall, though no collision of it is in a robot's way."""
        if self.is_upright_plane:
            return "is an upright plane"
        if self.may_fall and any(one.points[..., 2].min() > floor + 0.1 for one in self.collisions):
            return "is loose, and above the floor"
        if any(in_the_way(solid, floor) for solid in self.seen()):
            return "can be seen and has no <collision>"
        return None


@dataclass
class SdfWorld:
    """A world that was read from an SDF file: its models, and their outlines on the floor."""

    version: str
    model_folders: list[Path]  # the folders that are searched for `model://`
    scenery: list[Element] = field(default_factory=list)
    floor: float = 0.0  # m; the height of the floor that the maze stands on
    outlines: list[Points] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)  # those that the outlines are of
    unread: list[str] = field(default_factory=list)  # why, for each part that only Gazebo may read
    start: Pose | None = None  # where its TurtleBot or its start frame stands
    goal: complex | None = None
    left_out: list[str] = field(default_factory=list)  # what was not read, but could be a wall
    is_only_seen: bool = False  # its walls are visuals, as no collision is in a robot's way

    @cached_property
    def walls(self) -> Walls:
        return _walls_round(self.outlines)

    def seen_at(self, height: float) -> Walls | None:
        """Return what a lidar sees from so high above the floor: the visuals, as in Gazebo.

        Return None for a maze that was built for a lower robot, whose walls it would see over.
        """
        plane = self.floor + height
        solids = [solid for link in self.links for solid in link.seen()]
        seen = _walls_round([one for solid in solids for one in solid.outlines(plane, plane)])
        return seen if seen.length >= (1 - _UNDER_THE_LIDAR) * self.walls.length else None

    def require_readable(self) -> None:
        if self.unread:
            raise BadInputError(f"{self.unread[0]}. Without that part, only Gazebo can run it")

    @property
    def floor_plan(self) -> FloorPlan:
        self.require_readable()
        ends = []
        if self.start is not None:
            ends.append(self.start.position)
        if self.goal is not None:
            ends.append(self.goal)
        floor_plan = FloorPlan.of_outlines(self.outlines, ends)
        return replace(floor_plan, boards=self.walls, start=self.start, goal=self.goal)

    def is_solid_at(self, point: complex) -> bool:
        return sum(winding_round(point, outline) for outline in self.outlines) > 0

    @property
    def warnings(self) -> dict[str, str]:
        """What was assumed or left out, as `Maze.assumed` holds it."""
        warnings = {}
        if self.floor:
            warnings["floor"] = f"the maze's floor is taken to be at a height of {self.floor:g} m"
        if self.is_only_seen:
            warnings["walls"] = (
                "its walls have no <collision>, so their <visual> is taken; "
                "in Gazebo they would not stop a robot"
            )
        if self.left_out:
            named = self.left_out[:_MOST_NAMED]
            if len(self.left_out) > _MOST_NAMED:
                named.append(f"and {len(self.left_out) - _MOST_NAMED} more")
            warnings["left_out"] = "left out: " + "; ".join(named)
        return warnings

    def stand_on_its_floor(self, links: list[Link], start: Floats | None) -> None:
        """Find the floor, and outline each link that is in a robot's way there."""
        self.floor = floor_among([solid for link in links for solid in link.collisions], start)
        for link in links:
            outlines = [one for solid in link.collisions for one in in_the_way(solid, self.floor)]
            self.outlines += outlines
            if outlines:
                self.links.append(link)
            elif why := link.why_a_wall(self.floor):
                self.left_out.append(f"{link.name}, which {why}")


def _walls_round(outlines: list[Points]) -> Walls:
    return Walls.along([np.append(outline, outline[0]) for outline in outlines], OUTLINE_THICKNESS)
