"""The sonar robot's entrance: how it goes in, shuts it, and what its verdict then is.

A doorway off a wide corridor sounds just like an entrance. So unless the user has said that it is
one, no claim rests on it until the robot has found open air right in front of it.
"""

import cmath
import math
from collections.abc import Generator

import numpy as np

from mazebot.algorithms.engine.walker import ENCLOSED
from mazebot.core.geometry import Floats, Pose, cross
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.sonar.dead_reckoning import QUARTER
from mazebot.pilot.sonar.look_round import first_gap, fronts_of, walls_heard
from mazebot.pilot.sonar.motion import AHEAD, LEFT, RIGHT, Manoeuvre, Motion
from mazebot.robot.mission import BACK_AT_THE_ENTRANCE, LEFT_BY_THE_ENTRANCE, Mission
from mazebot.robot.signals import ECHO_CONE, Command

NO_WAY_IN = Verdict(
    Outcome.GAVE_UP,
    Cause.NEVER_INSIDE,
    "it did not get in by an entrance; put it in the middle of the opening, facing in",
)
_IN_DOUBT = Verdict(
    Outcome.GAVE_UP,
    Cause.NO_PROOF,
    "it cannot hear whether it began at the entrance or at a doorway inside the maze; "
    "set entrance to yes or no",
)
_ROUND_THE_ROOM = Verdict(
    Outcome.SOLVED, Cause.OUTSIDE, "it left by another opening, and has gone all round the room"
)
_RAYS = QUARTER * np.arange(4)[:, None] + np.linspace(-ECHO_CONE, ECHO_CONE, 7)

# In metres:
_FLOOR = 0.7  # of empty floor before an outer wall that is ahead
_FLOOR_BEHIND = 0.5  # the same from inside, where it costs less to take a doorway for the entrance
_LEAST_FLOOR = 0.35  # the same, where the user says that this is the entrance
_LISTENING_FROM = 0.35  # before the outer wall; from much farther, the cone is wider than the gap
_IN_LINE = 0.04  # from the middle of the opening
_OVERLAP = 0.3  # of the door past each post, as dead reckoning may misplace it
_SET_BACK = 0.03  # of the door from the line of the posts
_STEP_OUT = 0.45  # from the door, where the posts are out of hearing
_CORRIDOR_WALL = 0.7  # a wall this near, out there, may be a corridor's


class Entrance:
    """An entrance, with a door that only the pilot hears. Places are in the start's frame."""

    def __init__(self, opening: Opening, *, is_told: bool) -> None:
        self.opening = opening
        self.is_told = is_told  # the user has said that the robot starts at the entrance
        self.began_outside = bool(opening.depth_of(0j) < 0)
        self.is_only_opening = False  # as a whole lap has shown
        self.last_passed = -math.inf  # s, when the robot was last just inside the door
        along = (opening.left - opening.right) / opening.width
        back = _SET_BACK * opening.inward
        self._door = Opening(
            opening.left + _OVERLAP * along - back, opening.right - _OVERLAP * along - back
        )
        self._is_in = bool(self._door.depth_of(0j) > 0)  # by the last time that it passed the door
        self._is_going_in = False
        self._has_stepped_out = False
        self._has_met_a_wall = False  # since it stepped out

    @property
    def is_shut(self) -> bool:
        return self._is_in and not (self._is_going_in or self.is_only_opening)

    @property
    def must_go_in(self) -> bool:
        return not (self.is_shut or self.is_only_opening)

    @property
    def is_just_left(self) -> bool:
        return self.is_only_opening and not (self._is_in or self._has_stepped_out)

    def follow(self, before: complex, now: complex, motion: Motion, stamp: float) -> None:
        """Take one step of the robot's way."""
        depth = self._door.depth_of(now)
        if self._door.is_crossed_by(np.array([before, now]))[0]:
            self._is_in = bool(depth > 0)
        is_in_line = abs(self.opening.offset_of(now)) < self.opening.width / 2
        if is_in_line and 0 < depth < 2 * motion.standoff:
            self.last_passed = stamp
        if self._has_stepped_out and motion.ranges[[AHEAD, LEFT, RIGHT]].min() < _CORRIDOR_WALL:
            self._has_met_a_wall = True

    def echoes(self, robot: Pose) -> Floats:
        """Return the range at which each of the four sensors would hear the door."""
        rays = np.exp(1j * _RAYS)
        left, right = (np.array(post) for post in self._door.to_local(robot))
        slants = cross(rays, right - left) + 1e-12
        ranges = cross(left, right - left) / slants
        shares = cross(left, rays) / slants
        hits = self.is_shut & (ranges > 0) & (shares >= 0) & (shares <= 1)
        return np.where(hits, ranges, np.inf).min(axis=1)

    def go_in(self, motion: Motion) -> Manoeuvre:
        """Line up with the opening, and drive in until there is room to shut the door."""
        self._is_going_in = True
        opening = self.opening.to_world(motion.dead_reckoning.start)
        inward = round(cmath.phase(opening.inward) / QUARTER)
        inward += 4 * round((motion.heading - inward) / 4)
        to_left = -float(opening.offset_of(motion.pose.position))
        if abs(to_left) > _IN_LINE:
            yield from motion.face(inward + (1 if to_left > 0 else -1))
            yield from motion.advance(abs(to_left))
        yield from motion.face(inward)
        yield from motion.advance(motion.standoff - float(opening.depth_of(motion.pose.position)))
        self._is_going_in = False

    def step_out(self, motion: Motion) -> Manoeuvre:
        yield from motion.advance(_STEP_OUT)
        self._has_stepped_out = True

    def at_the_finish(self, usual: Verdict) -> Verdict:
        """Return the verdict for a robot that is outside. `usual` is that without an entrance."""
        if self.is_shut:
            return usual
        if self.is_told or not self._has_met_a_wall:
            return BACK_AT_THE_ENTRANCE if self.began_outside else LEFT_BY_THE_ENTRANCE
        return _IN_DOUBT if self.began_outside else usual

    def in_a_room(self, mission: Mission) -> Verdict:
        """Return the verdict after a whole lap of a wall that the entrance is not in."""
        if not self.is_told:
            return _IN_DOUBT
        if not mission.must_leave_outline:
            return ENCLOSED
        return _ROUND_THE_ROOM if self.is_shut else NO_WAY_IN


def find_entrance(
    motion: Motion, bearings: Floats, ranges: Floats, is_told: bool
) -> Generator[Command, None, Entrance | None]:
    """Find the entrance that the robot faces in by, from the echoes of its first turn."""
    floors = (_LEAST_FLOOR, _LEAST_FLOOR) if is_told else (_FLOOR, _FLOOR_BEHIND)
    narrowest = 1.5 * motion.standoff
    ahead = QUARTER * motion.heading
    walls = walls_heard(bearings - ahead, ranges)
    fronts = fronts_of(walls, *floors)
    gap = first_gap(walls, fronts, narrowest)
    is_just_inside = gap is not None and gap.middle.real < 0
    if fronts and fronts[-1] > _LISTENING_FROM + _IN_LINE and not is_just_inside:
        yield from motion.face(motion.heading)
        yield from motion.advance(fronts[-1] - _LISTENING_FROM)
        bearings, ranges = yield from motion.look_round()
        walls = walls_heard(bearings - ahead, ranges)
        gap = first_gap(walls, fronts_of(walls, *floors), narrowest)
    if gap is None:
        return None
    here = motion.dead_reckoning.start.move_to(Pose.at(motion.pose.position, ahead))
    return Entrance(gap.to_world(here), is_told=is_told)
