"""What the sonar robot hears and where it heads, and the moves that its behaviours are made of."""

import cmath
import math
from collections.abc import Generator, Iterator

import numpy as np

from mazebot.core.geometry import Floats, Pose
from mazebot.maze.cells.grid import Turn
from mazebot.pilot.sonar.dead_reckoning import QUARTER, DeadReckoning
from mazebot.robot.profile import Profile
from mazebot.robot.signals import ECHO_CONE, STOP, Command

Manoeuvre = Iterator[Command]  # one for each reading, until it is done

AHEAD, LEFT, BEHIND, RIGHT = range(4)  # the sensors

_SPARE = 0.085  # m between a followed wall and the circle that the robot sweeps
_AHEAD_NEARER = 0.03  # m less to a wall ahead, so that an opening beside it is reached first

_SLOWEST = 0.04  # m/s
_APPROACH_GAIN = 2  # m/s more for each metre of room
_SLOWEST_TURN = 0.15  # rad/s
_FASTEST_TURN = 1.6  # rad/s
_LOOKING_TURN = 0.6  # rad/s
_TURN_GAIN = 3  # rad/s for each radian left to turn on the spot
_FACING = 0.05  # rad from a heading, at which a turn is done
_SLANT_GAIN = 3  # rad that it steers aside for each metre off its line
_STEERING_GAIN = 2.5  # rad/s for each radian off that course
_MOST_SLANT = 0.7 * ECHO_CONE  # any more, and a side sensor no longer reads straight across


class Motion:
    """A robot that drives along the maze's two axes, by its latest echoes and its odometry."""

    def __init__(self, robot: Profile) -> None:
        self.dead_reckoning = DeadReckoning()
        self.ranges = np.zeros(4)  # m
        self.is_bumped = False
        self.heading = 0  # quarter turns to the left of the frame's x axis
        self.standoff = robot.swept_radius + _SPARE  # m that it keeps from a followed wall
        self._robot = robot

    @property
    def pose(self) -> Pose:
        return self.dead_reckoning.pose

    @property
    def progress(self) -> float:
        """Its position along its heading, in metres."""
        return (self.pose.position * cmath.exp(-1j * QUARTER * self.heading)).real

    @property
    def room_ahead(self) -> float:
        return float(self.ranges[AHEAD]) - (self.standoff - _AHEAD_NEARER)

    @property
    def is_blocked(self) -> bool:
        return self.is_bumped or self.room_ahead <= 0

    def straight_on(self, room: float, hand: Turn | None = None) -> Command:
        """The command that keeps it beside the wall on that hand, or else clear of both sides."""
        left, right = self.ranges[[LEFT, RIGHT]]
        heading = QUARTER * self.heading
        self.dead_reckoning.watch_walls(heading, left, right)
        to_left = max(0.0, self.standoff - right) - max(0.0, self.standoff - left)
        if hand:
            to_left = hand * (self.standoff - (right if hand is Turn.RIGHT else left))
        slant = float(np.clip(_SLANT_GAIN * to_left, -_MOST_SLANT, _MOST_SLANT))
        error = heading + slant - self.pose.yaw
        speed = min(self._robot.wheel_speed, _SLOWEST + _APPROACH_GAIN * max(room, 0))
        return Command(speed, _STEERING_GAIN * error)

    def advance(self, distance: float) -> Manoeuvre:
        """Drive so far along its heading, or until it is blocked."""
        end = self.progress + distance
        while self.progress < end and not self.is_blocked:
            yield self.straight_on(min(self.room_ahead, end - self.progress))

    def back_off(self) -> Manoeuvre:
        clear = self.progress - (self.standoff - self._robot.outline.real.max())
        while self.progress > clear and self.ranges[BEHIND] > self.standoff - _AHEAD_NEARER:
            yield Command(-2 * _SLOWEST, 0)

    def face(self, heading: int) -> Manoeuvre:
        self.heading = heading
        yield STOP
        while not self.is_bumped:
            error = QUARTER * heading - self.pose.yaw
            if abs(error) <= _FACING:
                return
            turn_rate = min(_FASTEST_TURN, _SLOWEST_TURN + _TURN_GAIN * abs(error))
            yield Command(0, math.copysign(turn_rate, error))

    def look_round(self) -> Generator[Command, None, tuple[Floats, Floats]]:
        """Make a quarter turn, which covers the circle. Returns the bearings and ranges."""
        end = self.pose.yaw + QUARTER
        bearings = []
        ranges: list[Floats] = []
        while not ranges or (self.pose.yaw < end and not self.is_bumped):
            bearings.append(self.pose.yaw + QUARTER * np.arange(4))
            ranges.append(self.ranges)
            yield Command(0, _LOOKING_TURN)
        return np.ravel(bearings), np.ravel(ranges)
