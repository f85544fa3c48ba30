"""Run a pilot on a bag's sensor data, and compare its commands with the recorded ones."""

import json
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from mazebot.bags.opening import open_bag, start_recording
from mazebot.bags.recording import Recording
from mazebot.bags.safety_check import SafetyCheck
from mazebot.bags.source import BagSource
from mazebot.briefing.map_files import BestMap, save_map
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.outcome import Outcome
from mazebot.pilot.inputs import Briefing, ControlCycle, Log
from mazebot.pilot.pilot import Pilot
from mazebot.robot.signals import STOP, Command
from mazebot.robot.status import Status
from mazebot.system import progress
from mazebot.system.text_files import FilePath, naming_file
from mazebot.version import __version__

TOLERANCE, ACROSS_MACHINES = 1e-6, 1e-3  # m/s and rad/s; a TurtleBot3 takes steps of 0.01

SAME_COMMANDS, SAFE_COMMANDS = "same", "safe"  # what a check may expect

_SAME_TROUBLE = 20.0  # s; a new map that begins this soon after the last is not reported


class Divergence(NamedTuple):
    """A moment at which the replayed command or outcome differs from the recorded one."""

    time: float  # s from the bag's start
    recorded: Command | str | None  # a command, or else an outcome
    replayed: Command | str | None
    breach: str = ""  # what is wrong, if the commands needed only to be safe

    def __str__(self) -> str:
        recorded, replayed = map(_in_words, (self.recorded, self.replayed))
        if self.breach:
            return f"diverged at {self.time:.3f} s: {self.breach} (replayed {replayed})"
        return f"diverged at {self.time:.3f} s: recorded {recorded}, replayed {replayed}"


@dataclass
class RecordedRun:
    """One run in a bag, from when the pilot began to drive until its outcome or its last step."""

    algorithm: str
    start: float  # s from the bag's start
    duration: float = 0.0  # s by the scans' stamps, as the window times it
    outcome: Outcome | None = None  # as recorded; None if the run was stopped early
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
    recorded_outcome: Outcome | None = None
    divergence: Divergence | None = None  # only the first one
    runs: list[RecordedRun] = field(default_factory=list)  # empty if no pilot drove the robot

    def __str__(self) -> str:
        runs = (f"run {number}: {run}" for number, run in enumerate(self.runs, 1))
        return "\n".join([*runs, self._summary] if self.runs[1:] else [self._summary])

    @property
    def _summary(self) -> str:
        text = f"{self.scans} scans in {self.duration:.1f} s"
        if self.divergence:
            return f"{text}; {self.divergence}"
        if self.max_command_error is not None:
            text += f"; the commands are within {self.max_command_error:.2g} of the recorded ones"
        return text + (f"; {self.outcome}" if self.outcome else "")

    def to_json(self) -> str:
        divergence = self.divergence and self.divergence._asdict()
        return json.dumps(asdict(self) | {"divergence": divergence})


class Replay:
    """A run of a new pilot over a bag, which compares each step with the recording."""

    def __init__(
        self,
        source: BagSource,
        tell: Callable[[str], object],
        *,
        check: bool = False,
        expect: str | None = None,
        tolerance: float = TOLERANCE,
        map_file: FilePath | None = None,
        recording: Recording | None = None,
    ) -> None:
        """Open the bag. With `check`, the replay ends at the first divergence.

        By default a check expects the same commands, or safe ones if another release made the bag.
        """
        expect = expect and look_up(
            "expect", expect, {n: n for n in (SAME_COMMANDS, SAFE_COMMANDS)}
        )
        require_between("tolerance", tolerance, 0, 10)
        self._source = source
        self._check = check
        self._tolerance = tolerance
        self._tell = tell
        self._map_file = map_file
        self.best_map = BestMap()
        self.result = ReplayResult()
        self.map_number = 0  # it goes up each time that a new map begins
        self._last_new_map_at = -math.inf
        self.bag = open_bag(source, tell)
        is_from_other_release = self.bag.release not in (None, __version__)
        self.is_lenient = check and not expect and is_from_other_release
        self._expects_safe = self.is_lenient or (check and expect == SAFE_COMMANDS)
        try:
            self._log: Log | None = None
            self._brief(self.bag.briefing)
            if check and not (self.bag.has_commands or self._expects_safe):
                raise BadInputError(
                    f"{source.bag}: it holds no commands to check; "
                    "mazebot replay --record makes a bag that has the pilot's"
                )
            self._log = start_recording(recording, tell)
            if self._log:
                self._log.begin(self.briefing)
        except BaseException:
            self.bag.close()
            raise

    def __iter__(self) -> Iterator[tuple[ControlCycle, ControlCycle]]:
        """Yield each step as a pair: as it was recorded, and as the pilot takes it now."""
        for entry in self.bag:
            if isinstance(entry, Briefing):
                self._brief(entry)
                continue
            replayed = self._take(entry)
            self._compare(entry, replayed)
            self._follow_run(entry)
            progress.report(f"{self.result.duration:.0f} s of {self.bag.duration:.0f}")
            yield entry, replayed
            if self._check and self.result.divergence:
                return

    def finish(self) -> ReplayResult:
        """Replay the whole bag, and return the result."""
        with closing(self):
            deque(self, maxlen=0)
            self.conclude()
        return self.result

    def conclude(self) -> None:
        """Close the bag, and save the best map if a file was named for it."""
        self.close()
        if self._map_file:
            is_solved = any(run.outcome is Outcome.SOLVED for run in self.result.runs)
            save_map(self.best_map.best._replace(is_solved=is_solved), self._map_file, self._tell)

    @property
    def hint(self) -> str:
        """A reason why a divergence may not be a bug, or an empty string."""
        if self.bag.release is None:
            return "mazebot did not record this bag; mazebot replay --record makes one to check"
        is_same = self.bag.release == __version__
        return "" if is_same else f"mazebot {self.bag.release} recorded it; this is {__version__}"

    @property
    def leniency(self) -> str:
        """The warning for a check that has not compared the commands."""
        return (
            f"{self._source.bag}: {self.hint}, so the commands were only checked to be safe; "
            f"expect {SAME_COMMANDS} to compare them, or {SAFE_COMMANDS} to hide this warning"
        )

    def close(self) -> None:
        self.bag.close()
        if self._log:
            self._log.close()
            self._log = None

    def _brief(self, briefing: Briefing) -> None:
        with naming_file(self._source.bag):
            self.briefing = briefing
            self.pilot = briefing.pilot()
        self.result.outcome = self.result.recorded_outcome = None
        self._in_shadow = briefing.in_shadow or self._expects_safe
        self._safety = SafetyCheck(briefing, self.pilot)
        self._run: RecordedRun | None = None
        self.map_number += 1
        if self._log:
            self._log.begin(briefing)

    def _take(self, step: ControlCycle) -> ControlCycle:
        before = self.pilot.map
        time = step.time - self.bag.start
        replayed = step.taken_by(self.pilot, in_shadow=self._in_shadow)
        if step.mission:
            self.briefing = replace(self.briefing, mission=step.mission)
        if self.pilot.map is not before:
            self.map_number += 1
            if time > self._last_new_map_at + _SAME_TROUBLE:
                self._tell(f"at {time:.1f} s the robot is carried off or lost, so a new map begins")
            self._last_new_map_at = time
        if self._map_file and isinstance(self.pilot, Pilot):
            finish = self.briefing.mission.finish
            self.best_map.watch(time, self.pilot.map, finish, self.pilot.start)
        if self._log:
            self._log.write(replayed)
        return replayed

    def _compare(self, recorded: ControlCycle, replayed: ControlCycle) -> None:
        result = self.result
        result.scans += recorded.scan is not None
        result.commands += 1
        result.duration = recorded.time - self.bag.start
        if not self.briefing.in_shadow:
            result.outcome = self.pilot.verdict and self.pilot.verdict.outcome
            if recorded.status:
                result.recorded_outcome = _outcome_of(recorded.status)
        if self._expects_safe:
            command = Command(*map(float, replayed.command or STOP))
            if breach := self._safety.breach(recorded, command):
                result.divergence = Divergence(result.duration, recorded.command, command, breach)
            return
        if recorded.command is not None and replayed.command is not None:
            error = max(abs(a - b) for a, b in zip(recorded.command, replayed.command, strict=True))
            result.max_command_error = max(result.max_command_error or 0.0, float(error))
            # Another program's commands are expected to differ, so they count only in a check.
            if not error <= self._tolerance and (self._check or self.bag.release):
                self._diverge(recorded.command, Command(*map(float, replayed.command)))
        if result.outcome != result.recorded_outcome:
            self._diverge(result.recorded_outcome, result.outcome)

    def _follow_run(self, recorded: ControlCycle) -> None:
        """Update the list of recorded runs. A step has a status only if the status changed."""
        scan = recorded.scan
        status = recorded.status
        outcome = _outcome_of(status) if status else None
        is_under_way = outcome or (status and status.state == "running")
        if self._run is None and scan and is_under_way and not self.briefing.in_shadow:
            self._run = RecordedRun(self.briefing.algorithm, round(self.result.duration, 3))
            self._run_began_at = scan.stamp
            self.result.runs.append(self._run)
        if (run := self._run) and scan and not run.outcome:
            run.duration = round(scan.stamp - self._run_began_at, 3)
            if status and outcome:
                run.outcome = outcome
                run.reason = status.reason

    def _diverge(self, recorded: Command | str | None, replayed: Command | str | None) -> None:
        """Note a divergence. From here on, the recorded robot does not follow this pilot."""
        if self.result.divergence is None:
            self.result.divergence = Divergence(self.result.duration, recorded, replayed)
        # While recording, the mode must stay as in the briefing, or the new bag would not replay.
        self._in_shadow |= not self._log


def _outcome_of(status: Status) -> Outcome | None:
    return next((outcome for outcome in Outcome if outcome == status.state), None)


def _in_words(answer: Command | str | None) -> str:
    if isinstance(answer, Command):
        return f"{answer.speed:.7f} m/s and {answer.turn_rate:.7f} rad/s"
    return f"the outcome {answer}" if answer else "no outcome"
