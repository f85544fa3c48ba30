"""Simulate a run for the window. A second process imports this, so it must not use pygame."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.bags.recording import Recording
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Points, Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Command, Driver, Scan
from mazebot.robot.status import Status
from mazebot.runs.make_run import RunRequest
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.referee import INTERRUPTED
from mazebot.sim.simulator import TICK
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World
from mazebot.system.heartbeat import DEFAULT_PATIENCE
from mazebot.system.worker import WorkerError
from mazebot.view.sources.worker import link_to
from mazebot.view.sources.world_scene import scene_of

_MAP_REFRESH = 0.2  # s of wall time
_TO_CLOSE = 5.0  # s of wall time that the worker gets to end its run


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
    entrance: Opening | None
    events: tuple[Event, ...]
    frame: Pose  # the pilot's, on the floor
    robot: Profile  # with the lidar as it is truly mounted


class SimulationUpdate(NamedTuple):
    """The worker's reply to a `SimulationRequest`: what has changed in the simulation."""

    track: list[Pose]  # the robot's pose at each tick
    pose: Pose  # now, which may be between two ticks
    time: float  # s
    contacts: int | None
    legs: Walls | None = None
    newest_scan: ScanUpdate | None = None  # None if there was no new scan
    map: MapImage | None = None  # only if it was asked for, or the run is over
    result: FinishedRun | None = None


class SimulationWorker:
    """The worker that runs the simulator and the pilot."""

    def __init__(self, request: RunRequest) -> None:
        self.run = request.start()
        self._pending = 0.0  # s of simulated time

    def handle(self, request: SimulationRequest, budget: float) -> SimulationUpdate:
        """Simulate the requested time, or as much as fits in `budget` seconds of work."""
        run = self.run
        base = run.simulator.base
        pilot = run.pilot
        deadline = perf_counter() + budget
        run.player = request.player
        if request.finish is not None:
            run.move_finish(request.finish)
        self._pending += request.seconds
        track = []
        newest_scan = None
        while self._pending >= TICK and not run.result and perf_counter() < deadline:
            self._pending -= TICK
            scan_before = run.scan
            run.tick()
            track.append(base.pose)
            if run.scan is not None and run.scan is not scan_before:
                newest_scan = self._scan_update(run.scan)
        self._pending = min(self._pending, TICK)
        result = run.stop() if request.stop else run.result
        # There are only 20 ticks a second, so the pose is extrapolated between them.
        glide = base.velocity.travel(0 if base.is_touching or result else self._pending)
        return SimulationUpdate(
            track=track,
            pose=base.pose.then(glide),
            time=run.simulator.time,
            contacts=run.simulator.referee.contacts,
            legs=run.simulator.legs,
            newest_scan=newest_scan,
            map=pilot.map.image() if pilot.map and (request.wants_map or result) else None,
            result=result,
        )

    def _scan_update(self, scan: Scan) -> ScanUpdate:
        run = self.run
        return ScanUpdate(
            scan=scan,
            pose=run.simulator.base.pose,
            status=run.pilot.status,
            notes=run.pilot.notes,
            path=run.pilot.path,
            entrance=run.pilot.entrance,
            events=run.pilot.log.events,
            frame=run.frame,
            robot=run.simulator.robot,
        )


class SimulationSource:
    """A scene source that runs the built-in simulator, through a `SimulationWorker`."""

    def __init__(
        self,
        world: World,
        algorithm: Algorithm,
        speed: float | None,
        *,
        in_real_time: bool,
        on_result: Callable[[FinishedRun], object] | None = None,
        recording: Recording | None = None,
        patience: float | None = None,
    ) -> None:
        """Start the worker. `on_result` is called once: when the run ends, or else on closing."""
        world.require_readable()
        self.scene = scene_of(world, algorithm.name)
        self.scene.speed = speed
        self.result: FinishedRun | None = None
        self._link = link_to(
            partial(SimulationWorker, RunRequest(world, algorithm, recording)),
            in_real_time=in_real_time,
            runs_users_code=algorithm.is_users,
            patience=patience or DEFAULT_PATIENCE,
        )
        self._wait_for_reply = 0.0 if in_real_time else None  # a window must not wait
        self._world = world
        self._on_result = on_result
        self._new_finish: Finish | None = None
        self._player: Command | None = None
        self._is_waiting = False
        self._pending = 0.0  # s of simulated time
        self._map_age = _MAP_REFRESH  # s of wall time

    def advance(self, seconds: float) -> bool:
        self._take_reply(self._wait_for_reply)
        has_begun = bool(self.scene.trail) or not self._is_waiting
        if has_begun and not (self.scene.is_paused or self.result):
            self._pending += seconds * (self.scene.speed or 1)
            self._map_age += seconds
            if not self._is_waiting:
                self._send_request()
                self._take_reply(self._wait_for_reply)
        return True

    def close(self) -> None:
        if self._on_result:
            self._take_reply(_TO_CLOSE)
            if not (self.result or self._is_waiting):
                self._send_request(stop=True)
                self._take_reply(_TO_CLOSE)
            if not self.result:  # a user's code is still busy
                self._show(self._end_without_worker(INTERRUPTED))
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
        self._new_finish = finish
        self.scene.finish = finish.to_world(self.scene.start)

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
        if wants_map:
            self._map_age = 0.0

    def _take_reply(self, wait: float | None) -> None:
        """Show the worker's reply, if one is due and comes within `wait` seconds."""
        if not self._is_waiting:
            return
        try:
            update = self._link.receive(wait)
        except WorkerError as error:
            update = self._end_without_worker(error.verdict)
        except BadInputError as error:
            update = self._end_without_worker(Verdict(Outcome.FAULT, Cause.BAD_INPUT, str(error)))
        if update is not None:
            self._show(update)

    def _end_without_worker(self, verdict: Verdict) -> SimulationUpdate:
        scene = self.scene
        result = FinishedRun.lost(verdict, scene.time)
        return SimulationUpdate([], scene.pose, scene.time, scene.contacts, result=result)

    def _show(self, update: SimulationUpdate) -> None:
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
            scene.entrance = newest.entrance
            scene.events = newest.events
        scene.pose = update.pose
        scene.time = update.time
        scene.contacts = update.contacts
        scene.legs = update.legs
        if update.map is not None:
            scene.map = update.map
        if result := update.result:
            scene.status = Status(result.outcome, result.reason, result.cause)
            if self._on_result:
                self._on_result(result)
