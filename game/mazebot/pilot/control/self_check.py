"""The first moves of a run, which let the pilot check its own senses before it relies on them.

The robot turns a few degrees, creeps 3 cm and stops, so that `MountCheck` has two scans to compare.
That also shows how late the wheels obey. If the scans show too little, as along a bare corridor, it
turns farther and tries again. Then, if the lidar has a blind sector, it turns to look.

On open floor there is nothing to compare, so all this is put off until a wall is near.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from mazebot.core.geometry import Points, Pose, no_points
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.control.collision_check import CREEPING_MARGIN, CollisionChecker
from mazebot.pilot.perception.lidar_returns import FEWEST_RETURNS
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.mission import AGAINST_A_WALL
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_AGAINST = 0.015  # m; a robot that cannot get farther than this from a wall cannot turn
_STRAIGHT_ON = np.linspace(-0.08, 0.08, 5)  # m that it could drive to get away from a wall
_TURN = 0.16  # rad
_WIDE_TURN = 0.4  # rad
_TURN_RATE = 0.6  # rad/s
_CREEP = 0.03  # m
_MOST_CREEPS = 3  # in one move
_CREEP_SPEED = 0.1  # m/s
_NEAR_ENOUGH = 0.1  # share of a move that may be left undone
_OVERSHOOT = 1.2  # times a move, for which there must be room
_NOISE = 0.001  # m
_TRIES = 5
_TRIES_TO_MOVE = 2
_LONGEST_WAIT = 1.5  # s for the robot to come to rest
_LOOKING_RATE = 0.9  # rad/s
_LOOK_BEYOND = 0.5  # rad that it turns more than its blind sector is wide
_LEAST_OBEYED = 0.7  # times the move that was asked for; with less or more, it times nothing
_MOST_OBEYED = 1.4
_NEAR_WALL = 1.5  # m, at which a check that was put off begins
_LONGEST_LATENCY = 0.5  # s


class SelfCheck:
    """The driver of the robot until its senses are checked.

    Its moves are generators, which yield one command for each scan.
    """

    def __init__(self, slam: Frontend, config: PilotConfig) -> None:
        self.latency = 0.0  # s, as it was measured
        self.verdict: Verdict | None = None
        self._slam = slam
        self._checker = CollisionChecker(slam.robot, config.stop_margin, config.reaction_time)
        self._seconds = 0.0  # since the last scan
        self._max_speed = math.inf  # m/s
        self._command = STOP
        self._commands: Iterator[Command] | None = self._check_mount()
        self._turned_to_look: float | None = 0.0  # rad, or None once it has looked
        self._widest_blind_angle = 0.0  # rad
        self._is_put_off = False

    @property
    def is_under_way(self) -> bool:
        return self._commands is not None and not (self._is_put_off and self._is_far_from_walls())

    def command(self, seconds: float, max_speed: float) -> Command | None:
        """The next command, or None when the mount is checked. It is safe on any mount."""
        self._is_put_off = not self._slam.is_lidar_proved
        if self._is_put_off:
            return None
        self._seconds = seconds
        self._max_speed = max_speed
        wanted = next(self._commands, None) if self._commands else None
        if wanted is None:
            self._commands = None
            return None
        wanted = self._slam.robot.ramp(self._command, wanted, seconds)
        self._command = self._checker.on_any_mount(wanted, self._feared)
        return self._command

    def look_round(self, seconds: float) -> Command | None:
        """The turn that shows the lidar its blind sector, or None when that is done."""
        if self._turned_to_look is None or self._is_put_off:
            return None
        blind_angle = self._slam.field_of_view.blind_angle
        # With few walls in view the sector shrinks as it turns, and it must not stop half way.
        self._widest_blind_angle = max(self._widest_blind_angle, blind_angle)
        if not blind_angle or self._turned_to_look > self._widest_blind_angle + _LOOK_BEYOND:
            self._turned_to_look = None
            return None
        turn_rate = min(_LOOKING_RATE, self._slam.scan_matcher.trusted_turn_rate)
        self._turned_to_look += turn_rate * seconds
        return self._slam.robot.within_limits(Command(0, turn_rate))

    def skip(self) -> None:
        self._commands = None
        self._turned_to_look = None

    @property
    def _feared(self) -> list[Points]:
        """All that it may run into: the walls as each mount places them, and what it has felt."""
        slam = self._slam
        walls = slam.mount.possible_walls or [self._likeliest_walls]
        return [*walls, slam.pose.to_local(slam.grid.felt.points)]

    @property
    def _likeliest_walls(self) -> Points:
        """Those of the last scan, by the mount that is the likeliest or is known."""
        filtered = self._slam.filtered
        return self._slam.robot.lidar_mount.to_world(filtered.walls) if filtered else no_points()

    def _is_far_from_walls(self) -> bool:
        if self._slam.filtered is None or not self._slam.is_lidar_proved:
            return True
        returns = self._slam.filtered.returns
        return int((returns.ranges[returns.supported] < _NEAR_WALL).sum()) < FEWEST_RETURNS

    def _check_mount(self) -> Iterator[Command]:
        mount = self._slam.mount
        tried = list[Pose]()
        odd_angles = list[float]()
        yield from self._come_to_rest()
        if self._is_against_wall():
            self.verdict = AGAINST_A_WALL
            return
        start = self._slam.odometry.latest.pose
        has_moved = False
        while not mount.is_done and len(tried) < _TRIES:
            move = self._safest_move(tried)
            if move is None:
                break
            yield from self._timed(self._make(move))
            tried.append(move)
            if start.gap_to(self._slam.odometry.latest.pose) >= _CREEP / 3:
                has_moved = True
            if len(tried) == _TRIES_TO_MOVE and not has_moved:
                break  # the wheels do not obey, and another try would not mend that
            if mount.odd_angle is not None:
                odd_angles.append(mount.odd_angle)
        if len(odd_angles) > 1 and not mount.is_done:
            self.verdict = _wrong_mount(mount.robot, odd_angles[-1])

    def _make(self, move: Pose) -> Iterator[Command]:
        """Turn, creep, and come to rest."""
        speed = min(_CREEP_SPEED, self._max_speed)
        yield from self._drive(Command(0, math.copysign(_TURN_RATE, move.yaw)), abs(move.yaw))
        yield from self._drive(Command(math.copysign(speed, move.x), 0), abs(move.x))
        while self._command != STOP:
            yield STOP
        yield from self._come_to_rest()

    def _drive(self, command: Command, amount: float) -> Iterator[Command]:
        """Turn by so many radians or drive so many metres, counting the way to a stop."""
        robot = self._slam.robot
        is_turn = command.speed == 0

        def rate_of(some: Command) -> float:
            return abs(some.turn_rate if is_turn else some.speed)

        command = robot.within_limits(command)
        remaining = amount
        blocked = 0.0  # s
        while self._seconds:
            braking = robot.fastest_wheel(self._command) / robot.wheel_acceleration  # s
            to_go = remaining - rate_of(self._command) * max(0, braking - self._seconds) / 2
            if to_go < _NEAR_ENOUGH * amount or not amount:
                return
            yield command.scaled(min(1.0, to_go / (rate_of(command) * self._seconds)))
            blocked = blocked + self._seconds if self._command == STOP else 0.0
            if blocked > _LONGEST_WAIT:
                return  # a wall may be in the way
            remaining -= rate_of(self._command) * self._seconds

    def _come_to_rest(self) -> Iterator[Command]:
        waited = 0.0
        while not (self._slam.mount.is_at_rest or waited > _LONGEST_WAIT):
            yield STOP
            waited += self._seconds

    def _timed(self, commands: Iterator[Command]) -> Iterator[Command]:
        """Pass the commands on, and measure how much later the odometry does the same."""
        odometry = self._slam.odometry
        wheel_separation = self._slam.robot.wheel_separation
        stamps = [odometry.latest.stamp]
        asked = [0.0]  # m that the faster wheel should have rolled by each stamp
        driven = [0.0]  # m that it has rolled

        def add(totals: list[float], metres: float, radians: float) -> None:
            totals.append(totals[-1] + abs(metres) + abs(radians) * wheel_separation / 2)

        for command in commands:
            before = odometry.latest
            yield command
            stamps.append(odometry.latest.stamp)
            seconds = stamps[-1] - before.stamp
            add(asked, self._command.speed * seconds, self._command.turn_rate * seconds)
            move = before.pose.move_to(odometry.latest.pose)
            add(driven, move.x, move.yaw)
        if asked[-1] and _LEAST_OBEYED < driven[-1] / asked[-1] < _MOST_OBEYED:
            # Both curves rise from 0 to 1. The area between them is the delay.
            behind = np.array(asked) / asked[-1] - np.array(driven) / driven[-1]
            latency = np.diff(stamps) @ (behind[1:] + behind[:-1]) / 2
            self.latency = float(np.clip(latency, 0, _LONGEST_LATENCY))

    def _safest_move(self, tried: list[Pose]) -> Pose | None:
        """A move with room on any mount, or else a new one with room on the likeliest.

        The second kind is slowed down or cut short on the way, as any mount requires.
        """
        if self._slam.filtered is None:
            return None
        likeliest = self._likeliest_walls
        moves = [move for move in self._moves_after(tried) if self._is_clear(move, likeliest)]
        feared = self._feared
        for move in moves:
            if all(self._is_clear(move, walls) for walls in feared):
                return move
        return min(moves, key=tried.count, default=None)

    def _moves_after(self, tried: list[Pose]) -> list[Pose]:
        """The turns and creeps to choose from, the best first."""
        # Far walls are noisy, so each new try goes farther if there is room.
        creeps = [_CREEP * min(len(tried) + 1, _MOST_CREEPS), _CREEP]
        if not self._slam.field_of_view.blind_angle:
            creeps.append(-_CREEP)
        small = [Pose(x, 0, yaw) for x, yaw in product(creeps, (_TURN, -_TURN))]
        small += [Pose(x) for x in creeps]
        # It must head for a corridor's side, so it keeps turning the same way.
        turn = math.copysign(_WIDE_TURN, sum(move.yaw for move in tried))
        wide = [Pose(x, 0, times * turn) for times in (1, 2, 3, 4, -2, -4) for x in creeps]
        to_find_room = [Pose(yaw=2 * turn)]
        if tried:
            return wide + to_find_room + small
        return small + wide + to_find_room

    def _is_against_wall(self) -> bool:
        """Whether a wall is so near that a turn may touch it, even after a short straight move."""
        walls = self._likeliest_walls - _STRAIGHT_ON[:, None]
        gaps = self._slam.robot.distance_to(walls).min(axis=1, initial=1)
        return bool(gaps.max() < _AGAINST)

    def _is_clear(self, move: Pose, obstacles: Points) -> bool:
        """Whether there is room for the move, and for a fifth more."""
        robot = self._slam.robot
        near = obstacles[np.abs(obstacles) < robot.swept_radius + 5 * _CREEP]
        steps = math.ceil(abs(move.yaw) / _TURN) + 1
        poses = [Pose(yaw=yaw) for yaw in np.linspace(0, _OVERSHOOT * move.yaw, steps)]
        poses.append(poses[-1].then(Pose(_OVERSHOOT * move.x)))
        gaps = robot.distance_to(np.array([pose.to_local(near) for pose in poses]))
        least_gap = min(gaps[0].min(initial=1) - _NOISE, CREEPING_MARGIN)
        return bool((gaps[1:] >= least_gap).all())


def _wrong_mount(robot: Profile, odd_angle: float) -> Verdict:
    yaw = math.remainder(robot.lidar_mount.yaw + odd_angle, math.tau)
    return Verdict(
        Outcome.FAULT,
        Cause.WRONG_MOUNT,
        f"the lidar is turned by about {math.degrees(odd_angle):.0f} degrees from "
        "where the profile or tf has it; measure its yaw, which is about "
        f"{yaw:.1f} rad, and correct lidar_yaw or tf",
    )
