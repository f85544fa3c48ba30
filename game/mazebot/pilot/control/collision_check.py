"""The last word on every command: the footprint must stay clear until the robot could stop."""

import math
from collections import deque
from itertools import product

import numpy as np

from mazebot.geometry import Points, Pose
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_MARGIN = 0.02  # m
_REACTION = 0.4  # s from a scan until a stop would begin
_NOISE = 0.002  # m
_GLANCING = 0.1  # m nearer for each metre driven
_BLOCKED_FOR = 0.5  # s before it works itself free
_ESCAPE_TIME = 1.0  # s
_ESCAPES = [Command(*pair) for pair in product((0.06, -0.06), (0, 0.3, -0.3, 0.8, -0.8))]
_SWERVE = Command(0.04, 0.6)
_BESIDE_THE_NOSE = math.radians(35), math.radians(80)
_STALL_TIME = 2.0  # s
_STALL_EFFORT = 0.08  # m that the wheels were told to go in that time
_STALL_SHARE = 0.15  # of it that they went


def stays_clear(robot: Profile, command: Command, obstacles: Points, reaction: float) -> bool:
    """Until it could have stopped. A robot that is already too near may still move away."""
    fastest_wheel = max(map(abs, robot.wheels(command)))
    horizon = reaction + fastest_wheel / robot.wheel_acceleration / 2
    near = obstacles[
        np.abs(obstacles) < robot.swept_radius + abs(command.speed) * horizon + _MARGIN
    ]
    if not len(near):
        return True
    moments = np.linspace(0, horizon, 7)
    gaps = robot.distance_to(np.array([command.travel(t).to_local(near) for t in moments]))
    closing = min(_NOISE, _GLANCING * fastest_wheel * horizon)  # or it could creep into a wall
    # Sliding along a wall that is too near, it comes as near to the rest of that wall.
    margin = np.clip(gaps[0].min() - closing, _MARGIN / 2, _MARGIN)
    return bool((gaps[1:] >= np.minimum(margin, gaps[0] - closing)).all())


def _swerve(wanted: Command, obstacles: Points) -> list[Command]:
    """Past a wall's end beside its nose. Backed off, it would cut that corner again."""
    bearing = float(np.angle(obstacles[np.abs(obstacles).argmin()]))
    if not _BESIDE_THE_NOSE[0] < abs(bearing) < _BESIDE_THE_NOSE[1]:
        return []
    return [Command(min(wanted.speed, _SWERVE.speed), -math.copysign(_SWERVE.turn_rate, bearing))]


class CollisionChecker:
    def __init__(self, robot: Profile) -> None:
        self._robot = robot
        self._blocked_since: float | None = None
        self._escape, self._escape_until = STOP, 0.0

    def check(self, time: float, wanted: Command, obstacles: Points) -> Command:
        """`wanted`, or the nearest thing to it that is safe. Obstacles are in the robot's frame."""
        if time < self._escape_until and self._is_safe(self._escape, obstacles):
            return self._escape
        options = [wanted, Command(wanted.speed / 2, wanted.turn_rate)]
        if abs(wanted.turn_rate) > 0.3:
            options.append(Command(0, wanted.turn_rate))
        if wanted.speed > 0 and len(obstacles):
            options += _swerve(wanted, obstacles)
        for option in options:
            if self._is_safe(option, obstacles):
                self._blocked_since = None
                return option
        if self._blocked_since is None:
            self._blocked_since = time
        if time - self._blocked_since >= _BLOCKED_FOR:
            self._begin(time, self._roomiest_escape(obstacles))
        return STOP

    def back_off(self, time: float) -> None:
        self._begin(time, Command(-0.08, 0))

    def _begin(self, time: float, escape: Command) -> None:
        self._escape, self._escape_until = escape, time + _ESCAPE_TIME
        self._blocked_since = None

    def _roomiest_escape(self, obstacles: Points) -> Command:
        safe = [escape for escape in _ESCAPES if self._is_safe(escape, obstacles)]
        return max(
            safe,
            key=lambda escape: np.abs(obstacles - escape.travel(_ESCAPE_TIME).position).min(),
            default=STOP,
        )

    def _is_safe(self, command: Command, obstacles: Points) -> bool:
        return stays_clear(self._robot, command, obstacles, _REACTION)


class StallDetector:
    """Notices wheels that are told to turn while the robot stays put."""

    def __init__(self, robot: Profile) -> None:
        self._robot = robot
        self._history: deque[tuple[float, Pose, Command]] = deque()

    def is_stalled(self, time: float, pose: Pose, command: Command) -> bool:
        history = self._history
        history.append((time, pose, command))
        if time - history[0][0] < _STALL_TIME:
            return False
        since, then, _ = history.popleft()
        commands = [command for _, _, command in history]
        mean = [(time - since) * sum(part) / len(part) for part in zip(*commands, strict=True)]
        move = then.move_to(pose)
        effort = max(map(abs, self._robot.wheels(Command(*mean))))
        result = max(map(abs, self._robot.wheels(Command(abs(move.position), move.yaw))))
        stalled = effort > _STALL_EFFORT and result < _STALL_SHARE * effort
        if stalled:
            history.clear()
        return bool(stalled)
