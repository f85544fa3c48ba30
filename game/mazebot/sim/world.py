"""What a run is set in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mazebot.errors import BadInputError
from mazebot.geometry import Pose, distance_to_segments
from mazebot.maze.walls import Walls
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER
from mazebot.sim.base import touches
from mazebot.sim.lidar import LIDARS, Lidar

if TYPE_CHECKING:
    from mazebot.maze.sdf import SdfWorld


@dataclass(frozen=True)
class World:
    walls: Walls
    start: Pose
    mission: Mission = field(default_factory=Mission)
    robot: Profile = BURGER
    lidar: Lidar = LIDARS["lds-01"]
    seed: int = 0
    room: Walls | None = None  # those of `walls` that stand round the maze
    sdf: SdfWorld | None = None  # the user's own world, of which `walls` is what could be read

    def __post_init__(self) -> None:
        start, walls = self.start, self.walls
        to_centre_lines = distance_to_segments(start.position, walls.starts, walls.ends)
        buried = (to_centre_lines <= walls.thickness / 2).any()
        in_solid = self.sdf is not None and self.sdf.is_solid_at(start.position)
        if buried or in_solid or touches(self.robot, start, walls):
            raise BadInputError(f"the start {start.x:g},{start.y:g} puts the robot inside a wall")

    @property
    def goal(self) -> complex | None:
        """In world metres."""
        return None if self.mission.goal is None else self.start.to_world(self.mission.goal)

    @property
    def unread(self) -> int:
        """How many parts only Gazebo knows the shape of."""
        return self.sdf.unread if self.sdf else 0

    def require_readable(self) -> None:
        if self.unread:
            raise BadInputError("the world has meshes or fetched models, so only Gazebo can run it")
