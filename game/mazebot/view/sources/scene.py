"""The scene that the window draws, and the interfaces of the sources that provide one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from mazebot.core.finish import USUAL_GOAL_RADIUS, Finish
from mazebot.core.geometry import Points, Pose, no_points
from mazebot.core.opening import Opening
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event
from mazebot.robot.node_status import GuardStatus, SolverSetup
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Command, Driver, Scan
from mazebot.robot.status import Phase, Status
from mazebot.runs.run_table import RunTable

_TRAIL_SPACING = 0.03  # m


@dataclass
class Scene:
    """Everything that the window shows of a robot's run at one moment."""

    robot: Profile
    algorithm: str = ""
    status: Status = field(default=Status(Phase.WAITING, "for the solver"))
    driver: Driver = Driver.SOLVER
    is_paused: bool = False
    speed: float | None = None  # times real time; None where it cannot be changed
    time: float = 0.0  # s
    contacts: int | None = None  # only a simulator knows
    command: Command | None = None  # the latest of a user's node
    is_remote: bool = False  # over ROS, where there is a guard
    is_ready: bool = False  # a solver over ROS waits only for the call to start
    guard: GuardStatus = field(default_factory=GuardStatus)
    not_held: str = ""  # why an emergency stop does not hold the robot
    notices: list[str] = field(default_factory=list)  # for the user, and not yet shown

    # On the floor. Without a simulator there are no true walls, and the pose is the pilot's own.
    walls: Walls | None = None
    room: Walls | None = None
    legs: Walls | None = None  # of the simulator's people
    start: Pose = field(default_factory=Pose)
    finish: Finish = field(default_factory=Finish)
    goal_radius: float = USUAL_GOAL_RADIUS  # m
    pose: Pose = field(default_factory=Pose)
    returns: Points = field(default_factory=no_points)
    trail: list[complex] = field(default_factory=list)
    distance: float = 0.0  # m

    # In the pilot's frame, which `start` places on the floor.
    map: MapImage | None = None
    path: Points = field(default_factory=no_points)
    notes: Notes = field(default_factory=Notes)
    entrance: Opening | None = None
    events: Sequence[Event] = ()  # on the clock of `time`

    @property
    def is_simulated(self) -> bool:
        return self.walls is not None

    def move_robot(self, pose: Pose) -> None:
        self.pose = pose
        step = abs(pose.position - self.trail[-1]) if self.trail else 0.0
        if step > _TRAIL_SPACING or not self.trail:
            self.trail.append(pose.position)
            self.distance += step

    def show_scan(self, scan: Scan) -> None:
        """Place a scan's returns on the floor, from the present pose.

        The scan is not filtered, so its noise shows, and so does its bend while the robot turns.
        """
        scan = scan.mirrored() if self.robot.lidar_is_upside_down else scan
        valid = np.isfinite(scan.ranges) & (scan.ranges > scan.range_min)
        lidar = self.pose.then(self.robot.lidar_mount)
        self.returns = lidar.to_world(scan.ranges[valid] * np.exp(1j * scan.angles[valid]))


class SceneSource(Protocol):
    """A run that can be watched: simulated here, over ROS, or from a bag."""

    scene: Scene

    def advance(self, seconds: float) -> bool:
        """Update the scene after `seconds` of wall time. Return False to close the window."""

    def set_paused(self, paused: bool) -> None: ...

    def set_speed(self, speed: float) -> None: ...

    def close(self) -> None: ...


class LiveSource(SceneSource, Protocol):
    """A scene source whose robot the player can drive and stop, and give a finish."""

    def steer(self, command: Command) -> None:
        """Drive the robot with the player's command, in place of the solver's."""

    def hand_back(self) -> None: ...

    def emergency_stop(self) -> None: ...

    def mark_finish(self, finish: Finish) -> None:
        """Set the finish, which is given in the pilot's frame."""

    def finish_here(self) -> None: ...


class ContestSource(LiveSource, Protocol):
    """A live source that makes one run after another, and keeps a table of them."""

    setup: SolverSetup

    @property
    def table(self) -> RunTable: ...

    def change(self, **settings: str) -> None: ...

    def reset(self) -> None:
        """End the run, and get ready for the next. A simulator puts the robot back."""

    def speed_run(self) -> None: ...
