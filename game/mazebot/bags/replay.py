"""Run a pilot on a bag's sensor data, and compare its commands with the recorded ones."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count
from weakref import WeakKeyDictionary

from mazebot.bags.advice import advice_on
from mazebot.bags.opening import open_bag, start_recording
from mazebot.bags.recording import Recording
from mazebot.bags.replay_result import Answer, Divergence, RecordedRun, ReplayResult
from mazebot.bags.safety_check import SafetyCheck
from mazebot.bags.source import TOLERANCE, BagSource, Expect
from mazebot.briefing.map_files import BestMap, save_map
from mazebot.core import errors
from mazebot.core.errors import BadInputError, require_between
from mazebot.core.outcome import Outcome, Verdict
from mazebot.pilot.inputs import Briefing, ControlCycle, Log
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import Event, EventCause, EventLog
from mazebot.robot.signals import STOP, Command
from mazebot.robot.status import Status
from mazebot.system import progress
from mazebot.system.text_files import FilePath, naming_file

_SAME_TROUBLE = 20.0  # s; a new map that begins this soon after the last is not reported
_NO_RETURN = "no scan has a return: the lidar was covered or broken, or no wall was in its range"


class Replay:
    """A run of a new pilot over a bag, which compares each control cycle with the recording."""

    def __init__(
        self,
        source: BagSource,
        tell: Callable[[str], object] = errors.tell,
        *,
        expect: Expect | None = None,
        tolerance: float = TOLERANCE.default,
        map_file: FilePath | None = None,
        recording: Recording | None = None,
    ) -> None:
        """Open the bag. With `expect` it is a check, which ends at the first divergence."""
        require_between("tolerance", tolerance, 0, 10)
        self._source = source
        self._expect = expect
        self._tolerance = tolerance
        self._tell = tell
        self._map_file = map_file
        self.best_map = BestMap()
        self.result = ReplayResult()
        self.map_number = 0  # of the pilot's present map
        self._map_numbers: WeakKeyDictionary[OccupancyGrid, int] = WeakKeyDictionary()
        self._new_numbers = count(1)
        self.new_events: tuple[Event, ...] = ()  # of the last cycle
        self._events = EventLog()  # of all the bag's runs, on its clock
        self._last_new_map_at = -math.inf
        self._has_any_return = False
        self.bag = open_bag(source, tell)
        try:
            self._log: Log | None = None
            self._brief(self.bag.briefing)
            if expect is Expect.SAME and not self.bag.has_commands:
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
        """Yield each control cycle as a pair: as it was recorded, and as the pilot takes it now."""
        for entry in self.bag:
            if isinstance(entry, Briefing):
                self._brief(entry)
                continue
            events_before = self.pilot.log.counts.total()
            replayed = self._take(entry)
            self._compare(entry, replayed)
            self._follow_run(entry)
            self._gather_events(entry, self.pilot.log.since(events_before))
            progress.report(f"{self.result.duration:.0f} s of {self.bag.duration:.0f}")
            yield entry, replayed
            if self._expect and self.result.divergence:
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
        if self.result.scans and not self._has_any_return:
            if self._map_file:
                raise BadInputError(f"{self._source.bag}: {_NO_RETURN}, so no map is written")
            self._tell(f"{self._source.bag}: {_NO_RETURN}")
        if self._map_file:
            is_solved = any(run.outcome is Outcome.SOLVED for run in self.result.runs)
            radius = self.briefing.mission.goal_radius
            made = self.best_map.best._replace(is_solved=is_solved, goal_radius=radius)
            save_map(made, self._map_file, self._tell)

    @property
    def status(self) -> Status:
        """How the recorded run has ended, or until then what the replayed pilot says."""
        ending = self._ruling or self._claim
        if ending is None or ending == self.pilot.verdict:
            return self.pilot.status
        source = "by the referee" if self._ruling else "as recorded"
        return Status.of(ending._replace(reason=f"{ending.reason} ({source})"))

    @property
    def advice(self) -> str:
        """After a divergence: why it may not be a bug, and what to do then. It may be empty."""
        if self.result.divergence is None or self._expect is not Expect.SAME:
            return ""
        return advice_on(self._source, self.bag.made_by, has_users_file=self.bag.has_users_file)

    def close(self) -> None:
        self.bag.close()
        if self._log:
            self._log.close()
            self._log = None

    def _brief(self, briefing: Briefing) -> None:
        with naming_file(self._source.bag):
            self.briefing = briefing
            self.pilot = briefing.pilot()
        self.result.outcome = None
        self.result.cause = None
        self.result.recorded_outcome = None
        self._in_shadow = briefing.in_shadow or self._expect is Expect.SAFE
        self._safety = SafetyCheck(briefing, self.pilot)
        self._run: RecordedRun | None = None
        self._claim: Verdict | None = None  # of the recorded pilot
        self._ruling: Verdict | None = None
        self._number_new_map()
        if self._log:
            self._log.begin(briefing)

    def _take(self, cycle: ControlCycle) -> ControlCycle:
        before = self.pilot.map
        time = cycle.time - self.bag.start
        replayed = cycle.taken_by(self.pilot, in_shadow=self._in_shadow)
        if cycle.mission:
            self.briefing = replace(self.briefing, mission=cycle.mission)
        pilot = self.pilot
        if pilot.map and pilot.map is not before:
            self._follow_map(pilot.map, time)
        if self._map_file and pilot.map:
            self.best_map.watch(time, pilot.map, pilot.finish_on_map, pilot.start, pilot.entrance)
        if self._log:
            self._log.write(replayed)
        return replayed

    def _follow_map(self, grid: OccupancyGrid, time: float) -> None:
        """Note that the pilot has changed to another map, and tell the user."""
        if grid in self._map_numbers:
            self.map_number = self._map_numbers[grid]
            self._tell(f"at {time:.1f} s it has found itself again, and goes on with its map")
            return
        self._number_new_map()
        if time > self._last_new_map_at + _SAME_TROUBLE:
            self._tell(f"at {time:.1f} s the robot is carried off or lost, so a new map begins")
        self._last_new_map_at = time

    def _number_new_map(self) -> None:
        self.map_number = next(self._new_numbers)
        if self.pilot.map:
            self._map_numbers[self.pilot.map] = self.map_number

    def _compare(self, recorded: ControlCycle, replayed: ControlCycle) -> None:
        result = self.result
        result.commands += 1
        if recorded.scan is not None:
            result.scans += 1
            self._has_any_return = self._has_any_return or recorded.scan.has_return
        result.duration = recorded.time - self.bag.start
        if not self.briefing.in_shadow:
            self._note_outcomes(recorded)
        command = Command(*map(float, replayed.command or STOP))
        if self._expect is Expect.SAFE:
            if breach := self._safety.breach(recorded, command):
                result.divergence = Divergence(result.duration, recorded.command, command, breach)
            return
        if recorded.command is not None:
            error = max(abs(a - b) for a, b in zip(recorded.command, command, strict=True))
            result.max_command_error = max(result.max_command_error or 0.0, float(error))
            # Another program's commands are expected to differ, so they count only in a check.
            if not error <= self._tolerance and (self._expect or self.bag.made_by):
                self._diverge(recorded.command, command)
        if result.outcome != result.recorded_outcome:
            self._diverge(result.recorded_outcome, result.outcome)

    def _note_outcomes(self, recorded: ControlCycle) -> None:
        verdict = self.pilot.verdict
        self.result.outcome = verdict.outcome if verdict else None
        self.result.cause = verdict.cause if verdict else None
        if recorded.status:
            recorded_verdict = recorded.status.verdict
            self.result.recorded_outcome = recorded_verdict.outcome if recorded_verdict else None

    def _follow_run(self, recorded: ControlCycle) -> None:
        """Update the list of recorded runs. A cycle has a status only if the status changed."""
        scan = recorded.scan
        status = recorded.status
        if scan is None or self.briefing.in_shadow:
            return
        if self._run is None and status and status.has_driven:
            self._run = RecordedRun(self.briefing.algorithm, round(self.result.duration, 3))
            self._run_began_at = scan.stamp
            self.result.runs.append(self._run)
        run = self._run
        if run and not run.outcome:
            run.duration = round(scan.stamp - self._run_began_at, 3)
            if status and status.verdict:
                run.outcome, run.cause, run.reason = status.verdict
        if run and recorded.ruling:
            run.outcome, run.cause, run.reason = recorded.ruling

    def _gather_events(self, recorded: ControlCycle, of_pilot: tuple[Event, ...]) -> None:
        """Take the pilot's new events, and add one for each verdict that is recorded."""
        log = self._events
        before = log.counts.total()
        log.advance(self.result.duration, self.pilot.pose.position)
        for event in of_pilot:
            log.add(event.cause, event.text, event.place)
        if recorded.status and not self.briefing.in_shadow:
            self._claim = recorded.status.verdict
            if claim := self._claim:
                log.add(EventCause.VERDICT, _in_words(claim))
        if (ruling := recorded.ruling) and ruling != self._claim:
            self._ruling = ruling
            log.add(EventCause.VERDICT, f"by the referee, {_in_words(ruling)}")
        self.new_events = log.since(before)
        self.result.events = log.events

    def _diverge(self, recorded: Answer, replayed: Answer) -> None:
        """Note a divergence. From here on, the recorded robot does not follow this pilot."""
        if self.result.divergence is None:
            self.result.divergence = Divergence(self.result.duration, recorded, replayed)
        # While recording, the mode must stay as in the briefing, or the new bag would not replay.
        if not self._log:
            self._in_shadow = True


def _in_words(verdict: Verdict) -> str:
    return f"{verdict.outcome.replace('_', ' ')}: {verdict.reason}"
