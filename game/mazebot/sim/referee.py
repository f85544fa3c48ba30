"""Judge a run by what truly happened, not by what the pilot believes."""

import json
from dataclasses import dataclass, fields, replace
from time import perf_counter

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.mission import LEFT_BY_THE_ENTRANCE, LEFT_THE_OUTLINE, MARK_THE_FINISH, Mission
from mazebot.sim.map_frame import Certainty
from mazebot.sim.true_entrance import Passage, is_in_cell_of
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World

_SAME_CONTACT = 0.5  # s; scraping along a wall counts once
_TRAIL_STEP = 0.05  # m between two points of the trail
_FLOOR_MARGIN = 4.0  # m of floor round the walls that is searched for a way out
_FINISH_ASSUMED = (
    "the map fits several places, so the referee assumed that its run began at the maze's start"
)
_FINISH_UNKNOWN = (
    "the referee cannot tell where in this maze the map's finish is; give the run a goal or bounds"
)
_TOOK_A_ROOM = "the referee took the outermost walls for a room's"
_TOOK_NO_ROOM = "the referee took the outermost walls for the maze's own"
_ROOM_UNKNOWN = (
    "the referee cannot tell whether the outermost walls are the maze's or a room's; "
    "give the run a goal or bounds"
)

INTERRUPTED = Verdict(Outcome.GAVE_UP, Cause.INTERRUPTED, "it was stopped before the end")
DRIVEN_THERE = Verdict(Outcome.SOLVED, Cause.PLAYER_DROVE, "a player drove it there")


@dataclass(frozen=True)
class RunResult:
    """The result of a run: its outcome and reason, and its time, distance and contacts."""

    outcome: Outcome
    cause: Cause
    reason: str
    sim_time: float  # s
    wall_time: float  # s
    distance: float  # m
    contacts: int
    recoveries: int = 0  # times that the pilot stepped in for the algorithm, by its own count

    @property
    def summary(self) -> str:
        """The reason and the measurements, without the outcome."""
        contacts = "1 contact" if self.contacts == 1 else f"{self.contacts} contacts"
        return f"{self.reason} ({self.distance:.1f} m in {self.sim_time:.1f} s, {contacts})"

    def __str__(self) -> str:
        return f"{self.outcome}: {self.summary}"

    def to_json(self) -> str:
        values = {field.name: getattr(self, field.name) for field in fields(RunResult)}
        for name in ("sim_time", "wall_time", "distance"):
            values[name] = round(values[name], 3)
        return json.dumps(values)

    @classmethod
    def from_json(cls, text: str) -> "RunResult":
        values = json.loads(text)
        values["outcome"] = Outcome(values["outcome"])
        values["cause"] = Cause(values["cause"])
        return cls(**values)


class Referee:
    """The judge of a run, which knows the robot's true pose and the true walls."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._pose = world.start
        self._ways_out: dict[Opening | None, bool] = {}  # by the entrance that they lead from
        self._time = 0.0
        self.start_clock()

    @property
    def elapsed(self) -> float:
        """Seconds of simulated time on the run's clock."""
        return self._time - self.began

    @property
    def trail(self) -> list[complex]:
        """The robot's true way over the floor, from the run's start to where it is now."""
        return [*self._trail, self._pose.position]

    @property
    def contacts(self) -> int:
        return len(self.touches)

    def start_clock(self) -> None:
        """Begin a run now. Over ROS, the simulator is already running before anyone drives."""
        self.began = self._time
        self._began_wall_time = perf_counter()
        self.distance = 0.0
        self.touches: list[complex] = []  # where each contact began
        self._start = self._pose
        self._trail = [self._pose.position]
        self._passage: Passage | None = None
        self._is_at_entrance = False  # at the start
        self._followed = 0  # points of the trail that the passage has been given
        self._last_touch = -np.inf

    def change_mission(self, mission: Mission) -> None:
        """Replace the mission, as when a finish is marked. It is in the world's start frame."""
        self.world = replace(self.world, mission=mission, finish_certainty=Certainty.KNOWN)
        self._ways_out = {}
        self._passage = None
        self._followed = 0

    def watch(self, time: float, pose: Pose, is_touching: bool) -> None:
        """Add one moment of the run to the distance, the trail and the contacts."""
        self.distance += abs(pose.position - self._pose.position)
        self._pose = pose
        self._time = time
        if abs(pose.position - self._trail[-1]) > _TRAIL_STEP:
            self._trail.append(pose.position)
        if is_touching:
            if time - self._last_touch > _SAME_CONTACT:
                self.touches.append(pose.position)
            self._last_touch = time

    @property
    def ruling(self) -> Verdict | None:
        """The verdict if the robot is now at the finish or out of time, whoever drives it."""
        world = self.world
        may_miss_a_wall = world.unread and world.mission.seeks_open_space
        if may_miss_a_wall or world.finish_certainty is Certainty.UNKNOWN:
            return world.mission.limit_reached(self.elapsed, 0j)
        return self._arrival or world.mission.limit_reached(self.elapsed, 0j)

    @property
    def _arrival(self) -> Verdict | None:
        """The verdict if the robot is at the finish, and came there by a way that counts."""
        verdict = self._at_the_finish
        if verdict is None or verdict.cause is Cause.REACHED_GOAL:
            return verdict
        passage = self._passage_so_far()
        if passage is None:
            return verdict
        entrance = passage.entrance
        if entrance is None:
            return verdict if passage.is_through else None
        is_in_its_cell = passage.is_inside and is_in_cell_of(entrance, self._pose.position)
        if passage.is_through and not is_in_its_cell:
            return verdict
        may_turn_back = not passage.began_outside and not self._has_way_out(entrance)
        return LEFT_BY_THE_ENTRANCE if may_turn_back else None

    @property
    def _at_the_finish(self) -> Verdict | None:
        world = self.world
        position = self._pose.position
        clearance = world.walls.clearance(position) if world.mission.seeks_open_space else 0.0
        if not world.mission.must_leave_outline:
            return world.mission.arrival_at(world.start.to_local(position), clearance)
        is_outside = world.is_won_at(np.array([position]), np.array([clearance]))[0]
        return LEFT_THE_OUTLINE if is_outside else None

    def _passage_so_far(self) -> Passage | None:
        """Return the robot's way in and out of the maze, or None if any way to the finish does."""
        world = self.world
        mission = world.mission
        if not world.has_way_out_to_judge:
            return None
        if self._passage is None:
            radius = world.robot.swept_radius
            outline = world.maze.outline
            self._passage = Passage(
                outline, self._start, radius, mission.entrance, self._has_way_out
            )
            self._is_at_entrance = self._passage.entrance is not None
        if not (self._is_at_entrance or mission.must_leave_outline):
            return None
        self._passage.follow(np.array([*self._trail[self._followed :], self._pose.position]))
        self._followed = len(self._trail)
        return self._passage

    def _has_way_out(self, entrance: Opening | None) -> bool:
        if entrance not in self._ways_out:
            self._ways_out[entrance] = TrueFloor(self.world, _FLOOR_MARGIN).has_way_out(entrance)
        return self._ways_out[entrance]

    def judge(self, claim: Verdict, recoveries: int = 0) -> RunResult:
        """Return the run's result. A false claim of `solved` or `no_exit` becomes a `fault`."""
        verdict = self._checked(claim)
        wall_time = perf_counter() - self._began_wall_time
        outcome, cause, reason = verdict
        return RunResult(
            outcome,
            cause,
            reason,
            self.elapsed,
            wall_time,
            self.distance,
            self.contacts,
            recoveries,
        )

    def _checked(self, claim: Verdict) -> Verdict:
        """Return the claim if it is true. Where the referee cannot know, the verdict says so."""
        world = self.world
        verdict = self._by_the_true_walls(claim)
        if claim.outcome not in (Outcome.SOLVED, Outcome.NO_EXIT):
            return verdict
        if world.finish_certainty is not Certainty.KNOWN:
            assumed = _FINISH_ASSUMED
            unknown = _FINISH_UNKNOWN
        elif self._passage_so_far() and not world.maze.is_sure:
            assumed = _TOOK_A_ROOM if world.maze.is_in_room else _TOOK_NO_ROOM
            unknown = _ROOM_UNKNOWN
        else:
            return verdict
        if verdict == claim and world.finish_certainty is not Certainty.UNKNOWN:
            return claim._replace(reason=f"{claim.reason}; {assumed}")
        reason = f"the pilot believed that {claim.reason}, but {unknown}"
        return Verdict(Outcome.GAVE_UP, Cause.NOT_JUDGED, reason)

    def _by_the_true_walls(self, claim: Verdict) -> Verdict:
        believed = f"the pilot believed that {claim.reason}"
        if claim.outcome is Outcome.SOLVED and (why_not := self._why_not_solved(claim)):
            return Verdict(Outcome.FAULT, Cause.FALSE_SOLVED, f"false solved: {believed}{why_not}")
        if self.world.unread:
            return claim._replace(reason=f"{claim.reason}; the referee could not see every wall")
        if claim.outcome is Outcome.NO_EXIT and self._could_have_left():
            return Verdict(Outcome.FAULT, Cause.FALSE_NO_EXIT, f"false no_exit: {believed}")
        if claim.outcome is Outcome.GAVE_UP and (wrong_way := self._wrong_way()):
            return claim._replace(reason=f"{claim.reason}; {wrong_way}")
        return claim

    def _why_not_solved(self, claim: Verdict) -> str | None:
        """Return the end of the reason why a claim of `solved` is false, or None if it is true."""
        if not self._arrival:
            if wrong_way := self._wrong_way():
                return f", but {wrong_way}"
            if self.world.mission.must_leave_outline and not self.world.entrance:
                return f"; {MARK_THE_FINISH}"
            return ", but it is not at the finish"
        passage = self._passage_so_far()
        if claim.cause is Cause.LEFT_BY_ENTRANCE and passage:
            opening = passage.entrance or passage.left_by
            if opening and self._has_way_out(opening):
                return ", but the maze has another opening than the entrance"
        return None

    def _wrong_way(self) -> str | None:
        """Say why the robot's way does not count, if it is out but has not passed through."""
        passage = self._passage_so_far()
        if passage is None or passage.is_through or passage.is_inside:
            return None
        if not passage.has_been_inside:
            return "it never went in by an entrance"
        if passage.left_by == passage.entrance:
            return "it left only by the entrance"
        return "it went round the outside, and not from the entrance through the maze"

    def _could_have_left(self) -> bool:
        """Whether the run could have been solved."""
        passage = self._passage_so_far()
        if passage is None or passage.began_inside:
            return self._has_way_out(None)
        if passage.entrance:
            return self._has_way_out(passage.entrance)
        openings = self.world.maze.outline.openings
        if passage.began_outside and self.world.mission.entrance is not False:
            return any(self._has_way_out(opening) for opening in openings)
        return bool(openings) and self._has_way_out(None)
