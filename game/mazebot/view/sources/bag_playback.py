"""Replay a bag for the window.

The pilot runs ahead of what is shown. Every frame is kept, so the user can jump to any time.
"""

import zlib
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

from mazebot.bags.replay import Replay
from mazebot.bags.replay_result import ReplayResult
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Points, Pose
from mazebot.core.opening import Opening
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event
from mazebot.robot.signals import STOP, Command, Driver, Scan
from mazebot.robot.status import Status
from mazebot.system.worker import WorkerError
from mazebot.view.sources.scene import Scene
from mazebot.view.sources.worker import link_to

_MAP_EVERY = 1.0  # s of the bag


class PackedMap(NamedTuple):
    """A compressed map image, so that an hour of maps fits in memory."""

    corner: complex
    resolution: float
    shape: tuple[int, ...]
    cells: bytes

    @classmethod
    def of(cls, image: MapImage) -> "PackedMap":
        return cls(
            image.corner,
            image.resolution,
            image.cells.shape,
            zlib.compress(image.cells.tobytes(), 1),
        )

    def unpacked(self) -> MapImage:
        cells = np.frombuffer(zlib.decompress(self.cells), np.int8).reshape(self.shape)
        return MapImage(self.corner, self.resolution, cells)


class Frame(NamedTuple):
    """Everything that the window shows of one control cycle of a replay."""

    time: float  # s from the bag's start
    recorded: Command | None
    replayed: Command
    driver: Driver
    status: Status
    scan: Scan | None
    pose: Pose
    path: Points
    notes: Notes
    map: PackedMap | None
    map_number: int  # which of the pilot's maps it is on
    algorithm: str
    finish: Finish
    goal_radius: float  # m
    entrance: Opening | None
    new_events: tuple[Event, ...]


class FrameBatch(NamedTuple):
    """The worker's reply to one request: the new frames, and the replay's result so far."""

    frames: list[Frame]
    result: ReplayResult
    is_last: bool


class ReplayWorker:
    """The worker that runs a replay and turns its control cycles into frames."""

    def __init__(self, replay: Callable[[], Replay]) -> None:
        self._replay = replay()
        self._cycles = iter(self._replay)
        self._map: PackedMap | None = None
        self._mapped: tuple[int, float] | None = None  # which map was packed last, and when

    def handle(self, stop: bool, budget: float) -> FrameBatch:
        """Replay for about `budget` seconds, or end the replay if `stop` is true."""
        replay = self._replay
        frames = []
        deadline = perf_counter() + budget
        for recorded, again in () if stop else self._cycles:
            pilot = replay.pilot
            time = replay.result.duration
            map_number = replay.map_number
            due = (map_number, time // _MAP_EVERY)
            if pilot.map and due != self._mapped:
                self._map = PackedMap.of(pilot.map.image())
                self._mapped = due
            frames.append(
                Frame(
                    time=time,
                    recorded=recorded.command,
                    replayed=again.command or STOP,
                    driver=recorded.driver,
                    status=replay.status,
                    scan=recorded.scan and _compact(recorded.scan),
                    pose=pilot.pose,
                    path=pilot.path,
                    notes=pilot.notes,
                    map=self._map,
                    map_number=map_number,
                    algorithm=replay.briefing.algorithm,
                    finish=replay.briefing.mission.finish,
                    goal_radius=replay.briefing.mission.goal_radius,
                    entrance=pilot.entrance,
                    new_events=replay.new_events,
                )
            )
            if perf_counter() > deadline:
                return FrameBatch(frames, replay.result, False)
        replay.conclude()
        return FrameBatch(frames, replay.result, True)


class BagPlayback:
    """A scene source that plays a replayed bag, and can pause, step and seek."""

    def __init__(
        self,
        replay: Callable[[], Replay],
        scene: Scene,
        duration: float,
        *,
        in_real_time: bool,
        patience: float,
    ) -> None:
        """Start the worker. It calls `replay`, in its own process if `in_real_time` is true."""
        self.scene = scene
        self.duration = duration  # s
        self.frames: list[Frame] = []
        self.times: list[float] = []
        self.events: list[Event] = []  # of all the frames so far
        self.result = ReplayResult()
        self.is_read = False
        self.was_stopped = False
        self.error: BadInputError | None = None
        self._shown = -1
        self._seeks_end = False  # which the replay may not have reached yet
        self._map: PackedMap | None = None
        self._link = link_to(
            partial(ReplayWorker, replay), in_real_time=in_real_time, patience=patience
        )
        self._link.send(False)

    @property
    def frame(self) -> Frame | None:
        return self.frames[self._shown] if self.frames else None

    def advance(self, seconds: float) -> bool:
        self._receive_batch(0, stop=False)
        scene = self.scene
        played = 0.0 if scene.is_paused else seconds * (scene.speed or 1)
        self._show_time(self.duration if self._seeks_end else scene.time + played)
        return True

    def seek(self, time: float) -> None:
        """Show the frame at `time`, or the newest if the replay has not got that far yet."""
        self._seeks_end = False
        self._show_time(time)

    def _show_time(self, time: float) -> None:
        if self.frames:
            self.scene.time = min(max(time, 0.0), self.times[-1])
            self._show_frame(max(bisect_right(self.times, self.scene.time) - 1, 0))

    def step(self, by: int) -> None:
        self.scene.is_paused = True
        if self.frames:
            self.seek(self.times[min(max(self._shown + by, 0), len(self.times) - 1)])

    def go_to(self, time: float) -> None:
        """Pause at that time."""
        self.scene.is_paused = True
        self.seek(time)

    def go_to_end(self) -> None:
        """Keep to the newest frame, until the user goes elsewhere."""
        self._seeks_end = True

    def go_to_next_event(self) -> None:
        later = [event.time for event in self.events if event.time > self.scene.time]
        self.go_to(min(later, default=self.scene.time))

    def go_to_previous_event(self) -> None:
        earlier = [event.time for event in self.events if event.time < self.scene.time]
        self.go_to(max(earlier, default=self.scene.time))

    def is_on_shown_map(self, event: Event) -> bool:
        """Whether the event's place is in the frame of the map that is shown."""
        its_frame = self.frames[bisect_right(self.times, event.time) - 1]
        return its_frame.map_number == self.frames[self._shown].map_number

    def set_paused(self, paused: bool) -> None:
        self.scene.is_paused = paused

    def set_speed(self, speed: float) -> None:
        self.scene.speed = speed

    def close(self) -> None:
        while not self.is_read:
            self._receive_batch(None, stop=True)
        self._link.close()

    def _receive_batch(self, wait: float | None, *, stop: bool) -> None:
        try:
            batch = None if self.is_read else self._link.receive(wait)
        except (BadInputError, WorkerError) as error:
            self.is_read = True
            self.error = BadInputError(str(error))
            return
        if batch is None:
            return
        for frame in batch.frames:
            if self.frames and frame.notes.marks == self.frames[-1].notes.marks:  # keep one copy
                frame = frame._replace(
                    notes=replace(frame.notes, marks=self.frames[-1].notes.marks)
                )
            self.frames.append(frame)
            self.times.append(frame.time)
            self.events += frame.new_events
        self.result = batch.result
        self.is_read = batch.is_last
        if not self.is_read:
            self.was_stopped = stop
            self._link.send(stop)

    def _show_frame(self, index: int) -> None:
        scene = self.scene
        frame = self.frames[index]
        shown = self._shown
        if index == shown:
            return
        if index < shown or frame.map_number != self.frames[shown].map_number:
            scene.trail = []
            scene.distance = 0.0
            scene.events = ()
            shown = -1
        for passed in self.frames[shown + 1 : index + 1]:
            if passed.map_number == frame.map_number:
                scene.move_robot(passed.pose)
                if passed.new_events:
                    scene.events = (*scene.events, *passed.new_events)
        if frame.scan:
            scene.show_scan(frame.scan)
        if frame.map is not self._map:
            self._map = frame.map
            scene.map = frame.map and frame.map.unpacked()
        scene.status = frame.status
        scene.driver = frame.driver
        scene.algorithm = frame.algorithm
        scene.finish = frame.finish
        scene.goal_radius = frame.goal_radius
        scene.path = frame.path
        scene.notes = frame.notes
        scene.entrance = frame.entrance
        self._shown = index


def _compact(scan: Scan) -> Scan:
    """Return the scan with 32-bit ranges, which take half the memory."""
    return replace(scan, ranges=scan.ranges.astype(np.float32))
