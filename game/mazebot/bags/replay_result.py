"""What a replay has found: the runs in the bag, and the first difference from them."""

import json
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from mazebot.core.outcome import Cause, Outcome
from mazebot.robot.events import Event
from mazebot.robot.signals import Command

Answer = Command | Outcome | None  # of a pilot, at one moment


class Divergence(NamedTuple):
    """A moment at which the replayed command or outcome differs from the recorded one."""

    time: float  # s from the bag's start
    recorded: Answer
    replayed: Answer
    breach: str = ""  # what is wrong, if the commands needed only to be safe

    def __str__(self) -> str:
        recorded = _in_words(self.recorded)
        replayed = _in_words(self.replayed)
        if self.breach:
            return f"diverged at {self.time:.3f} s: {self.breach} (replayed {replayed})"
        return f"diverged at {self.time:.3f} s: recorded {recorded}, replayed {replayed}"


@dataclass
class RecordedRun:
    """One run in a bag, from when the pilot began to drive until its outcome or its last scan."""

    algorithm: str
    start: float  # s from the bag's start
    duration: float = 0.0  # s by the scans' stamps, as the window times it
    outcome: Outcome | None = None  # the referee's, or else the pilot's; None if neither gave one
    cause: Cause | None = None  # `UNSTATED` in a bag of release 0.6 or earlier
    reason: str = ""

    def __str__(self) -> str:
        ending = f"{self.outcome}: {self.reason}" if self.outcome else "stopped before the end"
        return f"at {self.start:.1f} s, {self.algorithm} for {self.duration:.1f} s; {ending}"


@dataclass
class ReplayResult:
    """The result of a replay: how much was read, and how well it matched the recording."""

    scans: int = 0
    commands: int = 0  # one for each scan, and one for each scan time-out
    duration: float = 0.0  # s of the bag that were read
    max_command_error: float | None = None  # m/s or rad/s; None if there were none to compare
    outcome: Outcome | None = None
    cause: Cause | None = None
    recorded_outcome: Outcome | None = None
    divergence: Divergence | None = None  # only the first one
    runs: list[RecordedRun] = field(default_factory=list)  # empty if no pilot drove the robot
    events: tuple[Event, ...] = field(default=(), repr=False)  # timed from the bag's start

    def __str__(self) -> str:
        if len(self.runs) < 2:
            return self._summary
        runs = [f"run {number}: {run}" for number, run in enumerate(self.runs, 1)]
        return "\n".join([*runs, self._summary])

    @property
    def _summary(self) -> str:
        text = f"{self.scans} scans in {self.duration:.1f} s"
        if self.divergence:
            return f"{text}; {self.divergence}"
        if self.max_command_error is not None:
            text += f"; the commands are within {self.max_command_error:.2g} of the recorded ones"
        if self.outcome:
            text += f"; {self.outcome}"
        ruled = self.runs[-1].outcome if self.runs else None
        if self.outcome and ruled and ruled is not self.outcome and len(self.runs) == 1:
            text += f", but the run ended as {ruled}"
        return text

    def to_json(self) -> str:
        divergence = self.divergence and self.divergence._asdict()
        events = [_as_json(event) for event in self.events]
        return json.dumps(asdict(self) | {"divergence": divergence, "events": events})


def _as_json(event: Event) -> dict[str, object]:
    place = [round(event.place.real, 3), round(event.place.imag, 3)]
    return event._asdict() | {"time": round(event.time, 3), "place": place}


def _in_words(answer: Answer) -> str:
    if isinstance(answer, Command):
        return f"{answer.speed:.7f} m/s and {answer.turn_rate:.7f} rad/s"
    return f"the outcome {answer}" if answer else "no outcome"
