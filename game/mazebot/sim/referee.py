"""Judge a run by what truly happened, not by what the pilot believes."""

import json
from dataclasses import asdict, dataclass
from time import perf_counter

import numpy as np

from mazebot.geometry import Pose
from mazebot.outcome import Outcome, Verdict
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World

_SAME_CONTACT = 0.5  # s; scraping along a wall counts once
_PLAIN = 4.0  # m of floor round the walls, in which a way out must end

INTERRUPTED = Verdict(Outcome.GAVE_UP, "it was stopped before the end")
DRIVEN_THERE = Verdict(Outcome.SOLVED, "a player drove it there")


@dataclass(frozen=True)
class RunResult:
    outcome: Outcome
    reason: str
    sim_time: float  # s
    wall_time: float  # s
    distance: float  # m
    contacts: int

    def __str__(self) -> str:
        return (
            f"{self.outcome}: {self.reason} ({self.distance:.1f} m in {self.sim_time:.1f} s, "
            f"{self.contacts} contact{'' if self.contacts == 1 else 's'})"
        )

    def to_json(self) -> str:
        fields = asdict(self).items()
        return json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in fields})

    @classmethod
    def from_json(cls, text: str) -> "RunResult":
        fields = json.loads(text)
        return cls(**fields | {"outcome": Outcome(fields["outcome"])})


class Referee:
    def __init__(self, world: World) -> None:
        self.distance = 0.0
        self.contacts = 0
        self._world = world
        self._position = world.start.position
        self._time = 0.0
        self._last_touch = -np.inf
        self.start_clock()

    def start_clock(self) -> None:
        """Over ROS the simulator runs before the solver is there, which is not the run's time."""
        self._began = self._time, perf_counter()

    def watch(self, time: float, pose: Pose, is_touching: bool) -> None:
        self.distance += abs(pose.position - self._position)
        self._position, self._time = pose.position, time
        if is_touching:
            self.contacts += int(time - self._last_touch > _SAME_CONTACT)
            self._last_touch = time

    @property
    def has_arrived(self) -> bool:
        clearance = self._world.walls.clearance(self._position)
        return bool(self._world.is_won_at(np.array(self._position), np.array(clearance)))

    def judge(self, claim: Verdict) -> RunResult:
        if claim.outcome is Outcome.SOLVED and not self.has_arrived:
            claim = Verdict(Outcome.FAULT, f"false solved: the pilot believed that {claim.reason}")
        elif self._world.unread:
            claim = claim._replace(reason=f"{claim.reason}; the referee could not see every wall")
        elif claim.outcome is Outcome.NO_EXIT and TrueFloor(self._world, _PLAIN).has_way_out():
            claim = Verdict(Outcome.FAULT, f"false no_exit: the pilot believed that {claim.reason}")
        sim_time, wall_time = self._time - self._began[0], perf_counter() - self._began[1]
        return RunResult(*claim, sim_time, wall_time, self.distance, self.contacts)
