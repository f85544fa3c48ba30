"""The result of one run of a bench."""

from dataclasses import dataclass

from mazebot.core.outcome import Outcome, Verdict


@dataclass(frozen=True)
class Score:
    """The result of one job. On the grid, distances are in moves and there is no time."""

    outcome: str
    reason: str
    contacts: int = 0
    time: float | None = None  # s
    distance: float | None = None  # m
    shortest_time: float | None = None
    shortest_distance: float | None = None
    wall_time: float | None = None
    picture: str = ""  # an SVG picture, if the run failed
    cost: float | None = None  # of a planner's route
    least_cost: float | None = None
    asked: int | None = None  # the cells that a user's planner asked about
    mms_score: float | None = None
    passes_case: bool | None = None  # in a named case, which may ask for more, or for `no_exit`
    mistake: str = ""  # that its failure there points to

    @classmethod
    def of(cls, verdict: Verdict) -> "Score":
        """Return the score of a run that has a verdict and no figures."""
        return cls(verdict.outcome.value, verdict.reason)

    @property
    def is_success(self) -> bool:
        is_solved = self.outcome == Outcome.SOLVED if self.passes_case is None else self.passes_case
        return is_solved and not self.contacts
