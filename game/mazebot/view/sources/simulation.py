"""Simulate a run for the window. A second process imports this, so it must not use pygame."""

import math
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import NamedTuple

from mazebot.bags.recording import Recording
from mazebot.briefing.map_files import RunMap
from mazebot.briefing.run_options import PATIENCE
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Points, Pose
from mazebot.core.outcome import Cause, Outcome
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Command, Driver, Scan
from mazebot.robot.status import Status
from mazebot.runs.make_run import RunRequest
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.simulator import TICK
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World
from mazebot.view.sources.scene import Scene
from mazebot.view.sources.worker import InItsOwnProcess, InThisProcess

_MAP_REFRESH, _HUNG_AFTER, _TO_CLOSE = 0.2, PATIENCE.default, 5.0  # s of wall time


class SimulationRequest(NamedTuple):
    """A request to the worker to simulate some more time, with the player's input."""

    seconds: float  # to simulate
    player: Command | None
    wants_map: bool
    stop: bool = False
    finish: Finish | None = None  # only if a new one has been marked


class ScanUpdate(NamedTuple):
    """A new scan, and the pilot's state after it. That state changes only with a scan."""

    scan: Scan
    pose: Pose  # where the scan was taken
    status: Status
    notes: Notes
    path: Points
    frame: Pose  # the pilot's, on the floor
    robot: Profile  # with the lidar as it is truly mounted


class SimulationUpdate(NamedTuple):
    """The worker's reply to a `SimulationRequest`: what has changed in the simulation."""

    track: list[Pose]  # the robot's pose at each tick
    pose: Pose  # now, which may be between two ticks
    time: float  # s
    contacts: int | None
    newest_scan: ScanUpdate | None = None  # None if there was no new scan
    map: MapImage | None = None  # only if it was asked for, or the run is over
    result: FinishedRun | None = None


class SimulationWorker:
    """The worker that runs the simulator and the pilot."""

    def __init__(self, request: RunRequest) -> None:
        self.trial = request.start()
        self._pending = 0.0  # s of simulated time

    def handle(self, request: SimulationRequest, budget: float) -> SimulationUpdate:
        """Simulate the requested time, or as much as fits in `budget` seconds of work."""
        trial = self.trial
        base = self.trial.simulator.base
        pilot = self.trial.pilot
        trial.player = request.player
        deadline = perf_counter() + budget
        if request.finish is not None:
            trial.move_finish(request.finish)
        self._pending += request.seconds
        track = []
        scan = None
        scan_pose = base.pose
        while self._pending >= TICK and not trial.result and perf_counter() < deadline:
            self._pending = self._pending - TICK
            before = trial.scan
            trial.tick()
            track.append(base.pose)
            if trial.scan is not None and trial.scan is not before:
                scan = trial.scan
                scan_pose = base.pose
        self._pending = min(self._pending, TICK)
        result = trial.stop() if request.stop else trial.result
        # There are only 20 ticks a second, so the pose is extrapolated between them.
        glide = base.velocity.travel(0 if base.is_touching or result else self._pending)
        newest_scan = None
        if scan is not None:
            state = pilot.status, pilot.notes, pilot.path, trial.frame, trial.simulator.robot
            newest_scan = ScanUpdate(scan, scan_pose, *state)
        return SimulationUpdate(
            track=track,
            pose=base.pose.then(glide),
            time=trial.simulator.time,
            contacts=trial.simulator.referee.contacts,
            newest_scan=newest_scan,
            map=pilot.map.image() if pilot.map and (request.wants_map or result) else None,
            result=result,
        )


class SimulationSource:
    """A scene source that runs the built-in simulator, through a `SimulationWorker`."""

    def __init__(
        self,
        world: World,
        algorithm: str,
        speed: float | None,
        *,
        in_real_time: bool,
        on_result: Callable[[FinishedRun], object] | None = None,
        recording: Recording | None = None,
    ) -> None:
        """Start the worker. `on_result` is called once: when the run ends, or else on closing."""
        world.require_readable()
        self.scene = Scene(world.robot, algorithm, speed=speed, walls=world.walls, room=world.room)
        self.scene.start = world.start
        self.scene.pose = world.start
        self.scene.finish = world.finish
        self.result: FinishedRun | None = None
        make_worker = partial(SimulationWorker, RunRequest(world, algorithm, recording))
        self._link = (InItsOwnProcess if in_real_time else InThisProcess)(make_worker)
        self._world = world
        self._on_result = on_result
        self._new_finish: Finish | None = None
        self._player: Command | None = None
        self._is_waiting = False
        self._hung_at = math.inf
        self._pending, self._map_age = 0.0, _MAP_REFRESH  # s of simulated time, and of wall time

    @property
    def made_map(self) -> RunMap:
        scene = self.scene
        is_solved = bool(self.result and self.result.outcome is Outcome.SOLVED)
        return RunMap(scene.map, scene.finish.to_local(scene.start), is_solved)

    def advance(self, seconds: float) -> bool:
        self._apply_update(0)
        has_begun = bool(self.scene.trail) or not self._is_waiting
        if has_begun and not (self.scene.is_paused or self.result):
            self._pending += seconds * (self.scene.speed or 1)
            self._map_age += seconds
            if not self._is_waiting:
                self._send_request()
                self._apply_update(0)
        return True

    def close(self) -> None:
        if self._on_result:
            self._apply_update(_TO_CLOSE)
            if not self.result:
                self._send_request(stop=True)
                self._apply_update(_TO_CLOSE)
        self._link.close()

    def steer(self, command: Command) -> None:
        self._player = command
        self.scene.driver = Driver.PLAYER

    def hand_back(self) -> None:
        self._player = None
        self.scene.driver = Driver.SOLVER

    def emergency_stop(self) -> None:
        self.set_paused(True)

    def mark_finish(self, finish: Finish) -> None:
        if self.result or isinstance(self._world.lidar, Sonar):
            raise BadInputError("Give this run its finish as --bounds or --goal, and run it again")
        self._world.mission.with_finish(finish)  # raises if the start is outside the bounds
        self._new_finish, self.scene.finish = finish, finish.to_world(self.scene.start)

    def finish_here(self) -> None:
        self.mark_finish(Finish(self.scene.start.to_local(self.scene.pose.position)))

    def set_paused(self, paused: bool) -> None:
        self.scene.is_paused = paused

    def set_speed(self, speed: float) -> None:
        self.scene.speed = speed

    def _send_request(self, *, stop: bool = False) -> None:
        wants_map = self._map_age >= _MAP_REFRESH
        seconds = 0.0 if stop else self._pending
        self._link.send(SimulationRequest(seconds, self._player, wants_map, stop, self._new_finish))
        self._is_waiting = True
        self._pending = 0.0
        self._new_finish = None
        self._map_age *= not wants_map
        self._hung_at = perf_counter() + _HUNG_AFTER

    def _receive(self, wait: float) -> SimulationUpdate | None:
        """Return the reply, or None if there is none yet. A user's code may hang the worker."""
        try:
            update = self._link.receive(wait)
            if update or not (wait or perf_counter() > self._hung_at):
                return update
            reason = "it hung: the algorithm gave no answer"
        except (BadInputError, EOFError) as error:
            reason = str(error) or "the simulator's process ended"
        scene = self.scene
        result = FinishedRun(Outcome.FAULT, Cause.PROGRAM_HUNG, reason, 0.0, 0.0, 0.0, 0)
        return SimulationUpdate([], scene.pose, scene.time, scene.contacts, result=result)

    def _apply_update(self, wait: float) -> None:
        if not self._is_waiting or (update := self._receive(wait)) is None:
            return
        scene = self.scene
        self._is_waiting = False
        self.result = update.result
        for pose in update.track:
            scene.move_robot(pose)
        if newest := update.newest_scan:
            scene.pose = newest.pose  # `show_scan` places the scan by the scene's pose
            scene.start = newest.frame
            scene.robot = newest.robot
            scene.show_scan(newest.scan)
            scene.status = newest.status
            scene.notes = newest.notes
            scene.path = newest.path
        scene.pose = update.pose
        scene.time = update.time
        scene.contacts = update.contacts
        if update.map is not None:
            scene.map = update.map
        if result := update.result:
            scene.status = Status(result.outcome, result.reason, result.cause)
            if self._on_result:
                self._on_result(result)
