"""The points that a task of an assignment gives for a run."""

from typing import Annotated, NamedTuple

from mazebot.config.options import Option
from mazebot.core.errors import BadInputError, require_between
from mazebot.core.parsing import number
from mazebot.grading.score import Score


def _positive(name: str, text: str) -> float:
    value = number(name, text)
    require_between(name, value, 0.01, 100_000)
    return value


def _share(name: str, text: str) -> float:
    """Without the sign, 1 could mean one per cent or all."""
    if not (text.endswith("%") or text == "0"):
        raise BadInputError(f"{name} must be a share with its sign, such as 25%, not {text!r}")
    per_cent = number(name, text.removesuffix("%"))
    require_between(name, per_cent, 0, 100, "per cent")
    return per_cent / 100


def _a_share(meaning: str) -> Option:
    return Option("N%", meaning, _share)


class Points(NamedTuple):
    """What a run is worth, and the shares of that which depend on how it went."""

    points: Annotated[float, Option("N", "what the task is worth", _positive)] = 1.0
    for_progress: Annotated[float, _a_share("for coming nearly to the finish")] = 0.0
    for_time: Annotated[float, _a_share("for finishing within par_time")] = 0.0
    par_time: Annotated[float | None, Option("S", "a time that loses nothing", _positive)] = None
    per_contact: Annotated[float, _a_share("lost for each contact")] = 1.0

    def check(self) -> None:
        if bool(self.for_time) != bool(self.par_time):
            raise BadInputError("give for_time and par_time together")
        if self.for_progress + self.for_time > 1 + 1e-9:
            raise BadInputError(
                "for_progress and for_time are over 100% together, so a failed run could beat "
                "a slow one"
            )

    def earned_by(self, score: Score) -> float:
        if not score.has_right_end:
            share = self.for_progress * (score.progress or 0)
        elif self.is_over_par(score):
            assert self.par_time
            assert score.time
            share = 1 - self.for_time * (1 - self.par_time / score.time)
        else:
            share = 1
        return self.points * max(0, share - self.per_contact * score.contacts)

    def is_over_par(self, score: Score) -> bool:
        return bool(self.par_time and score.time and score.time > self.par_time)


def as_text(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
