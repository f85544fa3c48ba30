"""Summary statistics for groups of runs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple, TypeVar

from scipy.stats import binomtest

from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.jobs import Job
from mazebot.grading.score import Score

Scores = Mapping[Job, Score]
Name = TypeVar("Name")

INTERVAL = "95% interval"


class Figures(NamedTuple):
    """The statistics of a group of runs. The fields from `speed` on count only the successes."""

    runs: int
    successes: int
    interval: tuple[float, float]  # of the success rate
    contacts: int
    false_claims: int  # of `solved` or `no_exit`
    total_time: float | None  # s, of all runs
    speed: float | None  # m/s
    mean_time: float | None  # s
    time_ratio: float | None  # the time divided by the least possible time
    distance_ratio: float | None
    cost_ratio: float | None
    mean_asked: float | None
    mean_mms_score: float | None
    solved: int  # by a robot; the other successes are a true `no_exit`, or on the grid
    by_rule_alone: int  # of those, with no recovery by the pilot

    @classmethod
    def of(cls, scores: Sequence[Score]) -> "Figures":
        won = [score for score in scores if score.is_success]
        recoveries = [
            score.recoveries
            for score in won
            if score.outcome is Outcome.SOLVED and score.recoveries is not None
        ]
        return cls(
            runs=len(scores),
            successes=len(won),
            interval=wilson_interval(len(won), len(scores)),
            contacts=sum(score.contacts for score in scores),
            false_claims=sum(score.is_false_claim for score in scores),
            total_time=sum(score.time or 0 for score in scores) or None,
            speed=_ratio((score.distance, score.time) for score in won),
            mean_time=_mean(score.time for score in won),
            time_ratio=_ratio((score.time, score.shortest_time) for score in won),
            distance_ratio=_ratio((score.distance, score.shortest_distance) for score in won),
            cost_ratio=_ratio((score.cost, score.least_cost) for score in won),
            mean_asked=_mean(score.asked for score in won),
            mean_mms_score=_mean(score.mms_score for score in won),
            solved=len(recoveries),
            by_rule_alone=recoveries.count(0),
        )

    def as_texts(self) -> dict[str, str]:
        """Return each figure as text, by its heading. A figure that does not apply is empty."""
        low, high = self.interval
        return {
            "Successes": f"{self.successes} of {self.runs}",
            INTERVAL: f"{low:.1%} to {high:.1%}",
            "Contacts": str(self.contacts),
            "False claims": str(self.false_claims),
            "By the rule alone": f"{self.by_rule_alone} of {self.solved}" if self.solved else "",
            "Time, s": _text(self.mean_time, ".0f"),
            "Speed, m/s": _text(self.speed, ".3f"),
            "Time / least": _text(self.time_ratio, ".2f"),
            "Distance / least": _text(self.distance_ratio, ".2f"),
            "Cost / least": _text(self.cost_ratio, ".2f"),
            "Cells asked": _text(self.mean_asked, ".0f"),
            "mms score": _text(self.mean_mms_score, ".1f"),
        }


def wilson_interval(successes: int, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for the success rate."""
    interval = binomtest(successes, runs).proportion_ci(0.95, method="wilson")
    return float(interval.low), float(interval.high)


def marked(scores: Scores) -> Scores:
    """Return the runs without those of the hand-ins that could not be marked."""
    return {job: score for job, score in scores.items() if score.cause is not Cause.NOT_MARKED}


def grouped(scores: Scores, name_of: Callable[[Job], Name]) -> dict[Name, Figures]:
    """Return the figures of each group of runs. Jobs that get the same name are one group."""
    groups = defaultdict(list)
    for job, score in scores.items():
        groups[name_of(job)].append(score)
    return {name: Figures.of(group) for name, group in groups.items()}


def table_of(groups: Mapping[tuple[str, ...], Figures], without: str = "") -> list[list[str]]:
    """Return a row of headings, and a row for each group that begins with the group's names.

    Empty columns are left out, and so is the one with the heading `without`.
    """
    texts = {names: figures.as_texts() for names, figures in groups.items()}
    first_names, first_texts = next(iter(texts.items()))
    headings = [
        heading
        for heading in first_texts
        if heading != without and any(row[heading] for row in texts.values())
    ]
    rows = [[""] * len(first_names) + headings]
    for names, row in texts.items():
        rows.append(list(names) + [row[heading] for heading in headings])
    return rows


def _ratio(pairs: Iterable[tuple[float | None, float | None]]) -> float | None:
    """Divide the sum of the first values by that of the second, in the pairs that have both."""
    known = [(above, below) for above, below in pairs if above is not None and below]
    if not known:
        return None
    return sum(above for above, _ in known) / sum(below for _, below in known)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _text(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)
