"""Pledge for a robot with four range sensors and a bumper, in a maze of right angles.

There is no map. Four behaviours stand in order of priority, and the first that applies acts:

1. Stop when outside.
2. On a bump, back off and turn away. A wall close ahead counts as one, so it seldom touches any.
3. Take the opening on the followed side.
4. Go ahead.

From an entrance it first goes in, and then counts the entrance as a wall. It opens that again only
when a whole lap has shown that there is no other way out.
"""

import math
from collections.abc import Iterable

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.walker import ENCLOSED
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Verdict
from mazebot.maze.cells.grid import Turn
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.interface import AnyPilot
from mazebot.pilot.sonar.dead_reckoning import QUARTER
from mazebot.pilot.sonar.entrance import NO_WAY_IN, Entrance, find_entrance
from mazebot.pilot.sonar.look_round import axis_of
from mazebot.pilot.sonar.motion import AHEAD, LEFT, RIGHT, Manoeuvre, Motion
from mazebot.robot.events import EventCause
from mazebot.robot.mission import LEFT_THE_BOUNDS, LEFT_THE_OUTLINE, Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import ECHO_CONE, STOP, Command, Driver, Echoes, Odometry, Scan
from mazebot.robot.status import Phase, Status

NOT_OVER_ROS = "the sonar robot has no ROS topics; it runs only with --backend sim"

_STILL_THERE = 0.08  # m more to a followed wall, beyond which that wall has ended
_SAME_CORNER = 0.12  # m
_TRIED_RADIUS = 0.7  # m round a spot that proved not to be outside
_WELL_PAST = 0.75  # share of the distance that it keeps from walls
_PAST_OPEN_AIR = 0.05  # m of room that it wants beyond what the mission asks
_RUN_OUT = 0.1  # m more that it drives, and that must be free, before it looks round
_POSITION_DOUBT = 0.1  # m at the start
_DOUBT_SHARE = 0.08  # m more for each metre from the start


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
        self._motion = Motion(robot)
        self._entrance: Entrance | None = None
        self._shut_at = {LEFT: 0.0, RIGHT: 0.0}  # the progress when each side last heard a wall
        self._false_exits: list[complex] = []
        self._time_driven = 0.0
        self._stamp = 0.0
        self._let_go()
        self._commands = self._behave()

    @property
    def pose(self) -> Pose:
        """In the frame where the robot started."""
        return self._motion.dead_reckoning.start.move_to(self._motion.pose)

    @property
    def notes(self) -> Notes:
        return Notes(self.status.reason, counter=90 * self._counter)

    @property
    def entrance(self) -> Opening | None:
        return self._entrance.opening if self._entrance else None

    def step(self, echoes: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        assert isinstance(echoes, Echoes)
        self._sense(echoes, odometry)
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

    def _sense(self, echoes: Echoes, odometry: Iterable[Odometry]) -> None:
        motion = self._motion
        before = self.pose.position
        for reading in odometry:
            motion.dead_reckoning.move(reading.pose)
        motion.ranges = np.minimum(echoes.ranges, echoes.range_max)
        motion.is_bumped = echoes.is_bumped
        self.log.advance(echoes.stamp, self.pose.position)
        if self._entrance:
            self._entrance.follow(before, self.pose.position, motion, echoes.stamp)
            motion.ranges = np.minimum(motion.ranges, self._entrance.echoes(self.pose))

    def _behave(self) -> Manoeuvre:
        motion = self._motion
        self._do("finding the walls' directions")
        bearings, ranges = yield from motion.look_round()
        axis = axis_of(bearings, ranges)
        motion.dead_reckoning.square_up(axis)
        motion.heading = round(motion.pose.yaw / QUARTER) - 1
        self._let_go()
        yield from self._begin(bearings - axis, ranges)
        yield from self._face(motion.heading)
        while not self.verdict:
            if self._entrance and self._entrance.is_just_left:
                yield from self._leave_by(self._entrance)
            elif self._seems_outside():
                yield from self._stop_outside()
            elif motion.is_blocked:
                yield from self._back_off_and_turn()
            elif self._room_to_opening <= 0:
                yield from self._take_opening()
            else:
                yield from self._go_ahead()

    # The entrance.

    def _begin(self, bearings: Floats, ranges: Floats) -> Manoeuvre:
        """Look for an entrance at the start, and go in by it."""
        is_told = self._mission.entrance
        is_at_start = abs(self.pose.position) < _POSITION_DOUBT
        if is_at_start and not self._entrance and is_told is not False:
            self._do("listening for an entrance")
            self._entrance = yield from find_entrance(self._motion, bearings, ranges, bool(is_told))
            if self._entrance:
                self.log.add(
                    EventCause.ENTRANCE, "this may be the entrance", self._entrance.opening.middle
                )
            elif is_told:
                self.verdict = NO_WAY_IN
        if self._entrance and self._entrance.must_go_in:
            self._do("going in by the entrance")
            yield from self._entrance.go_in(self._motion)
            if self._entrance.must_go_in:
                self.verdict = NO_WAY_IN

    def _leave_by(self, entrance: Entrance) -> Manoeuvre:
        self._do("leaving by the entrance")
        self._let_go()
        yield from entrance.step_out(self._motion)
        if entrance.is_told and (entrance.began_outside or self._mission.must_leave_outline):
            self._arrive(LEFT_THE_OUTLINE)

    def _arrive(self, verdict: Verdict) -> None:
        self.verdict = self._entrance.at_the_finish(verdict) if self._entrance else verdict

    def _end_lap(self, began: float) -> None:
        """Act on a whole lap of a wall that goes all round the robot. It `began` at that time."""
        entrance = self._entrance
        if entrance is None:
            self.verdict = ENCLOSED
        elif entrance.is_shut and entrance.last_passed >= began:
            self.log.add(EventCause.ENTRANCE, "no other opening: it goes back to the entrance")
            entrance.is_only_opening = True
            self._corners.clear()
        else:
            self.verdict = entrance.in_a_room(self._mission)

    # 1. Stop when outside.

    def _seems_outside(self) -> bool:
        mission = self._mission
        if mission.bounds is not None:
            doubt = _POSITION_DOUBT + _DOUBT_SHARE * abs(self.pose.position)
            return bool(mission.bounds.distance_outside(self.pose.position) > doubt)
        here = self._motion.pose.position
        is_new = all(abs(spot - here) > _TRIED_RADIUS for spot in self._false_exits)
        return is_new and self._open_side is not None

    @property
    def _open_side(self) -> int | None:
        """The side that is open, in quarter turns to the left. It must be well past the wall."""
        if self._is_far(AHEAD):
            return 0
        for sensor, turn in ((LEFT, 1), (RIGHT, -1)):
            past_the_wall = self._motion.progress - self._shut_at[sensor]
            if self._is_far(sensor) and past_the_wall > _WELL_PAST * self._motion.standoff:
                return turn
        return None

    def _is_far(self, sensor: int) -> bool:
        """Whether that sensor hears nothing near. In a corridor its wide cone always does."""
        return bool(self._motion.ranges[sensor] > 2 * self._mission.open_air + _RUN_OUT)

    def _stop_outside(self) -> Manoeuvre:
        if self._mission.bounds is not None:
            self._arrive(LEFT_THE_BOUNDS)
            return
        self._do("heading for open space")
        motion = self._motion
        needed = self._mission.open_air + _PAST_OPEN_AIR
        self._false_exits.append(motion.pose.position)
        self._let_go()
        yield from self._face(motion.heading + (self._open_side or 0))
        hemmed_in = motion.progress  # where a wall was last too near on one side
        while (
            motion.progress < hemmed_in + needed + _RUN_OUT
            and motion.ranges[AHEAD] > needed + _RUN_OUT
        ):
            if motion.is_bumped:
                return
            if motion.ranges[[LEFT, RIGHT]].min() < needed:
                hemmed_in = motion.progress
            yield motion.straight_on(math.inf)
        _, ranges = yield from motion.look_round()
        if ranges.min() > needed:
            self._arrive(self._mission.outside)
        else:
            self._false_exits.append(motion.pose.position)
            yield from self._face(motion.heading)

    # 2. On a bump, back off and turn.

    def _back_off_and_turn(self) -> Manoeuvre:
        motion = self._motion
        self._do("a wall: turning away")
        if motion.is_bumped:
            self._do("a bump: backing off")
            self.log.add(EventCause.BARRED, "a bump")
            yield from motion.back_off()
        yield from self._turn(self._hand.opposite)
        self._wall_ends = motion.progress
        here = motion.pose.position
        for corner, counter, stamp in self._corners:
            if abs(corner - here) < _SAME_CORNER and self._counter == counter - 4 * self._hand:
                # A lap round an island brings the counter nearer to zero. This lap took it a
                # whole turn farther away, so the wall goes all round the robot.
                self._end_lap(stamp)
                break
        self._corners.append((here, self._counter, self._stamp))

    # 3. Take the opening on the followed side.

    def _take_opening(self) -> Manoeuvre:
        self._do("an opening: turning into it")
        yield from self._turn(self._hand)
        self._wall_ends = self._motion.progress + self._motion.standoff
        if self._counter == 0:
            self.log.add(EventCause.CHOICE, "the counter is zero: it lets go of the wall")
            self._let_go()

    # 4. Go ahead.

    def _go_ahead(self) -> Manoeuvre:
        motion = self._motion
        hand = self._hand.name.lower()
        self._do(f"{hand} hand on the wall" if self._counter else "going straight")
        for side in (LEFT, RIGHT):
            if not self._is_far(side):
                self._shut_at[side] = motion.progress
        if self._is_beside_wall:
            # The cone goes on hearing a wall for a little way past its end.
            heard_past = motion.ranges[self._followed] * math.tan(ECHO_CONE)
            self._wall_ends = max(self._wall_ends, motion.progress - heard_past)
        room = min(motion.room_ahead, self._room_to_opening)
        yield motion.straight_on(room, self._hand if self._is_beside_wall else None)

    # The parts that the behaviours share.

    @property
    def _is_beside_wall(self) -> bool:
        to_wall = self._motion.ranges[self._followed]
        return bool(self._counter and to_wall < self._motion.standoff + _STILL_THERE)

    @property
    def _room_to_opening(self) -> float:
        if not self._counter or self._is_beside_wall:
            return math.inf
        return self._wall_ends + self._motion.standoff - self._motion.progress

    def _do(self, what: str) -> None:
        self.status = Status(Phase.RUNNING, what)

    def _let_go(self) -> None:
        self._counter = 0  # quarter turns: right +1, left -1
        self._wall_ends = 0.0  # the progress at which the followed wall was last abreast
        self._corners: list[tuple[complex, int, float]] = []  # with the counter and time at each

    def _turn(self, turn: Turn) -> Manoeuvre:
        self._counter += turn
        yield from self._face(self._motion.heading - turn)

    def _face(self, heading: int) -> Manoeuvre:
        self._motion.heading = heading
        self._shut_at = dict.fromkeys((LEFT, RIGHT), self._motion.progress)
        yield from self._motion.face(heading)
