"""Pledge for a robot with four range sensors and a bumper, in a maze of right angles.

There is no map. Four behaviours stand in order of priority, and the first that applies acts:

1. Stop when outside.
2. On a bump, back off and turn away. A wall close ahead counts as one, so it seldom touches any.
3. Take the opening on the followed side.
4. Go ahead.
"""

import cmath
import math
from collections.abc import Generator, Iterable, Iterator

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.walker import ENCLOSED
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Pose
from mazebot.maze.cells.grid import Turn
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.interface import AnyPilot
from mazebot.pilot.sonar.dead_reckoning import QUARTER, DeadReckoning
from mazebot.robot.mission import LEFT_THE_BOUNDS, Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import ECHO_CONE, STOP, Command, Driver, Echoes, Odometry, Scan
from mazebot.robot.status import Phase, Status

Manoeuvre = Iterator[Command]  # one for each reading, until it is done

NOT_OVER_ROS = "the sonar robot has no ROS topics; it runs only with --backend sim"

AHEAD, LEFT, BEHIND, RIGHT = range(4)  # the sensors

_SPARE = 0.085  # m between a followed wall and the circle that the robot sweeps
_AHEAD_NEARER = 0.03  # m less to a wall ahead, so that an opening beside it is reached first
_STILL_THERE = 0.08  # m more to a followed wall, beyond which that wall has ended
_SAME_CORNER = 0.12  # m
_TRIED_RADIUS = 0.7  # m round a spot that proved not to be outside
_WELL_PAST = 0.75  # share of the distance that it keeps from walls
_PAST_OPEN_AIR = 0.05  # m of room that it wants beyond what the mission asks
_RUN_OUT = 0.1  # m more that it drives, and that must be free, before it looks round
_POSITION_DOUBT = 0.1  # m at the start
_DOUBT_SHARE = 0.08  # m more for each metre from the start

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


def hand_of(algorithm: Algorithm) -> Turn:
    """The hand that the sonar robot keeps on the wall. It refuses all algorithms but Pledge's."""
    if not algorithm.has_counter:
        raise BadInputError("the sonar robot runs only pledge or pledge-left")
    return algorithm.hand


class SonarPilot(AnyPilot):
    """The software that drives a robot with four range sensors and a bumper out of a maze."""

    def __init__(self, hand: Turn, robot: Profile, mission: Mission) -> None:
        super().__init__()
        self.status = Status(Phase.WAITING, "no echo yet")
        self._hand = hand
        self._robot = robot
        self._mission = mission
        self._followed = RIGHT if hand is Turn.RIGHT else LEFT
        self._standoff = robot.swept_radius + _SPARE  # m that it keeps from a followed wall
        self._dead_reckoning = DeadReckoning()
        self._ranges = np.zeros(4)
        self._is_bumped = False
        self._heading = 0  # quarter turns to the left of the frame's x axis
        self._shut_at = {LEFT: 0.0, RIGHT: 0.0}  # the progress when each side last heard a wall
        self._false_exits: list[complex] = []
        self._time_driven = 0.0
        self._stamp = 0.0
        self._let_go()
        self._commands = self._behave()

    @property
    def pose(self) -> Pose:
        """In the frame where the robot started."""
        return self._dead_reckoning.start.move_to(self._pose)

    @property
    def notes(self) -> Notes:
        return Notes(self.status.reason, counter=90 * self._counter)

    def step(self, echoes: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        assert isinstance(echoes, Echoes)
        for reading in odometry:
            self._dead_reckoning.move(reading.pose)
        self._ranges = np.minimum(echoes.ranges, echoes.range_max)
        self._is_bumped = echoes.is_bumped
        seconds = echoes.stamp - self._stamp
        self._stamp = echoes.stamp
        if self.verdict:
            return STOP
        if driver is not Driver.SOLVER:
            self.status = Status(Phase.PAUSED, "a player is driving")
            self._commands = self._behave()
            return STOP
        self._time_driven += seconds
        command = next(self._commands, STOP)
        limit = self._mission.limit_reached(self._time_driven, self.pose.position)
        self.verdict = self.verdict or limit
        if self.verdict:
            self.status = Status.of(self.verdict)
            return STOP
        return self._robot.within_limits(command, self._mission.max_speed)

    def _behave(self) -> Manoeuvre:
        self._do("finding the walls' directions")
        bearings, ranges = yield from self._look_round()
        self._dead_reckoning.square_up(bearings, ranges)
        self._heading = round(self._pose.yaw / QUARTER) - 1
        self._let_go()
        yield from self._face(self._heading)
        while not self.verdict:
            if self._seems_outside():
                yield from self._stop_outside()
            elif self._is_blocked():
                yield from self._back_off_and_turn()
            elif self._is_at_opening():
                yield from self._take_opening()
            else:
                yield from self._go_ahead()

    # 1. Stop when outside.

    def _seems_outside(self) -> bool:
        mission = self._mission
        if mission.bounds is not None:
            doubt = _POSITION_DOUBT + _DOUBT_SHARE * abs(self.pose.position)
            return bool(mission.bounds.distance_outside(self.pose.position) > doubt)
        is_new = all(abs(spot - self._pose.position) > _TRIED_RADIUS for spot in self._false_exits)
        return is_new and self._open_side is not None

    @property
    def _open_side(self) -> int | None:
        """The side that is open, in quarter turns to the left. It must be well past the wall."""
        if self._is_far(AHEAD):
            return 0
        for sensor, turn in ((LEFT, 1), (RIGHT, -1)):
            past_the_wall = self._progress - self._shut_at[sensor]
            if self._is_far(sensor) and past_the_wall > _WELL_PAST * self._standoff:
                return turn
        return None

    def _is_far(self, sensor: int) -> bool:
        """Whether that sensor hears nothing near. In a corridor its wide cone always does."""
        return bool(self._ranges[sensor] > 2 * self._mission.open_air + _RUN_OUT)

    def _stop_outside(self) -> Manoeuvre:
        if self._mission.bounds is not None:
            self.verdict = LEFT_THE_BOUNDS
            return
        self._do("heading for open space")
        needed = self._mission.open_air + _PAST_OPEN_AIR
        self._false_exits.append(self._pose.position)
        self._let_go()
        yield from self._face(self._heading + (self._open_side or 0))
        hemmed_in = self._progress  # where a wall was last too near on one side
        while (
            self._progress < hemmed_in + needed + _RUN_OUT
            and self._ranges[AHEAD] > needed + _RUN_OUT
        ):
            if self._is_bumped:
                return
            if self._ranges[[LEFT, RIGHT]].min() < needed:
                hemmed_in = self._progress
            yield self._straight_on(math.inf)
        _, ranges = yield from self._look_round()
        if ranges.min() > needed:
            self.verdict = self._mission.outside
        else:
            self._false_exits.append(self._pose.position)
            yield from self._face(self._heading)

    # 2. On a bump, back off and turn.

    def _is_blocked(self) -> bool:
        return self._is_bumped or self._room_ahead <= 0

    def _back_off_and_turn(self) -> Manoeuvre:
        self._do("a wall: turning away")
        if self._is_bumped:
            self._do("a bump: backing off")
            clear = self._progress - (self._standoff - self._robot.outline.real.max())
            while self._progress > clear and self._ranges[BEHIND] > self._standoff - _AHEAD_NEARER:
                yield Command(-2 * _SLOWEST, 0)
        yield from self._turn(self._hand.opposite)
        self._wall_ends = self._progress
        corner = self._pose.position
        for earlier, counter in self._corners:
            if abs(earlier - corner) < _SAME_CORNER and self._counter == counter - 4 * self._hand:
                # A lap round an island brings the counter nearer to zero. This lap took it a
                # whole turn farther away, so the wall goes all round the robot.
                self.verdict = ENCLOSED
        self._corners.append((corner, self._counter))

    # 3. Take the opening on the followed side.

    def _is_at_opening(self) -> bool:
        return self._room_to_opening <= 0

    def _take_opening(self) -> Manoeuvre:
        self._do("an opening: turning into it")
        yield from self._turn(self._hand)
        self._wall_ends = self._progress + self._standoff
        if self._counter == 0:
            self._let_go()

    # 4. Go ahead.

    def _go_ahead(self) -> Manoeuvre:
        hand = self._hand.name.lower()
        self._do(f"{hand} hand on the wall" if self._counter else "going straight")
        for side in (LEFT, RIGHT):
            if not self._is_far(side):
                self._shut_at[side] = self._progress
        if self._is_beside_wall:
            # The cone goes on hearing a wall for a little way past its end.
            heard_past = self._ranges[self._followed] * math.tan(ECHO_CONE)
            self._wall_ends = max(self._wall_ends, self._progress - heard_past)
        yield self._straight_on(min(self._room_ahead, self._room_to_opening))

    # The parts that the behaviours share.

    @property
    def _pose(self) -> Pose:
        return self._dead_reckoning.pose

    @property
    def _progress(self) -> float:
        """Its position along its heading, in metres."""
        return (self._pose.position * cmath.exp(-1j * QUARTER * self._heading)).real

    @property
    def _room_ahead(self) -> float:
        return float(self._ranges[AHEAD]) - (self._standoff - _AHEAD_NEARER)

    @property
    def _is_beside_wall(self) -> bool:
        return bool(self._counter and self._ranges[self._followed] < self._standoff + _STILL_THERE)

    @property
    def _room_to_opening(self) -> float:
        if not self._counter or self._is_beside_wall:
            return math.inf
        return self._wall_ends + self._standoff - self._progress

    def _do(self, what: str) -> None:
        self.status = Status(Phase.RUNNING, what)

    def _let_go(self) -> None:
        self._counter = 0  # quarter turns: right +1, left -1
        self._wall_ends = 0.0  # the progress at which the followed wall was last abreast
        self._corners: list[tuple[complex, int]] = []  # and the counter at each

    def _straight_on(self, room: float) -> Command:
        """The command that keeps it beside the followed wall, or else clear of both sides."""
        left, right = self._ranges[[LEFT, RIGHT]]
        heading = QUARTER * self._heading
        self._dead_reckoning.watch_walls(heading, left, right)
        to_left = max(0.0, self._standoff - right) - max(0.0, self._standoff - left)
        if self._is_beside_wall:
            to_left = self._hand * (self._standoff - self._ranges[self._followed])
        slant = float(np.clip(_SLANT_GAIN * to_left, -_MOST_SLANT, _MOST_SLANT))
        error = heading + slant - self._pose.yaw
        speed = min(self._robot.wheel_speed, _SLOWEST + _APPROACH_GAIN * max(room, 0))
        return Command(speed, _STEERING_GAIN * error)

    def _turn(self, turn: Turn) -> Manoeuvre:
        self._counter += turn
        yield from self._face(self._heading - turn)

    def _face(self, heading: int) -> Manoeuvre:
        self._heading = heading
        self._shut_at = dict.fromkeys((LEFT, RIGHT), self._progress)
        yield STOP
        while not self._is_bumped:
            error = QUARTER * heading - self._pose.yaw
            if abs(error) <= _FACING:
                return
            turn_rate = min(_FASTEST_TURN, _SLOWEST_TURN + _TURN_GAIN * abs(error))
            yield Command(0, math.copysign(turn_rate, error))

    def _look_round(self) -> Generator[Command, None, tuple[Floats, Floats]]:
        """Make a quarter turn, which covers the circle. Returns the bearings and ranges."""
        end = self._pose.yaw + QUARTER
        bearings = []
        ranges: list[Floats] = []
        while not ranges or (self._pose.yaw < end and not self._is_bumped):
            bearings.append(self._pose.yaw + QUARTER * np.arange(4))
            ranges.append(self._ranges)
            yield Command(0, _LOOKING_TURN)
        return np.ravel(bearings), np.ravel(ranges)
