"""The result of one run of a bench."""

from dataclasses import dataclass

from mazebot.core.outcome import Cause, Outcome, Verdict


@dataclass(frozen=True)
class Score:
    """The result of one job. On the grid, distances are in moves and there is no time."""

    outcome: Outcome
    cause: Cause
    reason: str
    contacts: int = 0
    time: float | None = None  # s
    distance: float | None = None  # m
    shortest_time: float | None = None  # s
    shortest_distance: float | None = None  # m
    wall_time: float | None = None  # s
    picture: str = ""  # an SVG picture, if the run failed
    cost: float | None = None  # of a planner's route
    least_cost: float | None = None
    asked: int | None = None  # how many cells a user's planner asked about
    mms_score: float | None = None
    is_right: bool | None = None  # set where the right end is something else than `solved`
    mistake: str = ""  # the likely mistake, if the run failed in a case
    recoveries: int | None = None  # times that the pilot stepped in for the algorithm
    progress: float | None = None  # the share of the way that it came, if a task asks and it failed
    log: str = ""  # of a user's node
    was_starved: bool = False  # the machine was too busy to keep the simulation to real time

    @classmethod
    def of(cls, verdict: Verdict) -> "Score":
        """Return the score of a run that has a verdict and no figures."""
        return cls(verdict.outcome, verdict.cause, verdict.reason)

    @property
    def is_success(self) -> bool:
        return self.has_right_end and not self.contacts

    @property
    def has_right_end(self) -> bool:
        if self.is_right is not None:
            return self.is_right
        return self.outcome is Outcome.SOLVED

    @property
    def is_false_claim(self) -> bool:
        """Whether the algorithm said `solved` or `no_exit`, and was wrong."""
        return self.cause in (Cause.FALSE_SOLVED, Cause.FALSE_NO_EXIT)
