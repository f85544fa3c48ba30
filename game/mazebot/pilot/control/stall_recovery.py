"""Recovery manoeuvres: back off after a stall, and work free when no safe command is left."""

from collections import deque
from itertools import product
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points, Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.perception.felt_obstacles import FeltObstacle
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

STUCK = Verdict(Outcome.FAULT, Cause.STUCK, "the wheels are told to turn, but it does not move")

_BLOCKED_FOR = 0.5  # s before it works itself free
_MANOEUVRE_TIME = 1.0  # s
_OUT_OF_BLIND_ZONE = 2.0  # s of backing off, so that the guard can see what it only remembers
_BACK_OFF = Command(-0.08, 0)
_STRAIGHT_ON = Command(0.06, 0)
_WHEELS_TURNED = 0.01  # m
_ESCAPES = [Command(*pair) for pair in product((0.06, -0.06), (0, 0.3, -0.3, 0.8, -0.8))]
_STALL_SPEED = 0.04  # m/s that the wheels were told to go, at least
_STALL_SHARE = 0.15  # of that speed that they went, at most
_STALL_RADIUS = 0.2  # m within which two stalls are at the same place
_SAME_WAY = 0.3  # rad between two stalls' headings
_MOST_STALLS = 4  # at one place and facing the same way, which are a fault
_BEFORE_THE_NOSE = 0.01  # m, where it maps the thing that has stopped it
_NEXT_MOVE = 0.3  # s of a refused command, which show what is in its way

_HELD = "its wheels do not turn as they are told"
_SLIPPING = "its wheels turn, but it does not move"
_UNSEEN_THING = "something too low for the lidar may be in its way, so it puts that on its map"
_WORKS_FREE = "something is too near for its next move, so it moves away from it"
_HEMMED_IN = "something is too near for its next move, and no other move is safe"


class _Moment(NamedTuple):
    """Where the robot was at one time, by the scans and by the odometry, and its command."""

    time: float  # s
    pose: Pose
    wheels: Pose
    command: Command


class StallRecovery:
    """The controller that takes over for a second when the robot has stalled or is blocked."""

    def __init__(
        self, robot: Profile, checker: CollisionChecker, stall_timeout: float, log: EventLog
    ) -> None:
        self._robot = robot
        self._checker = checker
        self._stall_timeout = stall_timeout
        self._log = log
        self._history: deque[_Moment] = deque()
        self._stalls: list[Pose] = []
        self._rolled_time = 0.0  # s, when the wheels last turned
        self._rolled_to = 0j  # the odometry's position then
        self._blocked_since: float | None = None
        self._manoeuvre = STOP
        self._manoeuvre_until = 0.0

    def is_stuck(
        self, time: float, pose: Pose, wheels: Pose, command: Command, grid: OccupancyGrid
    ) -> bool:
        """Watch for a stall, and back off from it. True when that has failed too often.

        Whatever stops the robot twice is an obstacle below the lidar, and is put on the map. But if
        the odometry, `wheels`, stands still too, the guard may be refusing a turn. So the robot
        then first tries to go straight on.
        """
        if abs(wheels.position - self._rolled_to) > _WHEELS_TURNED:
            self._rolled_time = time
            self._rolled_to = wheels.position
        if not self._has_stalled(_Moment(time, pose, wheels, command)):
            return False
        self._stalls.append(pose)
        moves = [stall.move_to(pose) for stall in self._stalls]
        turns = [move.yaw for move in moves if abs(move.position) < _STALL_RADIUS]
        stalls_here = len(turns)
        is_held = time - self._rolled_time > self._stall_timeout / 2
        if is_held and stalls_here == 1:
            self._log.add(EventCause.STALL, f"{_HELD}, so it tries to go straight on")
            self._begin(time, _STRAIGHT_ON)
            return False
        self._log.add(EventCause.STALL, f"{_HELD if is_held else _SLIPPING}, so it backs off")
        stalls_to_be_sure = 3 if is_held else 2
        if stalls_here >= stalls_to_be_sure and command.speed > 0:
            front = self._robot.outline.real.max() + _BEFORE_THE_NOSE
            across = np.linspace(-1, 1, 9) * self._robot.half_width
            grid.felt.things.append(FeltObstacle(pose.to_world(front + 1j * across)))
            self._log.add(EventCause.BARRED, _UNSEEN_THING, pose.to_world(complex(front)))
        self._begin(time, _BACK_OFF, _OUT_OF_BLIND_ZONE if is_held else _MANOEUVRE_TIME)
        # A robot that can turn may yet find its way round a long kerb.
        return sum(abs(turn) < _SAME_WAY for turn in turns) >= _MOST_STALLS

    def back_off(self, time: float) -> None:
        self._begin(time, _BACK_OFF)

    def safe_command(self, time: float, wanted: Command, obstacles: Points, pose: Pose) -> Command:
        """The manoeuvre that is under way, or else the safe command nearest to `wanted`.

        The obstacles are in the frame of the robot, which is at `pose`.
        """
        if time < self._manoeuvre_until and self._checker.is_safe(self._manoeuvre, obstacles):
            return self._manoeuvre
        command = self._checker.nearest_safe(wanted, obstacles)
        if command is not None:
            self._blocked_since = None
        elif self._blocked_since is None:
            self._blocked_since = time
        elif time - self._blocked_since >= _BLOCKED_FOR:
            escape = self._roomiest_escape(obstacles)
            gaps = self._robot.distance_to(wanted.travel(_NEXT_MOVE).to_local(obstacles))
            obstacle = pose.to_world(obstacles[gaps.argmin()])
            text = _HEMMED_IN if escape == STOP else _WORKS_FREE
            self._log.add_lasting(EventCause.BARRED, text, obstacle)
            self._begin(time, escape)
        return command or STOP

    def _has_stalled(self, now: _Moment) -> bool:
        """Whether the robot has gone much less far than it was told, over the whole time-out."""
        history = self._history
        history.append(now)
        if now.time - history[0].time < self._stall_timeout:
            return False
        then = history.popleft()
        seconds = now.time - then.time
        metres = seconds * sum(moment.command.speed for moment in history) / len(history)
        radians = seconds * sum(moment.command.turn_rate for moment in history) / len(history)
        move = then.pose.move_to(now.pose)
        asked = self._robot.fastest_wheel(Command(metres, radians))  # m
        driven = self._robot.fastest_wheel(Command(abs(move.position), move.yaw))  # m
        is_slow = asked > _STALL_SPEED * self._stall_timeout and driven < _STALL_SHARE * asked
        # The guard may let it only creep. Its wheels then turn no farther than it goes.
        rolled = abs(now.wheels.position - then.wheels.position)
        is_creeping = _WHEELS_TURNED < rolled < 2 * abs(move.position)
        has_stalled = is_slow and not is_creeping
        if has_stalled:
            history.clear()
        return bool(has_stalled)

    def _begin(self, time: float, manoeuvre: Command, seconds: float = _MANOEUVRE_TIME) -> None:
        self._manoeuvre = manoeuvre
        self._manoeuvre_until = time + seconds
        self._blocked_since = None

    def _roomiest_escape(self, obstacles: Points) -> Command:
        def room_after(escape: Command) -> float:
            return np.abs(obstacles - escape.travel(_MANOEUVRE_TIME).position).min()

        safe = [escape for escape in _ESCAPES if self._checker.is_safe(escape, obstacles)]
        return max(safe, key=room_after, default=STOP)
