"""Summary statistics for groups of runs."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from mazebot.grading.jobs import Job
from mazebot.grading.scoring import Score

Scores = Mapping[Job, Score]

_Z = 1.96  # for 95% confidence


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

    @classmethod
    def of(cls, scores: Sequence[Score]) -> "Figures":
        won = [score for score in scores if score.is_success]

        def ratio(above: str, below: str) -> float | None:
            pairs = [(getattr(score, above), getattr(score, below)) for score in won]
            pairs = [pair for pair in pairs if None not in pair and pair[1]]
            return sum(a for a, _ in pairs) / sum(b for _, b in pairs) if pairs else None

        return cls(
            len(scores),
            len(won),
            wilson_interval(len(won), len(scores)),
            sum(score.contacts for score in scores),
            sum(score.reason.startswith("false ") for score in scores),
            sum(score.time or 0 for score in scores) or None,
            ratio("distance", "time"),
            ratio("time", "is_success"),
            ratio("time", "shortest_time"),
            ratio("distance", "shortest_distance"),
            ratio("cost", "least_cost"),
            ratio("asked", "is_success"),
            ratio("mms_score", "is_success"),
        )

    def in_words(self) -> list[str]:
        """Return the figures as the cells of a table row, in the order of `HEADINGS`."""

        def shown(value: float | None, form: str) -> str:
            return "" if value is None else format(value, form)

        return [
            f"{self.successes} of {self.runs}",
            "{:.1%} to {:.1%}".format(*self.interval),
            str(self.contacts),
            str(self.false_claims),
            shown(self.mean_time, ".0f"),
            shown(self.speed, ".3f"),
            shown(self.time_ratio, ".2f"),
            shown(self.distance_ratio, ".2f"),
            shown(self.cost_ratio, ".2f"),
            shown(self.mean_asked, ".0f"),
            shown(self.mean_mms_score, ".1f"),
        ]


HEADINGS = [
    "Successes",
    "95% interval",
    "Contacts",
    "False claims",
    "Time, s",
    "Speed, m/s",
    "Time / least",
    "Distance / least",
    "Cost / least",
    "Cells asked",
    "mms score",
]


def wilson_interval(successes: int, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for the success rate."""
    middle = successes + _Z**2 / 2
    total = runs + _Z**2
    half = _Z * math.sqrt(successes * (runs - successes) / runs + _Z**2 / 4)
    return max(0.0, (middle - half) / total), min(1.0, (middle + half) / total)


def grouped(scores: Scores, by: Callable[[Job], Any]) -> dict[Any, Figures]:
    groups = defaultdict(list)
    for job, score in scores.items():
        groups[by(job)].append(score)
    return {name: Figures.of(group) for name, group in groups.items()}


def table_of(groups: Mapping[tuple[str, ...], Figures]) -> list[tuple[str, ...]]:
    """Return the headings, and a row for each group. Empty columns are left out."""
    rows = [[*names, *figures.in_words()] for names, figures in groups.items()]
    headings = [""] * (len(rows[0]) - len(HEADINGS)) + HEADINGS
    columns = zip(headings, *rows, strict=True)
    return list(zip(*(one for one in columns if not one[0] or any(one[1:])), strict=True))
