"""Judge a run by what truly happened, not by what the pilot believes."""

import json
from dataclasses import dataclass, fields, replace
from time import perf_counter

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.mission import LEFT_THE_OUTLINE, MARK_THE_FINISH, Mission
from mazebot.sim.map_frame import Certainty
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
        self._position = world.start.position
        self._time = 0.0
        self.start_clock()

    @property
    def elapsed(self) -> float:
        """Seconds of simulated time on the run's clock."""
        return self._time - self.began

    @property
    def trail(self) -> list[complex]:
        """The robot's true way over the floor, from the run's start to where it is now."""
        return [*self._trail, self._position]

    @property
    def contacts(self) -> int:
        return len(self.touches)

    def start_clock(self) -> None:
        """Begin a run now. Over ROS, the simulator is already running before anyone drives."""
        self.began = self._time
        self._began_wall_time = perf_counter()
        self.distance = 0.0
        self.touches: list[complex] = []  # where each contact began
        self._trail = [self._position]
        self._last_touch = -np.inf

    def change_mission(self, mission: Mission) -> None:
        """Replace the mission, as when a finish is marked. It is in the world's start frame."""
        self.world = replace(self.world, mission=mission, finish_certainty=Certainty.KNOWN)

    def watch(self, time: float, pose: Pose, is_touching: bool) -> None:
        """Add one moment of the run to the distance, the trail and the contacts."""
        self.distance += abs(pose.position - self._position)
        self._position = pose.position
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
        world = self.world
        position = self._position
        clearance = world.walls.clearance(position) if world.mission.seeks_open_space else 0.0
        if not world.mission.must_leave_outline:
            return world.mission.arrival_at(world.start.to_local(position), clearance)
        is_outside = world.is_won_at(np.array([position]), np.array([clearance]))[0]
        return LEFT_THE_OUTLINE if is_outside else None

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
        rests_on_the_finish = claim.outcome in (Outcome.SOLVED, Outcome.NO_EXIT)
        if not rests_on_the_finish or world.finish_certainty is Certainty.KNOWN:
            return self._by_the_true_walls(claim)
        if world.finish_certainty is Certainty.ASSUMED:
            verdict = self._by_the_true_walls(claim)
            if verdict == claim:
                return claim._replace(reason=f"{claim.reason}; {_FINISH_ASSUMED}")
        reason = f"the pilot believed that {claim.reason}, but {_FINISH_UNKNOWN}"
        return Verdict(Outcome.GAVE_UP, Cause.NOT_JUDGED, reason)

    def _by_the_true_walls(self, claim: Verdict) -> Verdict:
        world = self.world
        if claim.outcome is Outcome.SOLVED and not self._arrival:
            reason = f"false solved: the pilot believed that {claim.reason}"
            if world.mission.must_leave_outline:
                reason += f"; {MARK_THE_FINISH}"
            return Verdict(Outcome.FAULT, Cause.FALSE_SOLVED, reason)
        if world.unread:
            return claim._replace(reason=f"{claim.reason}; the referee could not see every wall")
        if claim.outcome is Outcome.NO_EXIT and TrueFloor(world, _FLOOR_MARGIN).has_way_out():
            reason = f"false no_exit: the pilot believed that {claim.reason}"
            return Verdict(Outcome.FAULT, Cause.FALSE_NO_EXIT, reason)
        return claim
