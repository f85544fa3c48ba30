"""The solver from one run to the next: when it drives, when it starts afresh, and what it keeps."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.inputs import Briefing, ControlCycle, Log
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.hazards import Hazard, has_lift
from mazebot.robot.holds import Hold
from mazebot.robot.node_status import GuardStatus, RefereeStatus, SolverSetup, SolverStatus
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.robot.status import Phase, Status
from mazebot_ros.common.services import RESET, START
from mazebot_ros.solver.settings import SolverSettings
from mazebot_ros.solver.solver_run import SolverRun

# The three ways in which it waits for a call to start
_READY = Status(Phase.WAITING, f"for a call to {START}")
_PAUSED = Status(Phase.PAUSED, f"until a call to {START}")
_LIFTED = Status(Phase.PAUSED, f"it was picked up; put it down, and call {START}")


class SolverHost(Protocol):
    """What a `RunSeries` needs from the node that it runs in."""

    @property
    def time(self) -> float:
        """The node's time in seconds."""

    @property
    def drives_real_wheels(self) -> bool:
        """Whether its commands may reach a real robot without passing `maze_guard`."""

    def obstruction(self) -> str:
        """Return what must be put right before the robot may move, or an empty string."""

    def send(self, command: Command) -> None: ...

    def show_setup(self, setup: SolverSetup) -> None: ...

    def set_own_parameters(self, texts: Mapping[str, str]) -> None:
        """Set them as `ros2 param set` would, which ends in `RunSeries.change_settings`."""


class RunSeries:
    """One `SolverRun` after another. It holds the robot whenever it must not move.

    Each service returns what it did, or raises `BadInputError` to say why it refuses.
    """

    def __init__(
        self, host: SolverHost, settings: SolverSettings, recorder: Log | None, *, autostart: bool
    ) -> None:
        self.settings = settings
        self.driver = Driver.SOLVER  # as the guard says
        self.hint: Pose | None = None  # of where it is, kept until the pilot drives
        self._guard = GuardStatus()
        self._hold: Hold | None = None  # since the last cycle, even if it is over by now
        self._host = host
        self._recorder = recorder
        self._autostart = autostart
        self._robot = settings.briefing.robot  # with the lidar where tf has it
        self._waiting = None if autostart else _READY
        self._has_had_scan = False
        self._has_missed_scans = False
        self._begin_run(1)

    # From a scan to a command

    def take_scan(
        self, scan: Scan, odometry: Sequence[Odometry], hazards: Sequence[Hazard]
    ) -> None:
        """Answer a scan. The odometry and the hazards are those since the last one."""
        if not self._has_had_scan:
            hazards = []  # there is no telling where they were felt
        was_carried = self._waiting is not None and self.run.was_carried
        is_frame_stale = self._has_missed_scans or was_carried or has_lift(hazards)
        self._has_had_scan = True
        self._has_missed_scans = False
        if is_frame_stale and not self.run.has_begun:
            self._start_afresh()
            hazards = []
        if has_lift(hazards) and self.run.is_under_way:
            self._waiting = _LIFTED
        driver = self.driver
        if driver is Driver.SOLVER and (self._waiting or self._obstruction()):
            driver = Driver.NOBODY
        self._drive(ControlCycle(self._host.time, scan, odometry, driver, hazards=hazards))

    def skip_scan(self) -> None:
        """Stop for a scan that may be another robot's, and would spoil the map."""
        self._has_missed_scans = True
        self._host.send(STOP)

    def scans_stopped(self) -> None:
        self._drive(ControlCycle(self._host.time, None, driver=self.driver))

    def hear_guard(self, guard: GuardStatus) -> None:
        self._guard = guard
        self._hold = guard.hold or self._hold

    def hear_referee(self, referee: RefereeStatus) -> None:
        """Put a simulator's ruling in the recording. It has no other effect."""
        if self._recorder and referee.verdict and (self.run.has_begun or self.run.was_steered):
            self._recorder.write_ruling(referee)

    def remount(self, robot: Profile) -> None:
        """Start afresh, because the lidar is not where the map so far assumed it."""
        self._robot = robot
        self._has_had_scan = False
        self._start_afresh()

    def _drive(self, cycle: ControlCycle) -> None:
        run = self.run
        was_over = run.pilot.verdict is not None and not run.is_put_down
        may_drive = cycle.driver is Driver.SOLVER and not (was_over or run.pilot.sensor_trouble)
        if may_drive or run.is_put_down:
            cycle = cycle._replace(hint=self.hint)
            self.hint = None
        if run.is_under_way or cycle.driver is Driver.PLAYER:  # a waiting robot is always held
            cycle = cycle._replace(hold=self._hold or self._guard.hold)
        self._hold = None
        cycle = run.take(cycle)
        command = cycle.command or STOP
        if run.guard and self._host.drives_real_wheels:
            now = time.monotonic()
            command = run.guard.check(command, cycle.odometry, cycle.scan, now, cycle.hazards)
            if command != cycle.command:
                self._hold = run.guard.decide(now).hold
        self._host.send(command)
        if self._recorder:
            self._recorder.write(cycle)
        if run.pilot.verdict and not was_over:
            self._store_map()

    def _obstruction(self) -> str:
        return self._host.obstruction() or self.settings.missing

    # The services

    def start(self) -> str:
        run = self.run
        if run.has_begun and run.pilot.is_lost:
            run.is_put_down = True
            self._waiting = None
            return "started; it will find itself on its map"
        if run.pilot.verdict:
            return f"the run is over; call {RESET} for another"
        if self._waiting and not run.has_begun:  # it may have been moved into the maze since
            if run.is_finish_marked and run.was_steered and not run.pilot.slam.is_displaced:
                self._carry_finish_over()
            self._start_afresh()
        self._waiting = None
        return "started"

    def pause(self) -> str:
        self._waiting = self._waiting or _PAUSED
        self._host.send(STOP)
        return "paused"

    def reset(self) -> str:
        self._end_run(None if self._autostart else _READY)
        return "forgot the maze; this is the new start"

    def next_run(self) -> str:
        self._end_run(_READY)
        return f"put the robot at the start, and call {START}"

    def speed_run(self) -> str:
        if not (self.settings.has_map or self.run.made_map()):
            raise BadInputError("there is no map yet; explore the maze first")
        answer = self.next_run()
        self._set(self.settings.changes_for_speed_run())
        return answer

    def finish_here(self) -> str:
        run = self.run
        if run.pilot.is_displaced or not self._has_had_scan:
            raise BadInputError("it does not know where it is; drive it there, and do not carry it")
        if not (run.has_begun or run.was_steered):
            raise BadInputError("this is the start; drive the robot to the finish first")
        self.mark_finish(Finish(run.pilot.pose.position))
        return f"the finish is here: {self.run.mission.finish}"

    def close(self) -> None:
        if not self.run.pilot.verdict:
            self._store_map()
        if self._recorder:
            self._recorder.close()

    # From one run to the next

    def _carry_finish_over(self) -> None:
        """Keep the marked finish at its place on the floor, now that the start has moved."""
        mission = self.run.mission
        pose = self.run.pilot.pose
        if mission.arrival_at(pose.position, clearance=0.0):
            raise BadInputError("the robot seems to be at the finish; put it back, and reset it")
        self.mark_finish(mission.finish.to_local(pose))

    def _end_run(self, waiting: Status | None) -> None:
        self._host.send(STOP)
        if not self.run.pilot.verdict:
            self._store_map()
        self._start_afresh()
        self._waiting = waiting

    def _start_afresh(self) -> None:
        self._begin_run(self.run.number + 1)

    def _begin_run(self, number: int) -> None:
        settings = self.settings
        settings.prepare()
        briefing = settings.briefing
        if not settings.is_recorded:
            briefing = replace(briefing, robot=self._robot)
        self.run = SolverRun(number, briefing)
        self._makes_a_map = not settings.plans_on_own_map
        self._show_setup()
        if self._recorder:
            self._recorder.begin(briefing)

    def _store_map(self) -> None:
        run = self.run
        # If a player only drove the robot back to the start, no run will have this map's frame.
        is_wanted = run.has_begun or run.is_finish_marked or not self.settings.made_map
        if self._makes_a_map and is_wanted and (made := run.made_map()):
            self.settings.store_map(made)
            self._show_setup()

    # The finish and the other settings

    def mark_finish(self, finish: Finish) -> None:
        self._set(finish.texts)

    def change_settings(self, changes: Mapping[str, str]) -> None:
        """Apply the parameters that are being set, or refuse them."""
        changed = self.settings.change(changes, is_under_way=self.run.is_under_way)
        if not self.settings.is_recorded:
            self._follow_settings(changed)

    def take_recorded_briefing(self, briefing: Briefing, given_algorithm: str | None) -> None:
        self.settings.take_recorded(briefing, given_algorithm)
        self._follow_settings([])

    def _set(self, texts: Mapping[str, str]) -> None:
        """Change settings through the node, so that its parameters show the values in use."""
        if self.settings.is_recorded:
            raise BadInputError("a bag is played with the settings that it was recorded with")
        self._host.set_own_parameters(texts)

    def _follow_settings(self, changed: Collection[str]) -> None:
        run = self.run
        briefing = self.settings.briefing
        run.mission = briefing.mission
        if any(name in changed for name in Finish._fields):
            run.is_finish_marked = True
            if not run.is_under_way:
                self._store_map()
        may_start_by_itself = not (run.has_begun or self._waiting)
        if may_start_by_itself and not run.is_briefed_by(briefing):
            self._start_afresh()
        self._show_setup()

    # What it shows

    def status(self) -> SolverStatus:
        run = self.run
        if run.pilot.verdict:
            status = run.pilot.status
        elif obstruction := self._obstruction():
            status = Status(Phase.WAITING, obstruction)
        elif self.driver is Driver.NOBODY:
            status = Status(Phase.PAUSED, f"the guard holds it: {self._guard.reason}")
        else:
            status = self._waiting or run.pilot.status
        return replace(
            run.status(),
            status=status,
            algorithm=run.briefing.algorithm if run.has_begun else self.settings.algorithm,
            is_held=self._waiting is not None,
            is_ready=status is _READY,
        )

    def shown_map(self) -> MapImage:
        """Return the pilot's map or, before a speed run, the map that the run will use."""
        made = self.settings.made_map
        if made and made.image and self.settings.plans_on_own_map and not self.run.has_begun:
            return made.image
        return self.run.pilot.map.image()

    def _show_setup(self) -> None:
        self._host.show_setup(self.settings.setup(self.run.number))
